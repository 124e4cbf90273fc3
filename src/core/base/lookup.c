#include "base/lookup.h"

#include "base/random.h"

enum {
    LONGEST_SEARCHED = 16
};

static uint32_t key_at(fr_keys keys, uint32_t position)
{
    uint32_t key;
    memcpy(&key, (const char *)keys.first + position * keys.stride, sizeof key);
    return key;
}

/* The slot that holds this key, or else the empty one where it belongs. */
static uint32_t *slot_for(const fr_lookup *lookup, fr_keys keys, uint32_t key)
{
    uint32_t mask = lookup->capacity - 1;
    uint32_t at = (uint32_t)fr_mix(key) & mask;
    while (lookup->slots[at] && key_at(keys, lookup->slots[at] - 1) != key) {
        at = (at + 1) & mask;
    }
    return &lookup->slots[at];
}

uint32_t fr_lookup_find(const fr_lookup *lookup, fr_keys keys, uint32_t key)
{
    if (lookup->slots) {
        uint32_t slot = *slot_for(lookup, keys, key);
        return slot ? slot - 1 : keys.count;
    }
    uint32_t position = 0;
    while (position < keys.count && key_at(keys, position) != key) {
        position++;
    }
    return position;
}

void fr_lookup_free(fr_lookup *lookup, fr_store *store)
{
    fr_store_free(store, lookup->slots, lookup->capacity, sizeof *lookup->slots);
    *lookup = (fr_lookup){0};
}

void fr_lookup_rebuild(fr_lookup *lookup, fr_store *store, fr_keys keys)
{
    fr_lookup_free(lookup, store);
    if (keys.count <= LONGEST_SEARCHED) {
        return;
    }
    uint32_t capacity = LONGEST_SEARCHED;
    while (capacity < 3 * keys.count) {
        capacity *= 2;
    }
    lookup->slots = fr_store_allocate(store, capacity, sizeof *lookup->slots);
    lookup->capacity = lookup->slots ? capacity : 0;
    for (uint32_t i = 0; lookup->slots && i < keys.count; i++) {
        *slot_for(lookup, keys, key_at(keys, i)) = i + 1;
    }
}

void fr_lookup_add_last(fr_lookup *lookup, fr_store *store, fr_keys keys)
{
    if (2 * keys.count > lookup->capacity) {
        fr_lookup_rebuild(lookup, store, keys);
    } else {
        *slot_for(lookup, keys, key_at(keys, keys.count - 1)) = keys.count;
    }
}
