#include "base/store.h"

#include "base/bits.h"
#include "base/memory.h"

/* Lets AddressSanitizer see a pointer into a list that has moved. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(block, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(block, size) ((void)0)
#endif

enum {
    SMALLEST_BLOCK = 16,
    CHUNK_SIZE = 32 * 1024,
    LARGEST_SHARED_BLOCK = CHUNK_SIZE / 8,
    LARGEST_BLOCK = 1 << 30
};

typedef struct fr_chunk {
    struct fr_chunk *next;
    size_t size;
    _Alignas(SMALLEST_BLOCK) char bytes[];
} fr_chunk;

/* A block of class n is 2^n bytes. */
static uint32_t class_of(size_t size)
{
    return fr_highest_bit((size > SMALLEST_BLOCK ? size : SMALLEST_BLOCK) - 1) + 1;
}

static char *add_chunk(fr_store *store, size_t size)
{
    fr_chunk *chunk = fr_allocate(&store->allocator, 1, sizeof *chunk + size);
    if (!chunk) {
        return NULL;
    }
    chunk->next = store->chunks;
    chunk->size = size;
    store->chunks = chunk;
    return chunk->bytes;
}

static void *new_block(fr_store *store, size_t size)
{
    if (size > LARGEST_SHARED_BLOCK) {
        return add_chunk(store, size);
    }
    if (store->unused_size < size) {
        char *bytes = add_chunk(store, CHUNK_SIZE);
        if (!bytes) {
            return NULL;
        }
        store->unused = bytes;
        store->unused_size = CHUNK_SIZE;
    }
    store->unused_size -= size;
    return store->unused + store->unused_size;
}

static void *take_block(fr_store *store, uint32_t class)
{
    size_t size = (size_t)1 << class;
    void *block = store->recycled[class];
    if (!block) {
        return new_block(store, size);
    }
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    memcpy(&store->recycled[class], block, sizeof block);
    return memset(block, 0, size);
}

void *fr_store_take(fr_store *store, size_t count, size_t item_size)
{
    bool fits = count <= LARGEST_BLOCK / item_size;
    void *block = fits ? take_block(store, class_of(count * item_size)) : NULL;
    store->has_failed |= !block;
    return block;
}

void fr_store_give_back(fr_store *store, void *block, size_t count, size_t item_size)
{
    if (!block) {
        return;
    }
    uint32_t class = class_of(count * item_size);
    memcpy(block, &store->recycled[class], sizeof block);
    store->recycled[class] = block;
    ASAN_POISON_MEMORY_REGION(block, (size_t)1 << class);
}

char *fr_store_copy_text(fr_store *store, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = fr_store_take(store, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void *fr_store_grow(fr_store *store, void *block, uint32_t *capacity, size_t wanted,
                    size_t item_size)
{
    void *grown = fr_store_take(store, wanted, item_size);
    if (!grown) {
        return block;
    }
    if (block) {
        memcpy(grown, block, *capacity * item_size);
        fr_store_give_back(store, block, *capacity, item_size);
    }
    *capacity = (uint32_t)(((size_t)1 << class_of(wanted * item_size)) / item_size);
    return grown;
}

void fr_store_destroy(fr_store *store)
{
    while (store->chunks) {
        fr_chunk *chunk = store->chunks;
        store->chunks = chunk->next;
        ASAN_UNPOISON_MEMORY_REGION(chunk->bytes, chunk->size);
        fr_release(&store->allocator, chunk, 1, sizeof *chunk + chunk->size);
    }
    *store = (fr_store){.allocator = store->allocator};
}
