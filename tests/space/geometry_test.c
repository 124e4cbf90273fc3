/* Integer geometry against the C library's. */
#include "base/random.h"
#include "space/geometry.h"
#include "space/heap.h"
#include "support/test.h"

#include <fenv.h>
#include <math.h>

#define RADIANS_PER_ANGLE (2 * M_PI / FR_FULL_TURN)

static fr_point random_offset(fr_random *random)
{
    int64_t most = INT64_C(1) << fr_random_between(random, 0, 30);
    fr_length x = (fr_length)fr_random_between(random, -most, most);
    return (fr_point){x, (fr_length)fr_random_between(random, -most, most)};
}

static void check_roots_near_squares(void)
{
    fr_random random = {1};
    for (int i = 0; i < 20000; i++) {
        int64_t root = fr_random_between(&random, 1, (INT64_C(2) << i % 31) - 1);
        assert_int_equal(fr_square_root(root * root), root);
        assert_int_equal(fr_square_root(root * root - 1), root - 1);
        assert_int_equal(fr_square_root_by_newton(root * root), root);
        assert_int_equal(fr_square_root_by_newton(root * root - 1), root - 1);
    }
}

TEST(square_roots_are_exact_in_every_rounding_mode)
{
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(fesetround(modes[i]), 0);
        check_roots_near_squares();
    }
}

TEST(a_resized_offset_is_never_longer_and_hardly_shorter)
{
    fr_random random = {2};
    for (int i = 0; i < 50000; i++) {
        fr_point offset = random_offset(&random);
        fr_length length = (fr_length)fr_random_between(&random, 0, 4 * (int64_t)FR_TILE);
        fr_point resized = fr_point_resize(offset, length);
        assert_true(fr_point_is_within(resized, length));
        assert_true(fr_point_is_zero(offset) ||
                    fr_point_length(resized) >= length - length / 4000 - 3);
        assert_true(fr_dot(offset, resized) >= 0);
    }
    assert_true(fr_point_equal(fr_direction((fr_point){0, -3}), (fr_point){0, -FR_TILE}));
}

TEST(sines_and_cosines_are_right_to_the_last_place)
{
    for (int32_t angle = 0; angle < FR_FULL_TURN; angle++) {
        fr_point direction = fr_direction_at((fr_angle)angle);
        assert_true(fabs(direction.x - cos(angle * RADIANS_PER_ANGLE) * FR_TILE) < 0.51);
        assert_true(fabs(direction.y - sin(angle * RADIANS_PER_ANGLE) * FR_TILE) < 0.51);
    }
}

TEST(angles_are_found_from_offsets)
{
    fr_random random = {3};
    for (int i = 0; i < 50000; i++) {
        fr_point offset = random_offset(&random);
        double error = fr_angle_of(offset) - atan2(offset.y, offset.x) / RADIANS_PER_ANGLE;
        assert_true(fabs(remainder(error, FR_FULL_TURN)) < 2);
    }
    assert_int_equal(fr_angle_from_degrees(90 * FR_ONE), FR_QUARTER_TURN);
    assert_int_equal(fr_angle_from_degrees(-450 * FR_ONE), 3 * FR_QUARTER_TURN);
}

TEST(a_quarter_turn_takes_east_to_south)
{
    fr_point turned = fr_rotate((fr_point){700, 30}, fr_direction_at(FR_QUARTER_TURN));
    assert_true(fr_point_equal(turned, (fr_point){-30, 700}));
    assert_true(fr_point_equal(turned, fr_perpendicular((fr_point){700, 30})));
}

TEST(keys_are_sorted)
{
    fr_random random = {4};
    for (uint32_t count = 0; count < 70; count++) {
        uint64_t keys[70];
        uint64_t sum = 0;
        for (uint32_t i = 0; i < count; i++) {
            keys[i] = fr_random_below(&random, 100);
            sum += fr_mix(keys[i]);
        }
        fr_sort_keys(keys, count);
        for (uint32_t i = 0; i < count; i++) {
            assert_true(i == 0 || keys[i - 1] <= keys[i]);
            sum -= fr_mix(keys[i]);
        }
        assert_int_equal(sum, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(square_roots_are_exact_in_every_rounding_mode),
        cmocka_unit_test(a_resized_offset_is_never_longer_and_hardly_shorter),
        cmocka_unit_test(sines_and_cosines_are_right_to_the_last_place),
        cmocka_unit_test(angles_are_found_from_offsets),
        cmocka_unit_test(a_quarter_turn_takes_east_to_south),
        cmocka_unit_test(keys_are_sorted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
