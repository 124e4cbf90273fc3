/*
 * The core's fixed-point numbers. All state is integers, so that every compiler and machine gets
 * the same results. Doubles appear only in the API, and no rounding mode affects their conversion.
 */
#ifndef FR_BASE_FIXED_H
#define FR_BASE_FIXED_H

#include "fray/types.h"

/* An amount or a factor, in millionths: decimal, so that 0.1 and 0.15 are exact. */
typedef int64_t fr_fixed;
#define FR_ONE INT64_C(1000000)
/* Amounts saturate at a billion, which leaves room to add thousands of them. */
#define FR_FIXED_MAX (INT64_C(1000000000) * FR_ONE)
#define FR_PERCENT(n) ((n) * (FR_ONE / 100))

/* Microseconds: a duration, or a time since the world's first tick. */
typedef int64_t fr_time;
#define FR_SECOND INT64_C(1000000)
#define FR_NEVER INT64_MAX

/* Tiles in 16.16 fixed point, so that a shift gives a position's tile. */
typedef int32_t fr_length;
#define FR_TILE_BITS 16
#define FR_TILE (1 << FR_TILE_BITS)

/* A horizontal vector: a point on the map or an offset. A direction has length FR_TILE. */
typedef struct fr_point {
    fr_length x, y;
} fr_point;

/* A place in a zone. Only zones with `movement = "host"` take notice of heights. */
typedef struct fr_position {
    fr_length x, y, height;
} fr_position;

/* A region of a zone, edges included. */
typedef struct fr_box {
    fr_length x_min, y_min, x_max, y_max;
    fr_length height_min, height_max;
} fr_box;

/* No coordinate or height is further from 0. A region that gives no heights spans all of them. */
#define FR_MAX_COORDINATE (4096 << FR_TILE_BITS)

static inline fr_point fr_flat(fr_position position)
{
    return (fr_point){position.x, position.y};
}

static inline fr_position fr_with_height(fr_point point, fr_length height)
{
    return (fr_position){point.x, point.y, height};
}

static inline int64_t fr_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t fr_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t fr_clamp(int64_t value, int64_t low, int64_t high)
{
    return fr_min(fr_max(value, low), high);
}

static inline fr_fixed fr_saturate(int64_t value)
{
    return fr_clamp(value, -FR_FIXED_MAX, FR_FIXED_MAX);
}

/* a x b / divisor with no intermediate overflow, truncated and saturated. The divisor is > 0. */
int64_t fr_mul_div(int64_t a, int64_t b, int64_t divisor);

/* Any value (an amount, a time) times a factor. */
static inline int64_t fr_scale(int64_t value, fr_fixed factor)
{
    bool is_small = value == (int32_t)value && factor == (int32_t)factor;
    return is_small ? value * factor / FR_ONE : fr_mul_div(value, factor, FR_ONE);
}

/* The same for a length, which saturates at twice the side of the largest zone. */
static inline fr_length fr_scale_length(fr_length length, fr_fixed factor)
{
    return (fr_length)fr_clamp(fr_scale(length, factor), -(1 << 29), 1 << 29);
}

bool fr_is_finite(double value);

/* These round to the nearest value and saturate. NaN gives 0. */
fr_fixed fr_fixed_from(double value);
fr_time fr_time_from(double seconds);
fr_length fr_length_from(double tiles);
fr_point fr_point_from(fray_point point);
fr_position fr_position_from(fray_point point, double height);
fr_box fr_box_from(fray_rect_3d rect);

static inline fr_length fr_length_from_fixed(fr_fixed tiles)
{
    return fr_scale_length(FR_TILE, tiles);
}

static inline double fr_fixed_out(fr_fixed value)
{
    return (double)value / (double)FR_ONE;
}

/*
 * Rounded to 10 microseconds, to hide the 1 microsecond between a tick's end and the next's start.
 */
static inline double fr_time_out(fr_time time)
{
    int64_t tens = (time + 5) / 10;
    return (double)tens / 1e5;
}

static inline double fr_length_out(fr_length length)
{
    return (double)length / FR_TILE;
}

static inline fray_point fr_point_out(fr_point point)
{
    return (fray_point){fr_length_out(point.x), fr_length_out(point.y)};
}

/* To the nearest multiple of `step`, a half going to the even one. */
static inline fr_fixed fr_round_to(fr_fixed number, fr_fixed step)
{
    fr_fixed size = number < 0 ? -number : number;
    fr_fixed steps = size / step;
    fr_fixed twice_rest = 2 * (size % step);
    steps += twice_rest > step || (twice_rest == step && steps % 2 == 1);
    return (number < 0 ? -steps : steps) * step;
}

#endif
