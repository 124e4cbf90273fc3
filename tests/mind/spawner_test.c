/* Spawners keep their numbers up, through deaths and through edits to the content. */
#include "stage.h"

#define WORLD(spawners)                 \
    "mob.wolf.abilities = ['strike']\n" \
    "mob.rat.hp = 5\n"                  \
    "zone.wood.size = [40, 40]\n"       \
    "zone.wood.spawners = [" spawners "]\n"
#define WOLVES "{ mob = 'wolf', count = 3, region = [10, 10, 20, 15], respawn = 5, group = 'pack' }"
#define RATS "{ mob = 'rat', count = 2 }"

static void assert_in_region(const stage *scene, fray_entity npc, fray_rect region)
{
    fray_point at = stage_creature(scene, npc).position;
    assert_true(at.x >= region.x_min && at.x <= region.x_max);
    assert_true(at.y >= region.y_min && at.y <= region.y_max);
}

TEST(the_dead_and_the_despawned_are_replaced_once_after_the_respawn_time)
{
    stage scene = stage_open(WORLD(WOLVES), NULL, 1);
    fray_entity wolf;
    assert_int_equal(stage_count(&scene, "wolf", &wolf), 3);
    assert_in_region(&scene, wolf, (fray_rect){10, 10, 20, 15});
    stage_kill(&scene, wolf);
    stage_run(&scene, 1);
    assert_int_equal(stage_count(&scene, "wolf", &wolf), 2);
    stage_order(&scene, (fray_order){.type = FRAY_ORDER_DESPAWN, .actor = wolf});
    stage_run(&scene, 4);
    assert_int_equal(stage_count(&scene, "wolf", NULL), 1);
    stage_step(&scene);
    assert_int_equal(stage_count(&scene, "wolf", NULL), 2);
    stage_run(&scene, 1);
    assert_int_equal(stage_count(&scene, "wolf", NULL), 3);
    stage_run(&scene, 400);
    assert_int_equal(fray_world_population(scene.world), 3);
    stage_close(&scene);
}

TEST(its_mobs_fight_as_its_group)
{
    stage scene = stage_open(WORLD(WOLVES), NULL, 1);
    fray_entity first = fray_world_next(scene.world, (fray_entity){0});
    fray_entity last;
    stage_count(&scene, "wolf", &last);
    fray_entity hero = stage_player(&scene, NULL, 30, 30);
    stage_order(&scene, (fray_order){
                            .type = FRAY_ORDER_DAMAGE, .actor = hero, .target = last, .amount = 1});
    stage_run(&scene, 0.5);
    assert_int_equal(stage_creature(&scene, first).target.id, hero.id);
    stage_close(&scene);
}

TEST(its_mobs_walk_its_patrol)
{
    stage scene =
        stage_open(WORLD("{ mob = 'wolf', region = [5, 5, 6, 6], patrol = [[30, 30]] }"), NULL, 1);
    fray_entity wolf;
    stage_count(&scene, "wolf", &wolf);
    assert_int_equal(stage_creature(&scene, wolf).behavior, FRAY_BEHAVIOR_PATROL);
    stage_player(&scene, NULL, 1, 1);
    stage_run(&scene, 15);
    assert_in_region(&scene, wolf, (fray_rect){29.8, 29.8, 30.2, 30.2});
    stage_close(&scene);
}

TEST(a_mob_with_a_home_of_its_own_appears_in_the_region_and_goes_there)
{
    stage scene = stage_open(
        WORLD("{ mob = 'rat', region = [2, 2, 4, 4] }") "mob.rat.home = [30, 30, 32, 32]", NULL, 1);
    fray_entity rat;
    stage_count(&scene, "rat", &rat);
    assert_in_region(&scene, rat, (fray_rect){2, 2, 4, 4});
    stage_player(&scene, NULL, 1, 1);
    stage_run(&scene, 15);
    assert_in_region(&scene, rat, (fray_rect){30, 30, 32, 32});
    stage_close(&scene);
}

