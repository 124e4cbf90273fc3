#include "fray/base.h"
#include "support/test.h"

TEST(ids_ignore_case_and_separators)
{
    assert_int_equal(fray_id_compare("Punch Left", "punch_left"), 0);
    assert_int_equal(fray_id_compare("punch-left", "PUNCH_LEFT"), 0);
    assert_int_equal(fray_id_compare("ÉPÉE", "épée"), 0);
    assert_int_equal(fray_id_compare("ВОЛК", "волк"), 0);
    assert_int_equal(fray_id_compare("ΛΎΚΟΣ", "λύκος"), 0);
    assert_int_equal(fray_id_compare("ŻÓŁW", "żółw"), 0);
}

TEST(different_ids_are_ordered)
{
    assert_true(fray_id_compare("wolf", "Wolves") < 0);
    assert_true(fray_id_compare("wolf2", "WOLF") > 0);
    assert_true(fray_id_compare("epee", "épée") != 0);
    assert_true(fray_id_compare("狼", "犬") != 0);
    assert_true(fray_id_compare("cut\xC3", "cut") > 0);
}

TEST(folding_gives_every_spelling_one_key)
{
    char ids[][2][16] = {
        {"Punch Left-2", "punch_left_2"}, {"ÉPÉE", "épée"}, {"ВОЛК", "волк"}, {"λύκος", "λύκοσ"},
        {"A狼\xC3", "a狼\xC3"},
    };
    for (size_t i = 0; i < sizeof ids / sizeof *ids; i++) {
        fray_id_fold(ids[i][0]);
        assert_string_equal(ids[i][0], ids[i][1]);
    }
}

TEST(the_nearest_candidate_is_suggested)
{
    fray_suggestion typo = {.wanted = "cooldwon"};
    fray_suggestion_offer(&typo, "cast_time");
    assert_null(typo.best);
    fray_suggestion_offer(&typo, "cooldowns");
    fray_suggestion_offer(&typo, "cooldown");
    assert_string_equal(typo.best, "cooldown");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_ignore_case_and_separators),
        cmocka_unit_test(different_ids_are_ordered),
        cmocka_unit_test(folding_gives_every_spelling_one_key),
        cmocka_unit_test(the_nearest_candidate_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
