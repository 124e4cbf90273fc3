/*
 * Bodies are processed in index order, which is unrelated to their positions. In a large zone each
 * would miss the cache on the tiles and buckets around it, so those are prefetched a few bodies
 * ahead.
 */
#ifndef FR_MOVEMENT_PREFETCH_H
#define FR_MOVEMENT_PREFETCH_H

#include "base/prefetch.h"
#include "movement/state.h"

#define FR_BODIES_AHEAD 6

static inline void fr_prefetch_mover(const fray_world *world, fr_index index)
{
    fr_prefetch(&world->movers[index], sizeof(fr_mover));
    fr_prefetch(&world->bodies[index], 1);

    fr_prefetch(&world->movement->index.entries[index], 1);
}

/* It reads only what fr_prefetch_mover has fetched. */
static inline void fr_prefetch_surroundings(const fray_world *world, fr_index index)
{
    const fr_spatial_index *spatial = &world->movement->index;
    const fr_body *body = &world->bodies[index];
    ptrdiff_t bucket = fr_bucket_at(spatial, body->position);
    fr_prefetch(&spatial->heads[bucket], 1);
    fr_prefetch(&spatial->kinds[bucket], 1);
    const uint64_t *row = fr_line(&fr_mask_of(world, body)->rows, fr_tile_of(body->position.y));
    fr_prefetch(&row[fr_tile_of(body->position.x) / 64], 1);
    fr_index target = fray_entity_index(world->movers[index].target);
    if (target < world->index_limit) {
        fr_prefetch(&world->bodies[target], 1);
        fr_prefetch(&world->movers[target].goal, 1);
    }
}

static inline void fr_prefetch_movers_after(const fray_world *world, fr_index index)
{
    if (index + 2 * FR_BODIES_AHEAD < world->index_limit) {
        fr_prefetch_mover(world, index + 2 * FR_BODIES_AHEAD);
        fr_prefetch_surroundings(world, index + FR_BODIES_AHEAD);
    }
}

#endif
