/* The loop over due timers against a plain scan. */
#include "base/random.h"
#include "state/timers.h"
#include "support/test.h"

enum {
    GROUPS = 4,
    CAPACITY = GROUPS * FR_TIMER_GROUP
};

static fr_time random_time(fr_random *random, fr_time now)
{
    const fr_time times[] = {
        INT64_MIN, -1, 0, now, now + 1, now + 9, now + (INT64_C(1) << 32), FR_NEVER,
    };
    return times[fr_random_below(random, sizeof times / sizeof *times)];
}

static uint32_t next_by_scanning(const fr_time *due, uint32_t index, uint32_t limit, fr_time now)
{
    while (index < limit && due[index] > now) {
        index++;
    }
    return index;
}

static void check_loop(const fr_timers *timers, uint32_t limit, fr_time now, fr_random *random)
{
    uint32_t expected = next_by_scanning(timers->due, 0, limit, now);
    FR_EACH_DUE (index, timers, limit, now) {
        assert_int_equal(index, expected);
        fr_timer_set(timers, index, now + 1 + fr_random_below(random, 200));
        fr_timer_set(timers, fr_random_below(random, limit), random_time(random, now));
        expected = next_by_scanning(timers->due, index + 1, limit, now);
    }
    assert_int_equal(expected, limit);
}

TEST(every_due_timer_is_met_in_order_even_if_the_loop_itself_set_it)
{
    fr_random random = {1};
    for (uint32_t limit = 1; limit <= CAPACITY; limit += 5) {
        fr_time due[CAPACITY] = {0};
        fr_time soonest[GROUPS] = {0};
        uint64_t candidates[GROUPS] = {0};
        const fr_timers timers = {due, soonest, candidates};
        for (fr_time now = 0; now < 300; now++) {
            fr_timer_set(&timers, fr_random_below(&random, limit), random_time(&random, now));
            check_loop(&timers, limit, now, &random);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_due_timer_is_met_in_order_even_if_the_loop_itself_set_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
