/* A sweep is tested one row or column at a time, whichever it crosses fewer of. */
#include "space/sight.h"

/* A margin for the slope's rounding, so that a line through a corner touches both of its sides. */
#define ROUNDING 2
#define SLOPE_BITS 30

/* Here x runs along the lines and y across them, and offset.y is from 0 to |offset.x|. */
typedef struct shallow_sweep {
    const fr_lines *lines;
    fr_point from, offset;
    fr_length radius;
    fr_length far_side; /* the square ends just short of `radius` to the east and south */
} shallow_sweep;

static bool line_is_open(const shallow_sweep *sweep, int32_t line)
{
    fr_point from = sweep->from;
    fr_point offset = sweep->offset;
    int64_t run = fr_abs(offset.x);
    int64_t slope = offset.y > 0 ? (run << SLOPE_BITS) / offset.y : 0;
    int64_t margin = sweep->radius > 0 ? 0 : ROUNDING;
    int64_t enters = (int64_t)line * FR_TILE - sweep->radius - from.y;
    int64_t leaves = enters + FR_TILE + 2 * (int64_t)sweep->radius;
    int64_t near = enters <= 0 ? 0 : fr_max((enters * slope >> SLOPE_BITS) - margin, 0);
    int64_t far = leaves >= offset.y ? run : fr_min((leaves * slope >> SLOPE_BITS) + margin, run);
    fr_length low = from.x + (fr_length)(offset.x < 0 ? -far : near);
    fr_length high = from.x + (fr_length)(offset.x < 0 ? -near : far);
    return fr_span_is_open(sweep->lines, line, fr_tile_of(low - sweep->radius),
                           fr_tile_of(high + sweep->far_side));
}

/* Most lines are open right across the sweep's bounding box, which two masked words can show. */
static bool shallow_sweep_is_open(const shallow_sweep *sweep)
{
    const fr_lines *lines = sweep->lines;
    fr_point end = fr_point_add(sweep->from, sweep->offset);
    fr_cell first = {fr_tile_of((fr_length)fr_min(sweep->from.x, end.x) - sweep->radius),
                     fr_tile_of(sweep->from.y - sweep->radius)};
    fr_cell last = {fr_tile_of((fr_length)fr_max(sweep->from.x, end.x) + sweep->far_side),
                    fr_tile_of(end.y + sweep->far_side)};
    int32_t extra_words = (last.x >> 6) - (first.x >> 6);
    bool has_shortcut = extra_words <= 1 && first.x >= 0 && first.y >= 0 &&
                        last.x < lines->length && last.y < lines->count;
    uint64_t from_first = UINT64_MAX << (first.x & 63);
    uint64_t to_last = UINT64_MAX >> (63 - (last.x & 63));
    uint64_t head = extra_words > 0 ? from_first : from_first & to_last;
    uint64_t tail = extra_words > 0 ? to_last : 0;
    for (int32_t line = first.y; line <= last.y; line++) {
        if (has_shortcut) {
            const uint64_t *words = fr_line(lines, line) + (first.x >> 6);
            if (((words[0] & head) | (words[extra_words] & tail)) == 0) {
                continue;
            }
        }
        if (!line_is_open(sweep, line)) {
            return false;
        }
    }
    return true;
}

static fr_point transposed_if(bool condition, fr_point point)
{
    fr_length difference = (point.x ^ point.y) & -(fr_length)condition;
    return (fr_point){point.x ^ difference, point.y ^ difference};
}

bool fr_sweep_is_open(const fr_mask *mask, fr_point from, fr_point offset, fr_length radius)
{
    /* The direction is unpredictable, so it selects values and does not branch. */
    bool is_steep = fr_abs(offset.y) > fr_abs(offset.x);
    from = transposed_if(is_steep, from);
    offset = transposed_if(is_steep, offset);
    fr_length is_upward = offset.y < 0;
    fr_point back = {offset.x * is_upward, offset.y * is_upward};
    from = fr_point_add(from, back);
    offset = (fr_point){offset.x - 2 * back.x, offset.y - 2 * back.y};
    shallow_sweep sweep = {is_steep ? &mask->columns : &mask->rows, from, offset, radius,
                           radius - (radius > 0)};
    return shallow_sweep_is_open(&sweep);
}

bool fr_grid_has_sight(const fr_grid *grid, fr_point from, fr_point to)
{
    return fr_sweep_is_open(&grid->walls, from, fr_grid_offset(grid, from, to), 0);
}
