/* An NPC's account of itself. */
#include "stage.h"

#include <string.h>

static const char content[] =
    "zone.field.size = [60, 40]\n"
    "archetype.archer.variety_chance = 0\n"
    "archetype.fickle = { variety_chance = 0.25, variety_states = ['orbit'], variety_time = 0.5 }\n"
    "ability.shoot = { range = 20, effects = [{ type = 'damage', amount = 1 }] }\n"
    "aura.dazed = { duration = 9, effects = [{ type = 'stun' }] }\n"
    "mob.hero.hp = 1000000\n"
    "mob.archer = { abilities = ['shoot'], archetype = 'archer' }\n"
    "mob.dancer = { abilities = ['strike'], archetype = 'fickle' }\n"
    "mob.hound = { abilities = ['strike'], leash_range = 3 }\n"
    "mob.guard = { behavior = 'patrol', waypoints = [[30, 30]] }\n";

static void attack(const stage *scene, fray_entity npc, fray_entity target)
{
    stage_order(scene, (fray_order){.type = FRAY_ORDER_ATTACK, .actor = npc, .target = target});
    stage_step(scene);
}

TEST(it_gives_the_context_the_plan_and_the_rule)
{
    stage scene = stage_open(content, NULL, 1);
    fray_entity hero = stage_player(&scene, "hero", 10, 10);
    fray_entity archer = stage_npc(&scene, "archer", 40, 10);
    attack(&scene, archer, hero);
    fray_explanation why = stage_explain(&scene, archer);
    assert_int_equal(why.tick, 1);
    assert_string_equal(fray_plan_name(why.plan), "close");
    assert_int_equal(why.rule, 5);
    assert_int_equal(why.target.id, hero.id);
    assert_int_equal(why.ability, stage_def(&scene, FRAY_KIND_ABILITY, "shoot"));
    assert_true(why.distance == 30 && why.ability_range == 20 && why.goal_distance == 15);
    assert_true(why.comfort_distance == 5 && why.emergency_distance == 2.5);
    assert_true(why.home.x == 40 && why.leash_range == 40 && why.aggro_range == 8);
    assert_int_equal(why.previous_behavior, FRAY_BEHAVIOR_IDLE);
    stage_run(&scene, 1);
    assert_float_equal(stage_explain(&scene, archer).behavior_time, 1.1, 0.001);
    stage_run(&scene, 4);
    why = stage_explain(&scene, archer);
    assert_int_equal(why.previous_behavior, FRAY_BEHAVIOR_CHASE);
    assert_true(why.behavior_time < 3.5); /* it needs 1.6 s to get in range */
    stage_close(&scene);
}

TEST(a_stunned_npc_still_knows_how_far_its_target_is)
{
    stage scene = stage_open(content, NULL, 1);
    fray_entity hero = stage_player(&scene, "hero", 10, 10);
    fray_entity archer = stage_npc(&scene, "archer", 22, 10);
    fray_def dazed = stage_def(&scene, FRAY_KIND_AURA, "dazed");
    stage_order(&scene,
                (fray_order){.type = FRAY_ORDER_APPLY_AURA, .target = archer, .def = dazed});
    attack(&scene, archer, hero);
    stage_run(&scene, 1);
    fray_explanation why = stage_explain(&scene, archer);
    assert_string_equal(why.reason, "it is stunned");
    assert_true(why.distance == 12);
    stage_close(&scene);
}

TEST(it_explains_routines_and_evading_too)
{
    stage scene = stage_open(content, NULL, 1);
    fray_entity hero = stage_player(&scene, "hero", 10, 10);
    fray_entity guard = stage_npc(&scene, "guard", 20, 20);
    fray_entity hound = stage_npc(&scene, "hound", 30, 10);
    attack(&scene, hound, hero);
    stage_run(&scene, 0.8);
    assert_non_null(strstr(stage_explain(&scene, guard).reason, "waypoint"));
    assert_non_null(strstr(stage_explain(&scene, hound).reason, "past its leash"));
    assert_int_equal(stage_explain(&scene, hound).plan, FRAY_PLAN_NONE);
    stage_kill(&scene, guard);
    stage_step(&scene);
    assert_non_null(strstr(stage_explain(&scene, guard).reason, "dead"));
    stage_close(&scene);
}

TEST(variety_is_rolled_once_for_each_attack)
{
    stage scene = stage_open(content, NULL, 1);
    fray_entity dancer = stage_npc(&scene, "dancer", 10.9, 10);
    attack(&scene, dancer, stage_player(&scene, "hero", 10, 10));
    int moves = 0;
    bool was_moving = false;
    for (int attacks = 0; attacks < 1000; attacks += stage_event(&scene, FRAY_EVENT_CAST) != NULL) {
        stage_step(&scene);
        bool is_moving = stage_explain(&scene, dancer).plan == FRAY_PLAN_VARIETY;
        moves += is_moving && !was_moving;
        was_moving = is_moving;
        assert_true(fray_world_time(scene.world) < 3000);
    }
    assert_in_range(moves, 210, 290);
    stage_close(&scene);
}

TEST(it_refuses_what_is_not_an_npc)
{
    stage scene = stage_open(content, NULL, 1);
    fray_entity hero = stage_player(&scene, "hero", 10, 10);
    fray_entity guard = stage_npc(&scene, "guard", 20, 20);
    fray_explanation why = {.struct_size = sizeof why};
    fray_explanation unsized = {0};
    assert_int_equal(fray_mind_explain(scene.world, hero, &why), FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_mind_explain(scene.world, (fray_entity){0}, &why), FRAY_ERROR_STALE);
    assert_int_equal(fray_mind_explain(scene.world, guard, &unsized), FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_mind_explain(scene.world, guard, NULL), FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_mind_explain(NULL, guard, &why), FRAY_ERROR_ARGUMENT);
    assert_string_equal(fray_plan_name((fray_plan)99), "unknown");
    stage_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gives_the_context_the_plan_and_the_rule),
        cmocka_unit_test(a_stunned_npc_still_knows_how_far_its_target_is),
        cmocka_unit_test(it_explains_routines_and_evading_too),
        cmocka_unit_test(variety_is_rolled_once_for_each_attack),
        cmocka_unit_test(it_refuses_what_is_not_an_npc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
