/*
 * A store is a block allocator: it carves blocks from large chunks and keeps a free list for each
 * size class, so that a tick rarely calls the host's allocator. Destroying it frees every block.
 */
#ifndef FR_BASE_STORE_H
#define FR_BASE_STORE_H

#include "fray/base.h"

#include <string.h>

enum {
    FR_STORE_CLASSES = 64
};

/* Ready for use when zeroed and given its allocator. */
typedef struct fr_store {
    fray_allocator allocator;
    struct fr_chunk *chunks;
    char *unused; /* the rest of the newest shared chunk */
    size_t unused_size;
    void *recycled[FR_STORE_CLASSES];
    bool has_failed; /* set by any failure, for the owner to report and clear */
} fr_store;

void fr_store_destroy(fr_store *store);

/* Zeroed memory for `count` items, or null. */
void *fr_store_allocate(fr_store *store, size_t count, size_t item_size);
/* Null is allowed. */
void fr_store_free(fr_store *store, void *block, size_t count, size_t item_size);
char *fr_store_copy_text(fr_store *store, const char *text);

/* Implements FR_RESERVE. Returns the new block, or the old one on failure. */
void *fr_store_grow(fr_store *store, void *block, uint32_t *capacity, size_t wanted,
                    size_t item_size);

/* Implements FR_CLEAR. */
bool fr_store_should_shrink(uint32_t *idle_ticks, uint32_t count, uint32_t capacity,
                            size_t item_size);

/*
 * A growable array, empty when zeroed. Growing one moves its items.
 * The macros evaluate their arguments more than once.
 */
#define FR_LIST(type)                                                 \
    struct {                                                          \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */ \
        uint32_t count;                                               \
        uint32_t capacity;                                            \
    }

#define FR_ITEM_SIZE(list) sizeof(list).items[0]

/* Ensures capacity for `wanted` items. False if out of memory. */
#define FR_RESERVE(store, list, wanted)                                                     \
    ((wanted) <= (list).capacity ||                                                         \
     ((list).items =                                                                        \
          fr_store_grow(store, (list).items, &(list).capacity, wanted, FR_ITEM_SIZE(list)), \
      (wanted) <= (list).capacity))

/* Appends the value that follows `list`. False if there is no memory. */
#define FR_PUSH(store, list, ...)                                             \
    (FR_RESERVE(store, list, (list).count + 1)                                \
         ? ((list).items[(list).count] = (__VA_ARGS__), (list).count++, true) \
         : false)

/* Like FR_PUSH, but inserts before the item at `index`. */
#define FR_INSERT(store, list, index, ...)                             \
    (FR_RESERVE(store, list, (list).count + 1)                         \
         ? (memmove(&(list).items[(index) + 1], &(list).items[index],  \
                    ((list).count - (index)) * FR_ITEM_SIZE(list)),    \
            (list).items[index] = (__VA_ARGS__), (list).count++, true) \
         : false)

/* Keeps the order of the rest. */
#define FR_REMOVE(list, index)                                   \
    (memmove(&(list).items[index], &(list).items[(index) + 1],   \
             ((list).count - 1 - (index)) * FR_ITEM_SIZE(list)), \
     (void)(list).count--)

#define FR_FREE(store, list)                                                  \
    (fr_store_free(store, (list).items, (list).capacity, FR_ITEM_SIZE(list)), \
     (void)memset(&(list), 0, sizeof(list)))

/*
 * Empties a list that is refilled every tick. If a burst made it large and it has been mostly
 * unused for a long time, its memory is freed. The caller keeps the `idle_ticks` counter.
 */
#define FR_CLEAR(store, list, idle_ticks)                                                     \
    (fr_store_should_shrink(&(idle_ticks), (list).count, (list).capacity, FR_ITEM_SIZE(list)) \
         ? FR_FREE(store, list)                                                               \
         : (void)((list).count = 0))

/* Loops with `item` pointing at each element. The list's length must not change meanwhile. */
#define FR_EACH(type, item, list) /* NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration */ \
    for (type *item = (list).items; (item) && (item) < (list).items + (list).count; (item)++)

#endif
