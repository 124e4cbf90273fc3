/* A sweep is tested one row or column at a time, whichever it crosses fewer of. */
#include "space/sight.h"

/* A margin for the slope's rounding, so that a line through a corner touches both of its sides. */
#define ROUNDING 2
#define SLOPE_BITS 30

/* Here x runs along the lines and y across them, and offset.y is from 0 to |offset.x|. */
static bool shallow_sweep_is_open(const fr_lines *lines, fr_point from, fr_point offset,
                                  fr_length radius)
{
    fr_length far_side = radius - (radius > 0);
    int32_t first_line = fr_tile_of(from.y - radius);
    int32_t last_line = fr_tile_of(from.y + offset.y + far_side);
    int64_t run = fr_abs(offset.x);
    int64_t slope = offset.y > 0 ? (run << SLOPE_BITS) / offset.y : 0;
    int64_t margin = radius > 0 ? 0 : ROUNDING;
    for (int32_t line = first_line; line <= last_line; line++) {
        int64_t enters = (int64_t)line * FR_TILE - radius - from.y;
        int64_t leaves = enters + FR_TILE + 2 * (int64_t)radius;
        int64_t near = enters <= 0 ? 0 : fr_max((enters * slope >> SLOPE_BITS) - margin, 0);
        int64_t far =
            leaves >= offset.y ? run : fr_min((leaves * slope >> SLOPE_BITS) + margin, run);
        fr_length low = from.x + (fr_length)(offset.x < 0 ? -far : near);
        fr_length high = from.x + (fr_length)(offset.x < 0 ? -near : far);
        if (!fr_span_is_open(lines, line, fr_tile_of(low - radius), fr_tile_of(high + far_side))) {
            return false;
        }
    }
    return true;
}

bool fr_sweep_is_open(const fr_mask *mask, fr_point from, fr_point offset, fr_length radius)
{
    bool is_steep = fr_abs(offset.y) > fr_abs(offset.x);
    if (is_steep) {
        from = (fr_point){from.y, from.x};
        offset = (fr_point){offset.y, offset.x};
    }
    if (offset.y < 0) {
        from = fr_point_add(from, offset);
        offset = fr_point_negate(offset);
    }
    return shallow_sweep_is_open(is_steep ? &mask->columns : &mask->rows, from, offset, radius);
}

bool fr_grid_has_sight(const fr_grid *grid, fr_point from, fr_point to)
{
    return fr_sweep_is_open(&grid->walls, from, fr_grid_offset(grid, from, to), 0);
}
