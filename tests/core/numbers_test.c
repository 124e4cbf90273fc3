#include "base/fixed.h"
#include "base/random.h"
#include "combat/damage.h"
#include "pools/pool.h"
#include "support/test.h"

#include <fenv.h>
#include <math.h>

__extension__ typedef __int128 wide;

TEST(decimals_convert_exactly_in_every_rounding_mode)
{
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        assert_int_equal(fesetround(modes[i]), 0);
        assert_int_equal(fr_fixed_from(0.15), 150000);
        assert_int_equal(fr_fixed_from(-2.7), -2700000);
        assert_int_equal(fr_fixed_from(123456789.000001), 123456789000001);
        assert_int_equal(fr_time_from(1.2), 1200000);
        assert_int_equal(fr_length_from(0.4), 26214);
    }
}

TEST(what_is_out_of_range_saturates)
{
    assert_int_equal(fr_fixed_from(1e300), FR_FIXED_MAX);
    assert_int_equal(fr_fixed_from(-INFINITY), -FR_FIXED_MAX);
    assert_int_equal(fr_fixed_from(NAN), 0);
    assert_int_equal(fr_length_from(1e9), 8192 * FR_TILE);
    assert_int_equal(fr_scale(FR_FIXED_MAX, -FR_FIXED_MAX), -FR_FIXED_MAX);
}

static int64_t any_size(fr_random *random)
{
    uint64_t bits = fr_random_next(random) >> 1;
    return (int64_t)(bits >> fr_random_below(random, 63));
}

TEST(mul_div_agrees_with_wide_arithmetic)
{
    fr_random random = {1};
    for (int i = 0; i < 100000; i++) {
        int64_t a = any_size(&random) * (i % 2 ? 1 : -1);
        int64_t b = any_size(&random);
        int64_t divisor = fr_max(any_size(&random), 1);
        wide exact = (wide)a * b / divisor;
        exact = exact > FR_FIXED_MAX ? FR_FIXED_MAX : exact < -FR_FIXED_MAX ? -FR_FIXED_MAX : exact;
        assert_int_equal(fr_mul_div(a, b, divisor), (int64_t)exact);
    }
}

TEST(resistance_is_exact)
{
    for (int64_t amount = 1; amount <= 300; amount++) {
        for (int64_t armor = 0; armor <= 300; armor++) {
            int64_t expected = fr_max(amount * 100 / (100 + armor) * FR_ONE, 1);
            assert_int_equal(fr_resist(amount * FR_ONE, armor * FR_ONE), expected);
        }
    }
    assert_int_equal(fr_resist(150 * FR_ONE, 50 * FR_ONE), 100 * FR_ONE);
    assert_int_equal(fr_resist(10 * FR_ONE, -100 * FR_ONE), 100 * FR_ONE);
    assert_int_equal(fr_resist(FR_FIXED_MAX, -100 * FR_ONE), FR_FIXED_MAX);
}

TEST(a_pool_left_alone_for_years_is_full)
{
    fr_pool pool = {.max = FR_FIXED_MAX * 60, .rate = FR_FIXED_MAX};
    assert_int_equal(fr_pool_units_at(&pool, 59), FR_FIXED_MAX * 59);
    assert_int_equal(fr_pool_units_at(&pool, INT64_C(1) << 40), pool.max);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decimals_convert_exactly_in_every_rounding_mode),
        cmocka_unit_test(what_is_out_of_range_saturates),
        cmocka_unit_test(mul_div_agrees_with_wide_arithmetic),
        cmocka_unit_test(resistance_is_exact),
        cmocka_unit_test(a_pool_left_alone_for_years_is_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
