/* A sorted table of sums. */
#include "tools/sim/tally.h"

#include <stdlib.h>
#include <string.h>

void tally_free(tally *t)
{
    free(t->entries);
    *t = (tally){0};
}

static uint64_t rank_of(tally_key key)
{
    return (uint64_t)key.row << 36 | (uint64_t)key.kind << 32 | key.def;
}

static tally_entry *insert(tally *t, size_t position, tally_key key)
{
    if (t->count == t->capacity) {
        size_t capacity = 2 * t->capacity + 32;
        tally_entry *entries = realloc(t->entries, capacity * sizeof *entries);
        if (!entries) {
            t->has_failed = true;
            return NULL;
        }
        t->entries = entries;
        t->capacity = capacity;
    }
    tally_entry *entry = &t->entries[position];
    memmove(entry + 1, entry, (t->count++ - position) * sizeof *entry);
    *entry = (tally_entry){.key = key};
    return entry;
}

static tally_entry *search(tally *t, tally_key key)
{
    uint64_t rank = rank_of(key);
    size_t low = 0;
    for (size_t high = t->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (rank_of(t->entries[middle].key) < rank) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool is_found = low < t->count && rank_of(t->entries[low].key) == rank;
    return is_found ? &t->entries[low] : insert(t, low, key);
}

static void add_to(uint64_t *sum, uint64_t amount)
{
    *sum = amount > UINT64_MAX - *sum ? UINT64_MAX : *sum + amount;
}

static void add_by_searching(tally *t, tally_key key, tally_measure measure, uint64_t amount,
                             uint32_t *hint)
{
    tally_entry *entry = search(t, key);
    if (entry) {
        *hint = (uint32_t)(entry - t->entries);
        add_to(&entry->sums[measure], amount);
    }
}

void tally_add(tally *t, tally_key key, tally_measure measure, uint64_t amount)
{
    uint32_t *hint = &t->hints[(key.row * 37 + key.kind * 11 + key.def) % (1 << TALLY_HINT_BITS)];
    if (*hint < t->count && rank_of(t->entries[*hint].key) == rank_of(key)) {
        add_to(&t->entries[*hint].sums[measure], amount);
    } else {
        add_by_searching(t, key, measure, amount, hint);
    }
}

void tally_merge(tally *into, const tally *from)
{
    for (size_t i = 0; i < from->count; i++) {
        for (tally_measure measure = 0; measure < TALLY_MEASURES; measure++) {
            tally_add(into, from->entries[i].key, measure, from->entries[i].sums[measure]);
        }
    }
    into->has_failed |= from->has_failed;
}
