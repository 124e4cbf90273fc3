#include "base/store.h"

#include "base/bits.h"
#include "base/memory.h"

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define HAS_CLANGS_ADDRESS_SANITIZER
#endif
#endif

/* Lets AddressSanitizer see a pointer past the end of a list, or into one that has moved. */
#if defined(__SANITIZE_ADDRESS__) || defined(HAS_CLANGS_ADDRESS_SANITIZER)
#include <sanitizer/asan_interface.h>
#define SHARES_CHUNKS 0
#else
#define SHARES_CHUNKS 1
#define ASAN_POISON_MEMORY_REGION(block, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(block, size) ((void)0)
#endif

enum {
    SMALLEST_BLOCK = 16,
    ALIGNMENT = 8, /* the core stores nothing wider than a pointer or an int64_t */
    CHUNK_SIZE = 32 * 1024,
    LARGEST_SHARED_BLOCK = SHARES_CHUNKS ? CHUNK_SIZE / 8 : 0,
    /* Larger blocks are not recycled: they are outgrown lists, and their size may never recur. */
    LARGEST_RECYCLED_BLOCK = CHUNK_SIZE / 4,
    LARGEST_BLOCK = 1 << 30,
    SLACK_TICKS = 32
};

typedef struct fr_chunk {
    struct fr_chunk *next;
    struct fr_chunk *previous;
    size_t size;
    _Alignas(SMALLEST_BLOCK) char bytes[];
} fr_chunk;

/* Blocks are 16, 24, 32, 48, 64, 96, ... bytes: the powers of two, and halfway between. */
static size_t size_of(uint32_t class)
{
    return (size_t)(2 + class % 2) << (class / 2 - 1);
}

static uint32_t class_of(size_t size)
{
    uint32_t power = fr_highest_bit((size > SMALLEST_BLOCK ? size : SMALLEST_BLOCK) - 1) + 1;
    uint32_t halfway = 2 * power - 1;
    bool fits_halfway = size <= size_of(halfway) && size_of(halfway) % ALIGNMENT == 0;
    return fits_halfway ? halfway : halfway + 1;
}

static char *add_chunk(fr_store *store, size_t size)
{
    fr_chunk *chunk = fr_allocate(&store->allocator, 1, sizeof *chunk + size);
    if (!chunk) {
        return NULL;
    }
    chunk->next = store->chunks;
    chunk->size = size;
    if (chunk->next) {
        chunk->next->previous = chunk;
    }
    store->chunks = chunk;
    return chunk->bytes;
}

static void remove_chunk(fr_store *store, fr_chunk *chunk)
{
    *(chunk->previous ? &chunk->previous->next : &store->chunks) = chunk->next;
    if (chunk->next) {
        chunk->next->previous = chunk->previous;
    }
    ASAN_UNPOISON_MEMORY_REGION(chunk->bytes, chunk->size);
    fr_release(&store->allocator, chunk, 1, sizeof *chunk + chunk->size);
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
    size_t size = size_of(class);
    void *block = store->recycled[class];
    if (!block) {
        return new_block(store, size);
    }
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    memcpy(&store->recycled[class], block, sizeof block);
    return memset(block, 0, size);
}

void *fr_store_allocate(fr_store *store, size_t count, size_t item_size)
{
    bool fits = count <= LARGEST_BLOCK / item_size;
    void *block = fits ? take_block(store, class_of(count * item_size)) : NULL;
    store->has_failed |= !block;
    return block;
}

void fr_store_free(fr_store *store, void *block, size_t count, size_t item_size)
{
    if (!block) {
        return;
    }
    if (count * item_size > LARGEST_RECYCLED_BLOCK) {
        remove_chunk(store, (void *)((char *)block - offsetof(fr_chunk, bytes)));
        return;
    }
    uint32_t class = class_of(count * item_size);
    memcpy(block, &store->recycled[class], sizeof block);
    store->recycled[class] = block;
    ASAN_POISON_MEMORY_REGION(block, size_of(class));
}

char *fr_store_copy_text(fr_store *store, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = fr_store_allocate(store, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void *fr_store_grow(fr_store *store, void *block, uint32_t *capacity, size_t wanted,
                    size_t item_size)
{
    void *grown = fr_store_allocate(store, wanted, item_size);
    if (!grown) {
        return block;
    }
    if (block) {
        memcpy(grown, block, *capacity * item_size);
        fr_store_free(store, block, *capacity, item_size);
    }
    *capacity = (uint32_t)(size_of(class_of(wanted * item_size)) / item_size);
    return grown;
}

void fr_store_destroy(fr_store *store)
{
    while (store->chunks) {
        remove_chunk(store, store->chunks);
    }
    *store = (fr_store){.allocator = store->allocator};
}

bool fr_store_should_shrink(uint32_t *idle_ticks, uint32_t count, uint32_t capacity,
                            size_t item_size)
{
    bool is_oversized = capacity * item_size > CHUNK_SIZE && count < capacity / 8;
    *idle_ticks = is_oversized ? *idle_ticks + 1 : 0;
    return *idle_ticks > SLACK_TICKS;
}
