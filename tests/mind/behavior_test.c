/* The table of transitions between behaviours. */
#include "mind/behavior.h"

#include "support/test.h"

TEST(anything_may_become_idle_or_flee)
{
    for (fray_behavior from = 0; from <= FRAY_BEHAVIOR_WORKING; from++) {
        assert_true(fr_behavior_may_follow(from, FRAY_BEHAVIOR_IDLE));
        assert_true(fr_behavior_may_follow(from, FRAY_BEHAVIOR_FLEE));
    }
}

TEST(idle_and_patrol_lead_anywhere)
{
    for (fray_behavior to = 0; to <= FRAY_BEHAVIOR_WORKING; to++) {
        assert_true(fr_behavior_may_follow(FRAY_BEHAVIOR_IDLE, to));
        assert_true(fr_behavior_may_follow(FRAY_BEHAVIOR_PATROL, to));
    }
}

TEST(a_fight_leads_back_to_a_patrol_by_way_of_return)
{
    assert_true(fr_behavior_may_follow(FRAY_BEHAVIOR_CHASE, FRAY_BEHAVIOR_ATTACK));
    assert_true(fr_behavior_may_follow(FRAY_BEHAVIOR_ATTACK, FRAY_BEHAVIOR_CHASE));
    assert_true(fr_behavior_may_follow(FRAY_BEHAVIOR_CHASE, FRAY_BEHAVIOR_RETURN));
    assert_true(fr_behavior_may_follow(FRAY_BEHAVIOR_RETURN, FRAY_BEHAVIOR_PATROL));
    assert_false(fr_behavior_may_follow(FRAY_BEHAVIOR_CHASE, FRAY_BEHAVIOR_PATROL));
    assert_false(fr_behavior_may_follow(FRAY_BEHAVIOR_ATTACK, FRAY_BEHAVIOR_INTERACT));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anything_may_become_idle_or_flee),
        cmocka_unit_test(idle_and_patrol_lead_anywhere),
        cmocka_unit_test(a_fight_leads_back_to_a_patrol_by_way_of_return),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
