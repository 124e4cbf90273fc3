#include "base/fixed.h"

#include <string.h>

static uint64_t magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/* Long multiplication, a bit at a time, keeping only a quotient and a remainder. */
static uint64_t mul_div_wide(uint64_t a, uint64_t b, uint64_t divisor)
{
    const uint64_t limit = FR_FIXED_MAX;
    uint64_t a_quotient = a / divisor;
    uint64_t a_remainder = a % divisor;
    uint64_t quotient = 0;
    uint64_t remainder = 0;
    for (int bit = 63; bit >= 0 && quotient <= limit; bit--) {
        quotient *= 2;
        remainder *= 2;
        if (remainder >= divisor) {
            remainder -= divisor;
            quotient++;
        }
        if (b >> bit & 1) {
            quotient += a_quotient;
            remainder += a_remainder;
        }
        if (remainder >= divisor) {
            remainder -= divisor;
            quotient++;
        }
    }
    return quotient;
}

int64_t fr_mul_div(int64_t a, int64_t b, int64_t divisor)
{
    uint64_t left = magnitude(a);
    uint64_t right = magnitude(b);
    bool fits = right == 0 || left <= UINT64_MAX / right;
    uint64_t result =
        fits ? left * right / (uint64_t)divisor : mul_div_wide(left, right, (uint64_t)divisor);
    int64_t saturated = result > (uint64_t)FR_FIXED_MAX ? FR_FIXED_MAX : (int64_t)result;
    return (a < 0) != (b < 0) ? -saturated : saturated;
}

/* Tests the bits, so that it still works when compiled with -ffast-math. */
bool fr_is_finite(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits >> 52 & 0x7FF) != 0x7FF;
}

/* Only exact operations (truncation, powers of two) touch the double; integers do the rounding. */
static int64_t round_to_units(double value, int64_t units, double limit)
{
    double size = value < 0 ? -value : value;
    if (!(size <= limit)) {
        size = size > limit ? limit : 0;
    }
    int64_t whole = (int64_t)size;
    int64_t fraction = (int64_t)((size - (double)whole) * 0x1p40);
    int64_t result = whole * units + ((fraction * units + (INT64_C(1) << 39)) >> 40);
    return value < 0 ? -result : result;
}

fr_fixed fr_fixed_from(double value)
{
    return round_to_units(value, FR_ONE, 1e9);
}

fr_time fr_time_from(double seconds)
{
    return round_to_units(seconds, FR_SECOND, 1e9);
}

fr_length fr_length_from(double tiles)
{
    return (fr_length)round_to_units(tiles, FR_TILE, 8192);
}

fr_point fr_point_from(fray_point point)
{
    return (fr_point){fr_length_from(point.x), fr_length_from(point.y)};
}

fr_position fr_position_from(fray_point point, double height)
{
    return fr_with_height(fr_point_from(point), fr_length_from(height));
}

fr_box fr_box_from(fray_rect_3d rect)
{
    return (fr_box){fr_length_from(rect.x_min),      fr_length_from(rect.y_min),
                    fr_length_from(rect.x_max),      fr_length_from(rect.y_max),
                    fr_length_from(rect.height_min), fr_length_from(rect.height_max)};
}
