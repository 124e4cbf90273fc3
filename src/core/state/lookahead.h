/*
 * A phase visits scattered creatures, and would spend much of its time on cache misses. A lookahead
 * runs a little ahead of such a loop and prefetches in stages, so that each stage can read what the
 * one before has fetched. It never affects a result.
 */
#ifndef FR_STATE_LOOKAHEAD_H
#define FR_STATE_LOOKAHEAD_H

#include "base/inline.h"
#include "base/prefetch.h"
#include "state/world.h"

#define FR_LOOKAHEAD 6
/* A world with fewer creatures stays in the cache. */
#define FR_FEWEST_TO_PREFETCH 256

typedef struct fr_lookahead {
    const fray_world *world;
    const uint64_t *expected; /* whom the loop will visit; it may visit more, or fewer */
    fr_index coming[FR_LOOKAHEAD];
} fr_lookahead;

typedef void fr_prefetcher(const fray_world *world, fr_index index);

static inline fr_lookahead fr_lookahead_of(const fray_world *world, const uint64_t *expected)
{
    return (fr_lookahead){
        world, expected, {world->index_limit < FR_FEWEST_TO_PREFETCH ? FR_NOBODY : 0}};
}

/* Call as the loop comes to each index, in ascending order. The third stage may be null. */
FR_INLINE void fr_look_ahead(fr_lookahead *ahead, fr_index index, fr_prefetcher *first,
                             fr_prefetcher *second, fr_prefetcher *third)
{
    const uint32_t limit = ahead->world->index_limit;
    fr_index *coming = ahead->coming;
    while (coming[0] <= index) {
        fr_index furthest = fr_bits_next(ahead->expected, coming[FR_LOOKAHEAD - 1] + 1, limit);
        for (int i = 0; i < FR_LOOKAHEAD - 1; i++) {
            coming[i] = coming[i + 1];
        }
        coming[FR_LOOKAHEAD - 1] = furthest;
        if (furthest < limit) {
            first(ahead->world, furthest);
        }
        if (coming[2] < limit) {
            second(ahead->world, coming[2]);
        }
        if (third && coming[0] < limit) {
            third(ahead->world, coming[0]);
        }
    }
}

/* A list's items or another block, which may be null: prefetching null would walk the page table.
 */
static inline void fr_prefetch_block(const fray_world *world, const void *block, size_t size)
{
    fr_prefetch(block ? block : world, size);
}

/* Some valid index, and the right one unless the id is stale. It reads no creature's state. */
static inline fr_index fr_likely_index(const fray_world *world, fray_entity entity)
{
    return fray_entity_index(entity) < world->index_limit ? fray_entity_index(entity) : 0;
}

#endif
