/* Plane geometry in integers. Offsets may be up to 16,384 tiles long on each axis. */
#ifndef FR_SPACE_GEOMETRY_H
#define FR_SPACE_GEOMETRY_H

#include "base/fixed.h"
#include "base/inline.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define FR_HALF_TILE (FR_TILE / 2)

/* A tile's column and row, or an offset in whole tiles. */
typedef struct fr_cell {
    int32_t x, y;
} fr_cell;

/* In 1/65,536ths of a turn, from east towards south. Overflow wraps as an angle should. */
typedef uint16_t fr_angle;
#define FR_FULL_TURN 65536
#define FR_HALF_TURN 32768
#define FR_QUARTER_TURN 16384

static inline int32_t fr_abs(int32_t value)
{
    return value < 0 ? -value : value;
}

static inline int32_t fr_sign(int64_t value)
{
    return (value > 0) - (value < 0);
}

static inline int64_t fr_squared(fr_length length)
{
    return (int64_t)length * length;
}

/* The tile that a coordinate lies in, also when it is negative. */
static inline int32_t fr_tile_of(fr_length coordinate)
{
    return coordinate >> FR_TILE_BITS;
}

static inline fr_cell fr_cell_of(fr_point point)
{
    return (fr_cell){fr_tile_of(point.x), fr_tile_of(point.y)};
}

static inline bool fr_cell_equal(fr_cell a, fr_cell b)
{
    return a.x == b.x && a.y == b.y;
}

static inline fr_cell fr_cell_add(fr_cell a, fr_cell b)
{
    return (fr_cell){a.x + b.x, a.y + b.y};
}

/* The centre of a body that covers `size` x `size` tiles, `corner` being the north-west one. */
static inline fr_point fr_footprint_center(fr_cell corner, int32_t size)
{
    return (fr_point){(2 * corner.x + size) * FR_HALF_TILE, (2 * corner.y + size) * FR_HALF_TILE};
}

/* The north-west tile of the footprint whose centre is nearest to `center`. */
static inline fr_cell fr_footprint_corner(fr_point center, int32_t size)
{
    fr_length margin = (size - 1) * FR_HALF_TILE;
    return (fr_cell){fr_tile_of(center.x - margin), fr_tile_of(center.y - margin)};
}

static inline bool fr_point_equal(fr_point a, fr_point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool fr_point_is_zero(fr_point point)
{
    return (point.x | point.y) == 0;
}

static inline fr_point fr_point_add(fr_point a, fr_point b)
{
    return (fr_point){a.x + b.x, a.y + b.y};
}

/* Ignores wrapping: for the offset between two positions, use fr_grid_offset. */
static inline fr_point fr_point_subtract(fr_point a, fr_point b)
{
    return (fr_point){a.x - b.x, a.y - b.y};
}

static inline fr_point fr_point_negate(fr_point point)
{
    return (fr_point){-point.x, -point.y};
}

/* Rotated by 90 degrees, from east towards south. */
static inline fr_point fr_perpendicular(fr_point offset)
{
    return (fr_point){-offset.y, offset.x};
}

static inline int64_t fr_dot(fr_point a, fr_point b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/* Positive when `b` is clockwise from `a` (as south is from east). */
static inline int64_t fr_cross(fr_point a, fr_point b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline int64_t fr_length_squared(fr_point offset)
{
    return fr_dot(offset, offset);
}

static inline bool fr_point_is_within(fr_point offset, fr_length distance)
{
    return fr_length_squared(offset) <= fr_squared(distance);
}

/* The squared length of an offset that also goes `rise` up or down. */
static inline int64_t fr_length_squared_3d(fr_point offset, fr_length rise)
{
    return fr_length_squared(offset) + fr_squared(rise);
}

/* The portable fallback of fr_square_root. */
int64_t fr_square_root_by_newton(int64_t value);

/* Rounded down, of a value from 0 to 2^62. */
static inline int64_t fr_square_root(int64_t value)
{
#ifdef __SSE2__
    __m128d real = _mm_set_sd((double)value);
    int64_t root = (int64_t)_mm_cvtsd_f64(_mm_sqrt_sd(real, real));
    if (value < INT64_C(1) << 50) {
        return root; /* no rounding mode can carry so small a root up to the next integer */
    }
    root -= root * root > value;
    return root + ((root + 1) * (root + 1) <= value);
#else
    return fr_square_root_by_newton(value);
#endif
}

/* Rounded down. */
static inline fr_length fr_point_length(fr_point offset)
{
    return (fr_length)fr_square_root(fr_length_squared(offset));
}

/* offset x numerator / denominator, towards zero. The denominator is > 0. */
static inline fr_point fr_point_scale(fr_point offset, fr_length numerator, fr_length denominator)
{
    return (fr_point){(fr_length)((int64_t)offset.x * numerator / denominator),
                      (fr_length)((int64_t)offset.y * numerator / denominator)};
}

/* Scaled to `length`, rounding down. Zero stays zero. */
FR_INLINE fr_point fr_point_resize(fr_point offset, fr_length length)
{
    int64_t squared = fr_length_squared(offset);
    if (squared < fr_squared(FR_TILE / 16)) {
        /* Scale a tiny offset up first, or its rounded length would be too imprecise. */
        offset = (fr_point){offset.x * FR_TILE, offset.y * FR_TILE};
        squared = fr_length_squared(offset);
    }
    if (squared == 0) {
        return offset;
    }
    return fr_point_scale(offset, length, (fr_length)fr_square_root(squared - 1) + 1);
}

/* Shortened to `length` if it is longer. */
static inline fr_point fr_point_limit(fr_point offset, fr_length length)
{
    return fr_point_is_within(offset, length) ? offset : fr_point_resize(offset, length);
}

/* Normalised to length FR_TILE. Zero stays zero. */
static inline fr_point fr_direction(fr_point offset)
{
    return fr_point_resize(offset, FR_TILE);
}

/* A normalised direction, scaled to `length`. */
static inline fr_point fr_along(fr_point direction, fr_length length)
{
    return fr_point_scale(direction, length, FR_TILE);
}

/* Rotated by the angle between east and the normalised `direction`. */
static inline fr_point fr_rotate(fr_point offset, fr_point direction)
{
    fr_point mirrored = {direction.x, -direction.y};
    return (fr_point){(fr_length)(fr_dot(offset, mirrored) / FR_TILE),
                      (fr_length)(fr_cross(mirrored, offset) / FR_TILE)};
}

static inline fr_box fr_box_at(fr_position at)
{
    return (fr_box){at.x, at.y, at.x, at.y, at.height, at.height};
}

/* The middle of the box's floor plan, at the height within the box that is nearest to `height`. */
static inline fr_position fr_box_center(fr_box box, fr_length height)
{
    return (fr_position){(box.x_min + box.x_max) / 2, (box.y_min + box.y_max) / 2,
                         (fr_length)fr_clamp(height, box.height_min, box.height_max)};
}

/* From -FR_TILE to FR_TILE. */
fr_length fr_sine(fr_angle angle);
fr_length fr_cosine(fr_angle angle);
fr_point fr_direction_at(fr_angle angle);

/* Accurate to two fr_angle units. A zero offset gives east. */
fr_angle fr_angle_of(fr_point offset);
fr_angle fr_angle_from_degrees(fr_fixed degrees);

#endif
