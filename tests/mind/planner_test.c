/* The attack planner, on either side of each of its boundaries. */
#include "mind/planner.h"

#include "base/memory.h"
#include "support/test.h"

#define TILES(n) ((fr_length)((n)*FR_TILE))

enum {
    ABILITY = 1 << 0,
    OBSTRUCTED = 1 << 1,
    HURT = 1 << 2,
    SPENT = 1 << 3,
    CASTING = 1 << 4,
    MELEE = 1 << 5
};

typedef struct row {
    fr_length distance;
    fr_length range;
    uint32_t situation;
    fray_plan plan;
    int32_t rule;
    fr_length goal;
} row;

/* The comfort distance is 5, the emergency 2.5 and the preferred 10; in melee, 0, 0 and 1.25. */
static const row rows[] = {
    {TILES(1), TILES(20), HURT | ABILITY | CASTING, FRAY_PLAN_FLEE, 1, 0},
    {TILES(50), 0, HURT | SPENT, FRAY_PLAN_FLEE, 1, 0},
    {0, TILES(20), ABILITY, FRAY_PLAN_EMERGENCY_RETREAT, 2, TILES(5)},
    {TILES(2.5) - 1, TILES(20), ABILITY, FRAY_PLAN_EMERGENCY_RETREAT, 2, TILES(5)},
    {TILES(2.5) - 1, 0, CASTING, FRAY_PLAN_EMERGENCY_RETREAT, 2, TILES(5)},
    {TILES(2.5), TILES(20), ABILITY, FRAY_PLAN_BACK_AWAY, 3, TILES(5)},
    {TILES(5) - 1, 0, 0, FRAY_PLAN_BACK_AWAY, 3, TILES(5)},
    {TILES(5), TILES(20), ABILITY, FRAY_PLAN_ATTACK, 4, 0},
    {TILES(20), TILES(20), ABILITY, FRAY_PLAN_ATTACK, 4, 0},
    /* With its retreat used up, or cornered, rules 2 and 3 are skipped. */
    {TILES(1), TILES(20), ABILITY | SPENT, FRAY_PLAN_ATTACK, 4, 0},
    {TILES(4), 0, SPENT, FRAY_PLAN_HOLD, 7, 0},
    /* It closes to nine tenths of the range, or to the preferred distance if that is nearer. */
    {TILES(20) + 1, TILES(20), ABILITY, FRAY_PLAN_CLOSE, 5, TILES(10)},
    {TILES(10) + 1, TILES(10), ABILITY, FRAY_PLAN_CLOSE, 5, TILES(9)},
    {TILES(8), TILES(10), ABILITY | OBSTRUCTED, FRAY_PLAN_CLOSE, 5, TILES(9)},
    {TILES(30), TILES(20), ABILITY | MELEE, FRAY_PLAN_CLOSE, 5, TILES(18)},
    {TILES(11) + 1, 0, 0, FRAY_PLAN_CLOSE, 6, TILES(10)},
    {TILES(8), 0, OBSTRUCTED, FRAY_PLAN_CLOSE, 6, TILES(10)},
    {TILES(11), 0, 0, FRAY_PLAN_HOLD, 7, 0},
    {TILES(5), 0, 0, FRAY_PLAN_HOLD, 7, 0},
    /* While casting, only rules 1 and 2 are tested. */
    {TILES(2.5), 0, CASTING, FRAY_PLAN_HOLD, 7, 0},
    {TILES(8), TILES(20), CASTING | ABILITY, FRAY_PLAN_HOLD, 7, 0},
    {TILES(50), 0, CASTING, FRAY_PLAN_HOLD, 7, 0},
    /* With no comfort distance it never backs away. */
    {0, TILES(1.25), ABILITY | MELEE, FRAY_PLAN_ATTACK, 4, 0},
    {TILES(1.375), 0, MELEE, FRAY_PLAN_HOLD, 7, 0},
    {TILES(1.375) + 1, 0, MELEE, FRAY_PLAN_CLOSE, 6, TILES(1.25)},
};

static fr_plan_context context_of(const row *given)
{
    bool is_melee = given->situation & MELEE;
    return (fr_plan_context){
        .distance = given->distance,
        .comfort_distance = is_melee ? 0 : TILES(5),
        .emergency_distance = is_melee ? 0 : TILES(2.5),
        .ability_range = given->range,
        .preferred_distance = is_melee ? TILES(1.25) : TILES(10),
        .has_preference = !is_melee,
        .has_ability = given->situation & ABILITY,
        .is_obstructed = given->situation & OBSTRUCTED,
        .should_flee = given->situation & HURT,
        .may_retreat = !(given->situation & SPENT),
        .is_casting = given->situation & CASTING,
    };
}

TEST(each_row_gets_its_plan)
{
    for (size_t i = 0; i < FR_COUNT(rows); i++) {
        fr_plan_context context = context_of(&rows[i]);
        fr_plan_result verdict = fr_plan(&context);
        if (verdict.plan != rows[i].plan || verdict.rule != rows[i].rule ||
            verdict.goal_distance != rows[i].goal) {
            fail_msg("row %zu: %s by rule %d, to %g", i, fray_plan_name(verdict.plan), verdict.rule,
                     fr_length_out(verdict.goal_distance));
        }
    }
}

TEST(the_emergency_distance_is_a_share_of_the_comfort_distance)
{
    fr_archetype caster = {.min_comfort_distance = TILES(10),
                           .emergency_retreat_threshold = FR_PERCENT(40)};
    assert_int_equal(fr_emergency_distance(&caster), TILES(4));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_row_gets_its_plan),
        cmocka_unit_test(the_emergency_distance_is_a_share_of_the_comfort_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
