/* The vector versions of the tests on 16 values agree with those that other processors run. */
#include "support/test.h"

#include "base/random.h"
#include "net/lanes.h"

#include <math.h>

enum {
    TRIALS = 2000,
    SIDE = 20 /* small, so that many points lie exactly on the circle */
};

static void bytes_are_compared_alike(void **state)
{
    (void)state;
    fr_random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        uint8_t bytes[LANES];
        for (size_t i = 0; i < LANES; i++) {
            bytes[i] = (uint8_t)fr_random_below(&random, 256);
        }
        uint8_t mask = (uint8_t)fr_random_below(&random, 256);
        uint8_t value = bytes[trial % LANES] & mask;
        assert_true(lanes_equal(bytes, mask, value) >> trial % LANES & 1);
        assert_int_equal(lanes_equal(bytes, mask, value), lanes_plain_equal(bytes, mask, value));
    }
}

static void points_are_found_alike(void **state)
{
    (void)state;
    fr_random random = {2};
    const lanes_circle circle = {10, 8, 25};
    for (int trial = 0; trial < TRIALS; trial++) {
        float xs[LANES];
        float ys[LANES];
        for (size_t i = 0; i < LANES; i++) {
            xs[i] = (float)fr_random_below(&random, SIDE);
            ys[i] = (float)fr_random_below(&random, SIDE);
        }
        xs[trial % LANES] = INFINITY; /* as a grid is padded */
        assert_false(lanes_within(xs, ys, circle) >> trial % LANES & 1);
        assert_int_equal(lanes_within(xs, ys, circle), lanes_plain_within(xs, ys, circle));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_are_compared_alike),
        cmocka_unit_test(points_are_found_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
