/* Placements and wishes in a host zone, at 10 ticks a second. */
#include "host_game.h"
#include "support/test.h"

#include <math.h>

#define assert_near(value, expected) assert_float_equal(value, expected, 0.01)

TEST(a_placement_is_movement_and_no_teleport)
{
    host_game game;
    host_game_open(&game, "");
    fray_entity hero = host_game_spawn(&game, "hero", AT(-100, -200, -30));
    host_game_order(
        &game,
        (fray_order){.type = FRAY_ORDER_POSTURE, .actor = hero, .value = FRAY_POSTURE_RESTING});
    host_game_step(&game, 1);
    host_game_order(&game, (fray_order){.type = FRAY_ORDER_PLACE,
                                        .actor = hero,
                                        .point = {-100.5, -200},
                                        .height = -29.75F});
    host_game_step(&game, 1);
    fray_creature now = host_game_get(&game, hero);
    assert_true(now.position.x == -100.5 && now.position.y == -200 && now.height == -29.75);
    assert_true(now.flags & FRAY_IS_MOVING);
    assert_near(now.facing.x, -1);
    assert_int_equal(now.posture, FRAY_POSTURE_STANDING);
    assert_int_equal(game.events[FRAY_EVENT_TELEPORT], 0);
    fray_look look;
    fray_world_looks(game.world, &look, 1);
    assert_true(look.height == -29.75F);

    fray_placement backwards = {hero, -101, -200, -29.75F, 3, 4, 0};
    assert_int_equal(fray_world_place(game.world, &backwards, 1), FRAY_OK);
    host_game_step(&game, 1);
    assert_near(host_game_get(&game, hero).facing.x, 0.6);
    host_game_step(&game, 1);
    assert_false(host_game_get(&game, hero).flags & FRAY_IS_MOVING);
    host_game_close(&game);
}

static bool finishes_cast(double before, double during, uint32_t flags)
{
    host_game game;
    host_game_open(&game, "");
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 0));
    fray_entity wolf = host_game_spawn(&game, "wolf", AT(5, 0, 0));
    host_game_place(&game, hero, AT(before, 0, 0), 0);
    host_game_cast(&game, hero, "bolt", wolf);
    host_game_step(&game, 3);
    host_game_place(&game, hero, AT(before + during, 0, 0), flags);
    host_game_step(&game, 10);
    host_game_close(&game);
    assert_int_equal(game.events[FRAY_EVENT_DAMAGE] + game.events[FRAY_EVENT_INTERRUPT], 1);
    return game.events[FRAY_EVENT_DAMAGE] == 1;
}

TEST(only_walking_during_a_cast_cancels_it)
{
    assert_false(finishes_cast(0, 0.3, 0));
    assert_true(finishes_cast(0.5, 0, 0));
    assert_true(finishes_cast(0, 0.001, 0));
    assert_true(finishes_cast(0, 0.3, FRAY_ORDER_PUSHED));
}

TEST(an_npc_that_runs_into_range_finishes_its_casts)
{
    host_game game;
    host_game_open(&game, "");
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 0));
    fray_entity mage = host_game_spawn(&game, "mage", AT(18, 0, 4));
    host_game_order(&game, (fray_order){.type = FRAY_ORDER_ATTACK, .actor = mage, .target = hero});
    host_game_play(&game, 80);
    assert_true(game.events[FRAY_EVENT_DAMAGE] >= 2);
    assert_int_equal(game.events[FRAY_EVENT_INTERRUPT], 0);
    host_game_close(&game);
}

TEST(a_sprint_drains_ep_until_it_is_exhausted)
{
    host_game game;
    host_game_open(&game, "");
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 0));
    double full = host_game_get(&game, hero).ep;
    int tick = 1;
    for (; tick <= 10; tick++) {
        host_game_place(&game, hero, AT(tick - 0.5, 0, 0), FRAY_ORDER_SPRINT);
        host_game_place(&game, hero, AT(tick, 0, 0), FRAY_ORDER_SPRINT);
        host_game_step(&game, 1);
    }
    assert_true(host_game_get(&game, hero).flags & FRAY_IS_SPRINTING);
    assert_near(host_game_get(&game, hero).ep, full - 20);
    for (; tick < 100 && !(host_game_wish(&game, hero).flags & FRAY_WISH_EXHAUSTED); tick++) {
        host_game_place(&game, hero, AT(tick, 0, 0), FRAY_ORDER_SPRINT);
        host_game_step(&game, 1);
    }
    assert_int_equal(tick - 1, (int)(full / 2));
    host_game_close(&game);
}

