/* NPCs far from every player sleep, and wake where their schedules say. */
#include "stage.h"

#include <string.h>

static const char content[] =
    "world = { sleep_distance = 20, start_hour = 8, hour_length = 10 }\n"
    "zone.plain.size = [200, 200]\n"
    "zone.torus = { size = [201, 50], wrap = true }\n"
    "aura.glow = { duration = 5, effects = [{ type = 'speed_boost', magnitude = 0.1 }] }\n"
    "mob.guard = { behavior = 'patrol', waypoints = [[150, 190]], abilities = ['strike'] }\n"
    "mob.hound = { abilities = ['strike'], leash_range = 30 }\n"
    "[mob.baker]\n"
    "schedule = [{ hour = 8, state = 'working', location = [150, 150] },\n"
    "            { hour = 9, state = 'guard', location = [150, 50] },\n"
    "            { hour = 11, state = 'idle', location = [12, 10] }]\n";

static bool is_asleep(const stage *scene, fray_entity npc)
{
    return stage_creature(scene, npc).flags & FRAY_IS_ASLEEP;
}

TEST(it_stands_still_until_a_player_comes_and_then_carries_on)
{
    stage scene = stage_open(content, "plain", 1);
    fray_entity hero = stage_player(&scene, NULL, 10, 10);
    fray_entity guard = stage_npc(&scene, "guard", 150, 100);
    stage_run(&scene, 5);
    assert_true(is_asleep(&scene, guard));
    assert_true(stage_creature(&scene, guard).position.y == 100);
    assert_non_null(strstr(stage_explain(&scene, guard).reason, "sleeps"));

    stage_teleport(&scene, hero, 140, 100);
    stage_run(&scene, 1);
    assert_false(is_asleep(&scene, guard));
    assert_float_equal(stage_creature(&scene, guard).position.y, 103, 0.01);

    stage_run(&scene, 12);
    assert_true(is_asleep(&scene, guard));
    stage_close(&scene);
}

TEST(none_sleeps_within_the_sleep_distance_and_all_do_well_beyond_it)
{
    enum {
        COUNT = 100
    };
    stage scene = stage_open(content, "torus", 1);
    fray_entity hero = stage_player(&scene, NULL, 100, 5);
    fray_entity npcs[COUNT];
    for (int i = 0; i < COUNT; i++) {
        npcs[i] = stage_npc(&scene, NULL, 2 * i + 0.5, 25);
    }
    for (int stop = 0; stop < 30; stop++) {
        stage_teleport(&scene, hero, stop * 67 % 201 + 0.1 * (stop % 10), 24);
        stage_run(&scene, 2.1);
        for (int i = 0; i < COUNT; i++) {
            double distance =
                fray_world_distance(scene.world, stage_creature(&scene, hero).position,
                                    stage_creature(&scene, npcs[i]).position);
            assert_true(is_asleep(&scene, npcs[i]) ? distance > 20 : distance < 30);
        }
    }
    stage_close(&scene);
}

TEST(fighting_and_evading_keep_it_awake)
{
    stage scene = stage_open(content, "plain", 1);
    fray_entity hero = stage_player(&scene, NULL, 10, 10);
    fray_entity hound = stage_npc(&scene, "hound", 150, 10);
    stage_run(&scene, 1);
    assert_true(is_asleep(&scene, hound));
    stage_order(
        &scene,
        (fray_order){.type = FRAY_ORDER_DAMAGE, .actor = hero, .target = hound, .amount = 50});
    for (int tick = 0; tick < 125; tick++) {
        stage_step(&scene);
        assert_false(is_asleep(&scene, hound));
    }
    assert_true(stage_creature(&scene, hound).flags & FRAY_IS_EVADING);
    stage_run(&scene, 3);
    assert_true(is_asleep(&scene, hound));
    assert_true(stage_creature(&scene, hound).hp == 100);
    stage_close(&scene);
}

TEST(a_timed_aura_keeps_it_awake)
{
    stage scene = stage_open(content, "plain", 1);
    fray_entity npc = stage_npc(&scene, NULL, 150, 10);
    fray_def glow = stage_def(&scene, FRAY_KIND_AURA, "glow");
    stage_run(&scene, 1);
    stage_order(&scene, (fray_order){.type = FRAY_ORDER_APPLY_AURA, .target = npc, .def = glow});
    stage_run(&scene, 4.9);
    assert_false(is_asleep(&scene, npc));
    stage_run(&scene, 1.3);
    assert_true(is_asleep(&scene, npc));
    assert_int_equal(fray_creature_auras(scene.world, npc, NULL, 0), 0);
    stage_close(&scene);
}

TEST(it_keeps_its_schedule_in_its_sleep)
{
    stage scene = stage_open(content, "plain", 1);
    stage_player(&scene, NULL, 10, 10);
    fray_entity baker = stage_npc(&scene, "baker", 100, 100);
    stage_run(&scene, 15);
    assert_true(is_asleep(&scene, baker));
    assert_true(stage_creature(&scene, baker).position.y == 50);
    assert_int_equal(stage_creature(&scene, baker).behavior, FRAY_BEHAVIOR_GUARD);

    /* No player goes near it: it is the schedule that brings it to one, on the hour. */
    stage_run(&scene, 14.9);
    assert_true(is_asleep(&scene, baker));
    stage_step(&scene);
    assert_false(is_asleep(&scene, baker));
    assert_true(stage_creature(&scene, baker).position.x == 12);
    stage_close(&scene);
}

TEST(a_sleeper_can_be_despawned_from_among_others)
{
    stage scene = stage_open(content, "plain", 1);
    fray_entity first = stage_npc(&scene, NULL, 100.5, 100.5);
    fray_entity second = stage_npc(&scene, NULL, 101.5, 100.5);
    fray_entity third = stage_npc(&scene, NULL, 102.5, 100.5);
    stage_run(&scene, 1);
    stage_order(&scene, (fray_order){.type = FRAY_ORDER_DESPAWN, .actor = second});
    stage_run(&scene, 2);
    assert_true(is_asleep(&scene, first) && is_asleep(&scene, third));
    stage_player(&scene, NULL, 100, 90);
    stage_step(&scene);
    assert_false(is_asleep(&scene, first) || is_asleep(&scene, third));
    stage_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stands_still_until_a_player_comes_and_then_carries_on),
        cmocka_unit_test(none_sleeps_within_the_sleep_distance_and_all_do_well_beyond_it),
        cmocka_unit_test(fighting_and_evading_keep_it_awake),
        cmocka_unit_test(a_timed_aura_keeps_it_awake),
        cmocka_unit_test(it_keeps_its_schedule_in_its_sleep),
        cmocka_unit_test(a_sleeper_can_be_despawned_from_among_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
