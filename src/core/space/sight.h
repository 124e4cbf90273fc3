/* Straight-line tests against the grid: line of sight, and swept boxes for bodies. */
#ifndef FR_SPACE_SIGHT_H
#define FR_SPACE_SIGHT_H

#include "space/grid.h"

/* Symmetric. A line that only touches a wall's corner is blocked, as a diagonal step would be. */
bool fr_grid_has_sight(const fr_grid *grid, fr_point from, fr_point to);

/* Whether a square of half-width `radius` can move by `offset` without touching a blocked tile. */
bool fr_sweep_is_open(const fr_mask *mask, fr_point from, fr_point offset, fr_length radius);

/* Tests the sweep's bounding box instead: faster, and enough for a short move in the open. */
static inline bool fr_sweep_bounds_are_open(const fr_mask *mask, fr_point from, fr_point offset,
                                            fr_length radius)
{
    fr_point low = {from.x + (offset.x < 0 ? offset.x : 0) - radius,
                    from.y + (offset.y < 0 ? offset.y : 0) - radius};
    fr_point high = {from.x + (offset.x > 0 ? offset.x : 0) + radius - (radius > 0),
                     from.y + (offset.y > 0 ? offset.y : 0) + radius - (radius > 0)};
    return fr_box_is_open(mask, fr_cell_of(low), fr_cell_of(high));
}

#endif
