#include "client/memory.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

static void *resize(const fray_allocator *allocator, fr_block block, size_t size)
{
    if (allocator->resize) {
        return allocator->resize(allocator->context, block.data, block.size, size);
    }
    if (size == 0) {
        free(block.data);
        return NULL;
    }
    return realloc(block.data, size);
}

bool fr_block_grow(const fray_allocator *allocator, fr_block *block, size_t size)
{
    size = size > 2 * block->size ? size : 2 * block->size + 1; /* never 0, which would free it */
    char *data = resize(allocator, *block, size);
    if (data) {
        memset(data + block->size, 0, size - block->size);
        *block = (fr_block){data, size};
    }
    return data != NULL;
}

void fr_block_free(const fray_allocator *allocator, fr_block *block)
{
    fr_block freed = *block; /* which may lie inside its own data */
    *block = (fr_block){0};
    if (freed.data) {
        resize(allocator, freed, 0);
    }
}

/* zlib frees without giving the size, so each of its allocations begins with its own fr_block. */
static void *allocate_for_zlib(void *allocator, unsigned count, unsigned size)
{
    fr_block block = {0};
    if (!fr_block_grow(allocator, &block, sizeof block + (size_t)count * size)) {
        return NULL;
    }
    *(fr_block *)block.data = block;
    return (fr_block *)block.data + 1;
}

static void free_for_zlib(void *allocator, void *data)
{
    fr_block_free(allocator, (fr_block *)data - 1);
}

fray_status fr_block_inflate(const fray_allocator *allocator, fr_block *block, size_t *size,
                             size_t max_size, const void *source, size_t source_size)
{
    z_stream stream = {.next_in = source,
                       .avail_in = (uInt)source_size,
                       .zalloc = allocate_for_zlib,
                       .zfree = free_for_zlib,
                       .opaque = (void *)allocator};
    int result = inflateInit(&stream);
    for (*size = 0; result == Z_OK && *size <= max_size; *size = stream.total_out) {
        if (!fr_block_reserve(allocator, block, *size + source_size + 1)) {
            result = Z_MEM_ERROR;
            break;
        }
        stream.next_out = (Bytef *)block->data + *size;
        stream.avail_out = (uInt)((block->size <= max_size ? block->size : max_size + 1) - *size);
        result = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    if (*size > max_size) {
        return FRAY_ERROR_LIMIT;
    }
    if (result == Z_MEM_ERROR) {
        return FRAY_ERROR_MEMORY;
    }
    return result == Z_STREAM_END ? FRAY_OK : FRAY_ERROR_CORRUPT;
}

bool fr_client_copy_sized(void *to, const void *from, const void *hosts, size_t our_size)
{
    size_t size = hosts ? *(const size_t *)hosts : 0;
    if (size <= sizeof size || size > our_size) {
        return false;
    }
    memcpy((char *)to + sizeof size, (const char *)from + sizeof size, size - sizeof size);
    return true;
}
