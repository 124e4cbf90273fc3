/* A move is split into substeps shorter than the radius; after each, overlaps are pushed out. */
#include "space/circle.h"

/* Pushing out of one tile can push into another: two pushes settle a corner. */
#define MAX_PUSHES 3

/* The signed distance from a tile to a coordinate, on one axis. */
static fr_length gap_to_tile(fr_length coordinate, int32_t tile)
{
    fr_length start = tile * FR_TILE;
    return coordinate - (fr_length)fr_clamp(coordinate, start, start + FR_TILE);
}

/* If the circle overlaps a blocked tile, sets `gap` to the offset from that tile to the centre. */
static bool find_overlap(const fr_mask *mask, fr_point center, fr_length radius, fr_point *gap)
{
    fr_cell first = fr_cell_of((fr_point){center.x - radius, center.y - radius});
    fr_cell last = fr_cell_of((fr_point){center.x + radius - 1, center.y + radius - 1});
    int64_t nearest = fr_squared(radius);
    for (int32_t y = first.y; y <= last.y; y++) {
        if (fr_span_is_open(&mask->rows, y, first.x, last.x)) {
            continue;
        }
        for (int32_t x = first.x; x <= last.x; x++) {
            fr_point to_tile = {gap_to_tile(center.x, x), gap_to_tile(center.y, y)};
            if (fr_length_squared(to_tile) < nearest && !fr_mask_is_open(mask, (fr_cell){x, y})) {
                nearest = fr_length_squared(to_tile);
                *gap = to_tile;
            }
        }
    }
    return nearest < fr_squared(radius);
}

static fr_length usable_radius(fr_length radius)
{
    return (fr_length)fr_max(radius, FR_MIN_RADIUS);
}

bool fr_circle_fits(const fr_mask *mask, fr_point center, fr_length radius)
{
    fr_point gap;
    return !find_overlap(mask, center, usable_radius(radius), &gap);
}

/* Extends a gap to the radius: exactly beside a flat wall, with a rounding margin at a corner. */
static fr_point widen_gap(fr_point gap, fr_length radius)
{
    if (gap.x == 0 || gap.y == 0) {
        return (fr_point){fr_sign(gap.x) * radius, fr_sign(gap.y) * radius};
    }
    return fr_point_resize(gap, radius + radius / 2048 + 3);
}

static bool push_out(const fr_mask *mask, fr_point *center, fr_length radius)
{
    fr_point gap;
    for (int pushes = 0; find_overlap(mask, *center, radius, &gap); pushes++) {
        if (pushes == MAX_PUSHES || fr_point_is_zero(gap)) {
            return false;
        }
        *center = fr_point_add(*center, fr_point_subtract(widen_gap(gap, radius), gap));
    }
    return true;
}

/*
 * Where one substep ends. Being pushed around a corner can lengthen it, in which case a shorter one
 * is tried. A circle wedged in a gap that is too narrow does not move.
 */
static fr_point slide_substep(const fr_mask *mask, fr_point from, fr_point substep,
                              fr_length radius)
{
    for (int32_t eighths = 8; eighths > 4; eighths--) {
        fr_point to = fr_point_add(from, fr_point_scale(substep, eighths, 8));
        if (!push_out(mask, &to, radius)) {
            break;
        }
        if (fr_length_squared(fr_point_subtract(to, from)) <= fr_length_squared(substep)) {
            return to;
        }
    }
    return from;
}

static int32_t substep_count(fr_point offset, fr_length radius)
{
    return 1 + (fr_abs(offset.x) + fr_abs(offset.y)) / (fr_length)fr_min(radius / 2, FR_TILE / 4);
}

fr_point fr_circle_slide_near_walls(const fr_mask *mask, fr_point from, fr_point offset,
                                    fr_length radius)
{
    radius = usable_radius(radius);
    int32_t count = substep_count(offset, radius);
    fr_point at = from;
    fr_point done = {0, 0};
    fr_point moved = {0, 0};
    for (int32_t i = 1; i <= count; i++) {
        fr_point due = fr_point_scale(offset, i, count);
        at = slide_substep(mask, at, fr_point_subtract(due, done), radius);
        done = due;
        /* Substeps are rounded, and must not add up to more than `offset`. */
        if (fr_length_squared(fr_point_subtract(at, from)) <= fr_length_squared(offset)) {
            moved = fr_point_subtract(at, from);
        }
    }
    return moved;
}

fr_point fr_circle_advance(const fr_mask *mask, fr_point from, fr_point offset, fr_length radius)
{
    radius = usable_radius(radius);
    if (fr_sweep_is_open(mask, from, offset, radius)) {
        return offset;
    }
    int32_t count = 2 * substep_count(offset, radius);
    int32_t done = 0;
    while (
        done < count &&
        fr_circle_fits(mask, fr_point_add(from, fr_point_scale(offset, done + 1, count)), radius)) {
        done++;
    }
    return fr_point_scale(offset, done, count);
}
