/* Splitting `KEY=V1,V2,...`. */
#include "support/test.h"
#include "tools/sim/sweep.h"

#include <stdlib.h>

TEST(commas_within_a_value_do_not_split_it)
{
    assert_int_equal(sweep_value_count("k=1,2,3"), 3);
    assert_int_equal(sweep_value_count("k=[1, 2],[[3, 4], 5]"), 2);
    assert_int_equal(sweep_value_count("k={a=1,b='],'},\"x\\\",y\""), 2);
    assert_int_equal(sweep_value_count("k=O'Hara,O'Neil,Day"), 3);
}

TEST(a_sweep_needs_a_key_and_values)
{
    const char *const broken[] = {"", "k", "k=", "=1", "k=1,", "k=1,,2"};
    for (size_t i = 0; i < sizeof broken / sizeof *broken; i++) {
        assert_int_equal(sweep_value_count(broken[i]), 0);
    }
}

TEST(the_last_sweep_varies_fastest)
{
    const char *const sweeps[] = {"a=1,2", "b=[1,2],x,y"};
    char *overrides[2];
    assert_int_equal(sweep_variant_count(sweeps, 2), 6);
    assert_true(sweep_variant(sweeps, 2, 3, overrides));
    assert_string_equal(overrides[0], "a=2");
    assert_string_equal(overrides[1], "b=[1,2]");
    free(overrides[0]);
    free(overrides[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commas_within_a_value_do_not_split_it),
        cmocka_unit_test(a_sweep_needs_a_key_and_values),
        cmocka_unit_test(the_last_sweep_varies_fastest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
