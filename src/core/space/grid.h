/* A zone's tiles. In a wrapping zone, offsets and distances are the shortest across the edges. */
#ifndef FR_SPACE_GRID_H
#define FR_SPACE_GRID_H

#include "space/mask.h"

typedef struct fr_grid {
    int32_t width, height; /* in tiles */
    bool wraps;
    uint8_t *tiles;    /* fray_tile, row by row; change one with fr_grid_set_tile */
    fr_mask walls;     /* what stops sight and flyers */
    fr_mask obstacles; /* what stops walkers: the walls and the low obstacles */
} fr_grid;

/* Copies `tiles`; null means all open. Destroy the grid even after a failure. */
bool fr_grid_create(fr_grid *grid, const fray_allocator *allocator, int32_t width, int32_t height,
                    bool wraps, const uint8_t *tiles);
/* A zeroed grid is allowed. */
void fr_grid_destroy(fr_grid *grid, const fray_allocator *allocator);

/* Tiles outside a non-wrapping zone are walls. */
fray_tile fr_grid_tile(const fr_grid *grid, fr_cell cell);
/* The cell must be inside the zone. */
void fr_grid_set_tile(fr_grid *grid, fr_cell cell, fray_tile tile);

static inline const fr_mask *fr_grid_mask(const fr_grid *grid, bool is_flying)
{
    return is_flying ? &grid->walls : &grid->obstacles;
}

static inline bool fr_grid_contains(const fr_grid *grid, fr_cell cell)
{
    return (uint32_t)cell.x < (uint32_t)grid->width && (uint32_t)cell.y < (uint32_t)grid->height;
}

/* Wraps a point into a wrapping zone. In other zones it is unchanged. */
static inline fr_point fr_grid_wrap(const fr_grid *grid, fr_point point)
{
    if (!grid->wraps) {
        return point;
    }
    return (fr_point){fr_modulo(point.x, grid->width * FR_TILE),
                      fr_modulo(point.y, grid->height * FR_TILE)};
}

static inline fr_cell fr_grid_wrap_cell(const fr_grid *grid, fr_cell cell)
{
    if (!grid->wraps) {
        return cell;
    }
    return (fr_cell){fr_modulo(cell.x, grid->width), fr_modulo(cell.y, grid->height)};
}

/* Clamps (or, in a wrapping zone, wraps) a point into the zone. */
fr_point fr_grid_confine(const fr_grid *grid, fr_point point);

static inline fr_point fr_grid_shift(const fr_grid *grid, fr_point point, fr_point offset)
{
    return fr_grid_wrap(grid, fr_point_add(point, offset));
}

static inline fr_point fr_grid_offset(const fr_grid *grid, fr_point from, fr_point to)
{
    fr_point offset = fr_point_subtract(to, from);
    if (!grid->wraps) {
        return offset;
    }
    return (fr_point){fr_shortest_offset(offset.x, grid->width * FR_TILE),
                      fr_shortest_offset(offset.y, grid->height * FR_TILE)};
}

static inline fr_cell fr_grid_cell_offset(const fr_grid *grid, fr_cell from, fr_cell to)
{
    fr_cell offset = {to.x - from.x, to.y - from.y};
    if (!grid->wraps) {
        return offset;
    }
    return (fr_cell){fr_shortest_offset(offset.x, grid->width),
                     fr_shortest_offset(offset.y, grid->height)};
}

static inline int64_t fr_grid_distance_squared(const fr_grid *grid, fr_point from, fr_point to)
{
    return fr_length_squared(fr_grid_offset(grid, from, to));
}

static inline fr_length fr_grid_distance(const fr_grid *grid, fr_point from, fr_point to)
{
    return fr_point_length(fr_grid_offset(grid, from, to));
}

static inline bool fr_grid_is_within(const fr_grid *grid, fr_point from, fr_point to,
                                     fr_length distance)
{
    return fr_point_is_within(fr_grid_offset(grid, from, to), distance);
}

#endif
