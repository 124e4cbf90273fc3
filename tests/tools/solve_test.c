/* The search and the intervals, on curves whose answers are known. */
#include "support/test.h"
#include "tools/sim/solve.h"

#include <math.h>

typedef struct curve {
    double (*rate)(double value);
    int probes;
    bool met_a_fraction;
} curve;

static bool measure(void *context, double value, estimate *wins)
{
    curve *c = context;
    c->probes++;
    c->met_a_fraction |= value != floor(value);
    *wins = summary_estimate((uint64_t)lround(c->rate(value) * 10000), 10000);
    return true;
}

static solve_result solve_curve(curve *c, double target, bool is_whole)
{
    solve_result result = solve(&(solve_problem){0, 100, is_whole, target, measure, c});
    assert_in_range(c->probes, 1, SOLVE_MAX_PROBES);
    return result;
}

static double falling(double value)
{
    return 0.9 - 0.008 * value;
}

static double hill(double value)
{
    return 1 - fabs(value - 50) / 50;
}

static double cliff(double value)
{
    return value < 33.3 ? 0.1 : 0.9;
}

TEST(it_finds_a_crossing_whichever_way_the_curve_runs)
{
    solve_result result = solve_curve(&(curve){.rate = falling}, 0.33, false);
    assert_true(result.outcome == SOLVE_FOUND && fabs(result.best.value - 71.25) < 0.5);
    result = solve_curve(&(curve){.rate = hill}, 0.6, false);
    assert_true(result.outcome == SOLVE_FOUND && fabs(result.best.value - 30) < 0.5);
}

TEST(a_target_beyond_the_curve_gives_the_nearest)
{
    solve_result result = solve_curve(&(curve){.rate = falling}, 0.05, false);
    assert_true(result.outcome == SOLVE_OUT_OF_RANGE && result.best.value == 100);
}

TEST(a_jump_is_narrowed_down_but_is_no_answer)
{
    solve_result result = solve_curve(&(curve){.rate = cliff}, 0.5, false);
    assert_int_equal(result.outcome, SOLVE_JUMPS);
    assert_true(fabs(result.before.value - 33.29) < 1e-9 && result.after.value == 33.3);

    curve whole = {.rate = cliff};
    result = solve_curve(&whole, 0.5, true);
    assert_true(result.before.value == 33 && result.after.value == 34 && !whole.met_a_fraction);
}

/* The bounds are the roots of (rate - p)^2 = z^2 p (1 - p) / runs. */
TEST(intervals_are_wilsons)
{
    estimate half = summary_estimate(50, 100);
    assert_true(fabs(half.low - 0.40383) < 1e-5 && fabs(half.high - 0.59617) < 1e-5);
    estimate never = summary_estimate(0, 20);
    assert_true(never.low == 0 && fabs(never.high - 0.16113) < 1e-5);
    assert_true(summary_estimate(20, 20).high == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_a_crossing_whichever_way_the_curve_runs),
        cmocka_unit_test(a_target_beyond_the_curve_gives_the_nearest),
        cmocka_unit_test(a_jump_is_narrowed_down_but_is_no_answer),
        cmocka_unit_test(intervals_are_wilsons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
