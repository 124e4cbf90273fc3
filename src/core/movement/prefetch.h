/*
 * Bodies are processed in index order, which is unrelated to their positions. In a large zone each
 * would miss the cache on the tiles and buckets around it. See state/lookahead.h.
 */
#ifndef FR_MOVEMENT_PREFETCH_H
#define FR_MOVEMENT_PREFETCH_H

#include "movement/state.h"
#include "state/lookahead.h"

/* With fewer, the spatial index stays in the cache, and prefetching it only costs time. */
#define FR_LARGE_POPULATION 32768

static inline void fr_prefetch_mover(const fray_world *world, fr_index index)
{
    fr_prefetch(&world->movers[index], sizeof(fr_mover));
    fr_prefetch(&world->bodies[index], 1);
    fr_prefetch(&world->movement->index.entries[index], 1);
}

static inline void fr_prefetch_goal(const fray_world *world, fr_index index)
{
    const fr_mover *mover = &world->movers[index];
    fr_index target = fr_likely_index(world, mover->target);
    fr_prefetch_block(world, mover->route.items, 1);
    fr_prefetch(&world->bodies[target], 1);
    fr_prefetch(&world->movers[target].goal, 1);
    fr_prefetch(&world->movement->index.entries[target], 1);
}

/* The head of the bucket a tile to its north-west, for a `side` of -1, or south-east, for 1. */
static inline const uint32_t *fr_head_beside(const fray_world *world, fr_index index, int32_t side)
{
    const fr_spatial_index *spatial = &world->movement->index;
    fr_point offset = {side * FR_TILE, side * FR_TILE};
    fr_point at = fr_point_add(world->bodies[index].position, offset);
    int64_t row = fr_clamp(at.y >> FR_BUCKET_BITS, 0, spatial->rows - 1);
    int64_t column = fr_clamp(at.x >> FR_BUCKET_BITS, 0, spatial->columns - 1);
    return &spatial->heads[row * spatial->columns + column];
}

static inline void fr_prefetch_entry(const fray_world *world, fr_index member)
{
    fr_prefetch(&world->movement->index.entries[member == FR_LIST_END ? 0 : member], 1);
}

static inline void fr_prefetch_surroundings(const fray_world *world, fr_index index)
{
    const fr_body *body = &world->bodies[index];
    const fr_lines *rows = &fr_mask_of(world, body)->rows;
    fr_cell cell = fr_cell_of(body->position);
    for (int32_t side = -1; side <= 1; side++) {
        fr_prefetch(
            &fr_line(rows, (int32_t)fr_clamp(cell.y + side, 0, rows->count - 1))[cell.x / 64], 1);
    }
    fr_prefetch(fr_head_beside(world, index, -1), 1);
    fr_prefetch(fr_head_beside(world, index, 1), 1);
    fr_prefetch_entry(world, world->movement->index.entries[index].next);
    fr_prefetch_entry(world, world->movement->index.entries[index].previous);
    fr_prefetch_goal(world, index);
}

/* A link further along its own bucket's list, and the start of the lists beside it. */
static inline void fr_prefetch_neighbors(const fray_world *world, fr_index index)
{
    const fr_spatial_entry *entries = world->movement->index.entries;
    fr_index next = entries[index].next;
    fr_prefetch_entry(world, entries[next == FR_LIST_END ? index : next].next);
    fr_prefetch_entry(world, entries[entries[index].previous].previous);
    fr_prefetch_entry(world, *fr_head_beside(world, index, -1));
    fr_prefetch_entry(world, *fr_head_beside(world, index, 1));
}

FR_INLINE void fr_look_ahead_of_mover(fr_lookahead *ahead, fr_index index)
{
    if (ahead->world->index_limit < FR_LARGE_POPULATION) {
        fr_look_ahead(ahead, index, fr_prefetch_mover, fr_prefetch_goal, NULL);
    } else {
        fr_look_ahead(ahead, index, fr_prefetch_mover, fr_prefetch_surroundings,
                      fr_prefetch_neighbors);
    }
}

#endif