TEST(fray_moves_nobody_and_a_placement_keeps_the_goal)
{
    host_game game;
    host_game_open(&game, "");
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 0));
    fray_order walk = {.type = FRAY_ORDER_WALK_TO, .actor = hero, .point = {0, 0}, .height = 4};
    host_game_order(&game, walk);
    host_game_order(&game, (fray_order){.type = FRAY_ORDER_WALK_TO,
                                        .actor = hero,
                                        .point = {-9, 1},
                                        .height = -2,
                                        .flags = FRAY_ORDER_APPEND | FRAY_ORDER_SPRINT});
    host_game_step(&game, 5);
    assert_true(host_game_get(&game, hero).height == 0);
    host_game_place(&game, hero, AT(30, 30, 0), 0);
    host_game_step(&game, 1);
    fray_wish wish = host_game_wish(&game, hero);
    assert_true(wish.type == FRAY_WISH_GO && wish.x == 0 && wish.height == 4 && wish.speed == 5);

    host_game_place(&game, hero, AT(0.1, 0, 4.2), 0);
    host_game_step(&game, 1);
    wish = host_game_wish(&game, hero);
    assert_true(wish.x == -9 && wish.height == -2 && wish.speed == 7.5F &&
                wish.flags == FRAY_WISH_SPRINT);
    host_game_play(&game, 20);
    assert_int_equal(host_game_wish(&game, hero).type, FRAY_WISH_NONE);
    assert_float_equal(host_game_get(&game, hero).position.x, -9, 0.25);
    host_game_close(&game);
}

TEST(a_walk_that_gets_nowhere_ends)
{
    host_game game;
    host_game_open(&game, "");
    game.wall_x = 2;
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 0));
    host_game_order(&game,
                    (fray_order){.type = FRAY_ORDER_WALK_TO, .actor = hero, .point = {9, 0}});
    host_game_play(&game, 25);
    assert_int_equal(host_game_wish(&game, hero).type, FRAY_WISH_GO);
    host_game_play(&game, 15);
    assert_int_equal(host_game_wish(&game, hero).type, FRAY_WISH_NONE);
    host_game_close(&game);
}

TEST(an_input_is_a_wish_for_one_tick)
{
    host_game game;
    host_game_open(&game, "");
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 2));
    host_game_order(
        &game,
        (fray_order){.type = FRAY_ORDER_INPUT, .actor = hero, .point = {0, -0.5}, .sequence = 1});
    host_game_play(&game, 3);
    assert_near(host_game_get(&game, hero).position.y, -0.25);
    assert_true(host_game_get(&game, hero).height == 2);
    host_game_close(&game);
}

TEST(a_chaser_wishes_for_its_target_until_it_is_stunned)
{
    host_game game;
    host_game_open(&game, "");
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 3));
    fray_entity wolf = host_game_spawn(&game, "wolf", AT(9, 0, 0));
    host_game_order(&game, (fray_order){.type = FRAY_ORDER_ATTACK, .actor = wolf, .target = hero});
    host_game_step(&game, 2);
    fray_wish wish = host_game_wish(&game, wolf);
    assert_true(wish.type == FRAY_WISH_GO && wish.target.id == hero.id && wish.height == 3);
    assert_true(wish.stop_distance > 0.9 && wish.stop_distance < 1);
    assert_near(wish.speed, 6);
    host_game_cast(&game, hero, "daze", wolf);
    host_game_step(&game, 1);
    wish = host_game_wish(&game, wolf);
    assert_true(wish.type == FRAY_WISH_NONE && wish.speed == 0);
    host_game_close(&game);
}

TEST(knock_backs_dashes_and_teleports_are_wishes_until_they_are_placed)
{
    static const struct {
        const char *ability;
        bool moves_caster;
        fray_wish_type type;
        double x, height;
    } cases[] = {
        {"bash", false, FRAY_WISH_SHOVE, 9, 4},
        {"charge", true, FRAY_WISH_SHOVE, 5.1, 0},
        {"blink", true, FRAY_WISH_TELEPORT, 5.1, 4},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        host_game game;
        host_game_open(&game, "");
        fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 0));
        fray_entity wolf = host_game_spawn(&game, "wolf", AT(6, 0, 4));
        fray_entity moved = cases[i].moves_caster ? hero : wolf;
        host_game_cast(&game, hero, cases[i].ability, wolf);
        host_game_step(&game, 3);
        fray_wish wish = host_game_wish(&game, moved);
        assert_int_equal(wish.type, cases[i].type);
        assert_near(wish.x, cases[i].x);
        assert_near(wish.height, cases[i].height);
        assert_true(host_game_get(&game, moved).position.x == (cases[i].moves_caster ? 0 : 6));

        host_game_place(&game, moved, AT(wish.x, wish.y, wish.height), 0);
        host_game_step(&game, 1);
        assert_true(host_game_wish(&game, moved).type < FRAY_WISH_SHOVE);
        assert_false(host_game_get(&game, moved).flags & FRAY_IS_MOVING);
        assert_int_equal(game.events[FRAY_EVENT_TELEPORT], 0);
        host_game_close(&game);
    }
}

