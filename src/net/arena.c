/* Scratch memory for the parts of a message. */
#include "net/arena.h"

#include "memory/heap.h"

#include <stdbool.h>
#include <stdlib.h>
#include <zlib.h>

enum {
    MIN_BLOCK_SIZE = 4096
};

typedef struct arena_block {
    struct arena_block *older;
    size_t size;
    max_align_t data[];
} arena_block;

static void free_blocks(arena_block *block)
{
    while (block != NULL) {
        arena_block *older = block->older;
        free(block);
        block = older;
    }
}

void arena_free(arena *scratch)
{
    free_blocks(scratch->newest);
    *scratch = (arena){0};
}

void arena_reset(arena *scratch)
{
    if (scratch->newest != NULL) {
        free_blocks(scratch->newest->older);
        scratch->newest->older = NULL;
    }
    scratch->used = 0;
}

void *arena_take(arena *scratch, size_t count, size_t size)
{
    size_t alignment = _Alignof(max_align_t);
    size_t wanted = (count * size + alignment - 1) / alignment * alignment;
    arena_block *block = scratch->newest;
    if (block == NULL || block->size - scratch->used < wanted) {
        size_t room = wanted + (block == NULL ? MIN_BLOCK_SIZE : 2 * block->size);
        block = heap_resize(NULL, sizeof(arena_block) + room, 1);
        block->older = scratch->newest;
        block->size = room;
        *scratch = (arena){.newest = block};
    }
    scratch->used += wanted;
    return (char *)block->data + scratch->used - wanted;
}

void *arena_message(arena *scratch, const ProtobufCMessageDescriptor *type)
{
    void *message = arena_take(scratch, 1, type->sizeof_message);
    protobuf_c_message_init(type, message);
    return message;
}

void *arena_messages(arena *scratch, const ProtobufCMessageDescriptor *type, size_t count)
{
    void **messages = arena_take(scratch, count, sizeof(void *));
    for (size_t i = 0; i < count; i++) {
        messages[i] = arena_message(scratch, type);
    }
    return messages;
}

static void *allocate_bytes(void *scratch, size_t size)
{
    return arena_take(scratch, size, 1);
}

static void ignore_free(void *scratch, void *block)
{
    (void)scratch;
    (void)block;
}

ProtobufCAllocator arena_allocator(arena *scratch)
{
    return (ProtobufCAllocator){
        .alloc = allocate_bytes, .free = ignore_free, .allocator_data = scratch};
}

ProtobufCBinaryData arena_deflate(arena *scratch, const uint8_t *bytes, size_t size)
{
    uLongf length = compressBound(size);
    uint8_t *data = arena_take(scratch, length, 1);
    bool is_done = compress2(data, &length, bytes, size, Z_BEST_SPEED) == Z_OK;
    return (ProtobufCBinaryData){.len = is_done ? length : 0, .data = data};
}
