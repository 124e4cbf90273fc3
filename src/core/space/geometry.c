/* Roots and trigonometry that give the same bits on every machine. */
#include "space/geometry.h"

#include "base/bits.h"

/* The series below are summed with 30 bits of fraction. */
#define UNIT (INT64_C(1) << 30)
#define HALF_PI INT64_C(1686629713)

int64_t fr_square_root_by_newton(int64_t value)
{
    if (value == 0) {
        return 0;
    }
    int64_t root = INT64_C(2) << fr_highest_bit((uint64_t)value) / 2;
    for (int64_t next; (next = (root + value / root) / 2) < root;) {
        root = next;
    }
    return root;
}

/* Taylor's series to the 11th power, for up to a quarter turn. */
static fr_length first_quadrant_sine(int32_t angle)
{
    int64_t x = angle * HALF_PI / FR_QUARTER_TURN;
    int64_t x_squared = x * x / UNIT;
    int64_t sum = UNIT;
    sum = UNIT - sum * x_squared / (UNIT * 10 * 11);
    sum = UNIT - sum * x_squared / (UNIT * 8 * 9);
    sum = UNIT - sum * x_squared / (UNIT * 6 * 7);
    sum = UNIT - sum * x_squared / (UNIT * 4 * 5);
    sum = UNIT - sum * x_squared / (UNIT * 2 * 3);
    return (fr_length)((sum * x / UNIT * FR_TILE + UNIT / 2) / UNIT);
}

fr_length fr_sine(fr_angle angle)
{
    int32_t within_half = angle % FR_HALF_TURN;
    fr_length size = first_quadrant_sine(FR_QUARTER_TURN - fr_abs(within_half - FR_QUARTER_TURN));
    return angle < FR_HALF_TURN ? size : -size;
}

fr_length fr_cosine(fr_angle angle)
{
    return fr_sine((fr_angle)(angle + FR_QUARTER_TURN));
}

fr_point fr_direction_at(fr_angle angle)
{
    return (fr_point){fr_cosine(angle), fr_sine(angle)};
}

/* The angle of a slope from 0 to 1, by the polynomial of Abramowitz and Stegun's 4.4.47. */
static int32_t first_octant_angle(int64_t rise, int64_t run)
{
    static const int64_t coefficients[] = {22371518, -91410863, 193424926, -354656388, 1073597943};
    int64_t slope = rise * UNIT / run;
    int64_t slope_squared = slope * slope / UNIT;
    int64_t sum = 0;
    for (size_t i = 0; i < sizeof coefficients / sizeof coefficients[0]; i++) {
        sum = sum * slope_squared / UNIT + coefficients[i];
    }
    return (int32_t)((sum * slope / UNIT * FR_QUARTER_TURN + HALF_PI / 2) / HALF_PI);
}

fr_angle fr_angle_of(fr_point offset)
{
    if (fr_point_is_zero(offset)) {
        return 0;
    }
    int32_t across = fr_abs(offset.x);
    int32_t down = fr_abs(offset.y);
    int32_t angle = down <= across ? first_octant_angle(down, across)
                                   : FR_QUARTER_TURN - first_octant_angle(across, down);
    angle = offset.x < 0 ? FR_HALF_TURN - angle : angle;
    return (fr_angle)(offset.y < 0 ? -angle : angle);
}

fr_angle fr_angle_from_degrees(fr_fixed degrees)
{
    const fr_fixed turn = 360 * FR_ONE;
    return (fr_angle)(degrees % turn * FR_FULL_TURN / turn);
}
