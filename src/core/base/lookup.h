/*
 * Finds an item of a list by a 32-bit key, in constant time. The list stays as it is, in its own
 * order; this is a hash table of positions beside it. A short list needs none, and is searched.
 */
#ifndef FR_BASE_LOOKUP_H
#define FR_BASE_LOOKUP_H

#include "base/store.h"

typedef struct fr_lookup {
    uint32_t *slots;   /* each a position plus 1, or 0 */
    uint32_t capacity; /* a power of two */
} fr_lookup;

/* Where the keys of a list are. They all differ. */
typedef struct fr_keys {
    const uint32_t *first;
    size_t stride;
    uint32_t count;
} fr_keys;

#define FR_KEYS(list, member) \
    ((fr_keys){(list).items ? &(list).items->member : NULL, FR_ITEM_SIZE(list), (list).count})

/* Its position, or the list's count if it is not there. */
uint32_t fr_lookup_find(const fr_lookup *lookup, fr_keys keys, uint32_t key);

/* After an item has been appended. Without memory these two fall back on searching. */
void fr_lookup_add_last(fr_lookup *lookup, fr_store *store, fr_keys keys);
/* After any other change. */
void fr_lookup_rebuild(fr_lookup *lookup, fr_store *store, fr_keys keys);

void fr_lookup_free(fr_lookup *lookup, fr_store *store);

#endif