TEST(a_teleport_survives_a_placement_in_the_same_tick)
{
    host_game game;
    host_game_open(&game, "");
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 0));
    host_game_order(
        &game,
        (fray_order){.type = FRAY_ORDER_TELEPORT, .actor = hero, .point = {-7, 0}, .height = 9});
    host_game_order(&game,
                    (fray_order){.type = FRAY_ORDER_PLACE, .actor = hero, .point = {0.5, 0}});
    host_game_play(&game, 1);
    assert_true(host_game_get(&game, hero).height == 9);
    host_game_close(&game);
}

static fray_status place_status;

static void place_in_a_step(void *context, fray_phase phase)
{
    (void)phase;
    place_status = fray_world_place(*(fray_world **)context, NULL, 0);
}

TEST(a_bad_batch_places_nobody)
{
    host_game game;
    host_game_open(&game, "");
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 0));
    const fray_placement bad[] = {
        {hero, .x = NAN},
        {hero, .y = -4096.5F},
        {hero, .height = INFINITY},
        {hero, .facing_x = NAN},
        {hero, .flags = FRAY_ORDER_APPEND},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        const fray_placement batch[] = {{hero, .x = 1}, bad[i]};
        assert_int_equal(fray_world_place(game.world, batch, 2), FRAY_ERROR_ARGUMENT);
    }
    assert_true(host_game_get(&game, hero).position.x == 0);
    fray_order far = {.type = FRAY_ORDER_PLACE, .actor = hero, .height = 5000};
    assert_int_equal(fray_world_submit(game.world, &far), FRAY_ERROR_ARGUMENT);

    const fray_placement with_stale[] = {{{hero.id + (UINT64_C(1) << 32)}, .x = 7},
                                         {hero, .y = -4096}};
    assert_int_equal(fray_world_place(game.world, with_stale, 2), FRAY_OK);
    assert_true(host_game_get(&game, hero).position.y == -4096);
    host_game_close(&game);
}

TEST(placing_needs_a_host_zone_that_is_between_steps)
{
    fray_content *content = host_game_load("movement = 'host'", FRAY_OK);
    fray_world *world = NULL;
    fray_host host = fray_host_defaults();
    host.context = &world;
    host.phase_done = place_in_a_step;
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(content);
    def.host = &host;
    assert_int_equal(fray_world_create(&def, &world), FRAY_OK);
    assert_int_equal(fray_world_step(world), FRAY_OK);
    assert_int_equal(place_status, FRAY_ERROR_BUSY);
    fray_world_destroy(world);

    def.zone = fray_defs_find(def.defs, FRAY_KIND_ZONE, "ground");
    assert_int_equal(fray_world_create(&def, &world), FRAY_OK);
    fray_spawn spawn = fray_spawn_defaults();
    fray_order place = {.type = FRAY_ORDER_PLACE};
    assert_int_equal(fray_world_spawn(world, &spawn, &place.actor), FRAY_OK);
    assert_int_equal(fray_world_place(world, NULL, 0), FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_world_submit(world, &place), FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_world_wishes(world, NULL, 0), 0);
    fray_world_destroy(world);
    fray_content_destroy(content);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_placement_is_movement_and_no_teleport),
        cmocka_unit_test(only_walking_during_a_cast_cancels_it),
        cmocka_unit_test(an_npc_that_runs_into_range_finishes_its_casts),
        cmocka_unit_test(a_sprint_drains_ep_until_it_is_exhausted),
        cmocka_unit_test(fray_moves_nobody_and_a_placement_keeps_the_goal),
        cmocka_unit_test(a_walk_that_gets_nowhere_ends),
        cmocka_unit_test(an_input_is_a_wish_for_one_tick),
        cmocka_unit_test(a_chaser_wishes_for_its_target_until_it_is_stunned),
        cmocka_unit_test(knock_backs_dashes_and_teleports_are_wishes_until_they_are_placed),
        cmocka_unit_test(a_teleport_survives_a_placement_in_the_same_tick),
        cmocka_unit_test(a_bad_batch_places_nobody),
        cmocka_unit_test(placing_needs_a_host_zone_that_is_between_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