TEST(a_reload_that_reorders_spawners_keeps_their_mobs_and_their_timers)
{
    stage scene = stage_open(WORLD(WOLVES), NULL, 1);
    fray_entity dead;
    fray_entity alive;
    stage_count(&scene, "wolf", &dead);
    stage_kill(&scene, dead);
    stage_run(&scene, 1);
    stage_count(&scene, "wolf", &alive);
    stage_reload(&scene, WORLD(RATS "," WOLVES));
    stage_run(&scene, 3.9);
    assert_true(fray_creature_exists(scene.world, alive));
    assert_int_equal(stage_count(&scene, "wolf", NULL), 2);
    assert_int_equal(stage_count(&scene, "rat", NULL), 2);
    stage_run(&scene, 0.2);
    assert_int_equal(stage_count(&scene, "wolf", NULL), 3);
    stage_close(&scene);
}

TEST(a_reload_changes_counts_and_regions_and_removes_spawners)
{
    stage scene = stage_open(WORLD(WOLVES "," RATS), NULL, 1);
    fray_entity wolf;
    stage_player(&scene, NULL, 1, 1);
    stage_reload(&scene, WORLD("{ mob = 'wolf', region = [30, 30, 34, 34] }"));
    stage_run(&scene, 15);
    assert_int_equal(stage_count(&scene, "rat", NULL), 0);
    assert_int_equal(stage_count(&scene, "wolf", &wolf), 1);
    assert_in_region(&scene, wolf, (fray_rect){30, 30, 34, 34});
    stage_reload(&scene, WORLD("{ mob = 'wolf', count = 5, region = [30, 30, 34, 34] }"));
    stage_step(&scene);
    assert_int_equal(stage_count(&scene, "wolf", NULL), 5);
    stage_reload(&scene, "zone.wood.size = [40, 40]");
    stage_run(&scene, 60);
    assert_int_equal(fray_world_population(scene.world), 1);
    stage_close(&scene);
}

#define GUARD(keys) \
    "zone.town.size = [40, 40]\nworld.hour_length = 1000\nmob.guard = { " keys " }\n"

TEST(a_reload_may_shorten_a_route_and_add_or_remove_a_schedule)
{
    stage scene =
        stage_open(GUARD("behavior = 'patrol', waypoints = [[5, 5], [6, 5], [30, 5]]"), NULL, 1);
    stage_player(&scene, NULL, 1, 1);
    fray_entity guard = stage_npc(&scene, "guard", 5, 5);
    stage_run(&scene, 2);
    stage_reload(&scene, GUARD("behavior = 'patrol', waypoints = [[30, 20]]"));
    stage_run(&scene, 20);
    assert_in_region(&scene, guard, (fray_rect){29.8, 19.8, 30.2, 20.2});
    stage_reload(&scene, GUARD("schedule = [{ hour = 3, state = 'working', location = [9, 9] }]"));
    stage_run(&scene, 1.1);
    assert_int_equal(stage_creature(&scene, guard).behavior, FRAY_BEHAVIOR_WORKING);
    assert_in_region(&scene, guard, (fray_rect){9, 9, 9, 9});
    stage_reload(&scene, GUARD("behavior = 'guard'"));
    stage_run(&scene, 1.1);
    assert_int_equal(stage_creature(&scene, guard).behavior, FRAY_BEHAVIOR_GUARD);
    stage_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dead_and_the_despawned_are_replaced_once_after_the_respawn_time),
        cmocka_unit_test(its_mobs_fight_as_its_group),
        cmocka_unit_test(its_mobs_walk_its_patrol),
        cmocka_unit_test(a_mob_with_a_home_of_its_own_appears_in_the_region_and_goes_there),
        cmocka_unit_test(a_reload_that_reorders_spawners_keeps_their_mobs_and_their_timers),
        cmocka_unit_test(a_reload_changes_counts_and_regions_and_removes_spawners),
        cmocka_unit_test(a_reload_may_shorten_a_route_and_add_or_remove_a_schedule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
