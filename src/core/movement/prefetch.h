/*
 * Bodies are processed in index order, which is unrelated to their positions. In a large zone each
 * would miss the cache on the tiles and buckets around it. See state/lookahead.h.
 */
#ifndef FR_MOVEMENT_PREFETCH_H
#define FR_MOVEMENT_PREFETCH_H

#include "movement/state.h"
#include "state/lookahead.h"

static inline void fr_prefetch_mover(const fray_world *world, fr_index index)
{
    fr_prefetch(&world->movers[index], sizeof(fr_mover));
    fr_prefetch(&world->bodies[index], 1);
}

static inline void fr_prefetch_surroundings(const fray_world *world, fr_index index)
{
    const fr_spatial_index *spatial = &world->movement->index;
    const fr_body *body = &world->bodies[index];
    const fr_mover *mover = &world->movers[index];
    const uint64_t *row = fr_line(&fr_mask_of(world, body)->rows, fr_tile_of(body->position.y));
    fr_prefetch(&row[fr_tile_of(body->position.x) / 64], 1);
    fr_prefetch(&spatial->heads[fr_bucket_at(spatial, body->position)], 1);
    fr_prefetch_block(world, mover->route.items, 1);
    fr_index target = fr_likely_index(world, mover->target);
    fr_prefetch(&world->bodies[target], 1);
    fr_prefetch(&world->movers[target].goal, 1);
    fr_prefetch(&spatial->entries[target], 1);
}

static inline void fr_prefetch_neighbor(const fray_world *world, fr_index index)
{
    const fr_spatial_index *spatial = &world->movement->index;
    fr_index first = spatial->heads[fr_bucket_at(spatial, world->bodies[index].position)];
    fr_prefetch(&spatial->entries[first == FR_LIST_END ? index : first], 1);
}

#endif
