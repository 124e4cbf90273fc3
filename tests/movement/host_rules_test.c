/* Height, and the host's answers, in the rules of a host zone. */
#include "host_game.h"
#include "support/test.h"

#include <string.h>

/* Casts at a wolf at `aim`. Returns how many of it and another at `other` are hurt. */
static int victims_of(const char *ability, fray_point_3d aim, fray_point_3d other)
{
    host_game game;
    host_game_open(&game, "");
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 0));
    fray_entity wolf = host_game_spawn(&game, "wolf", aim);
    host_game_spawn(&game, "wolf", other);
    host_game_cast(&game, hero, ability, strcmp(ability, "nova") == 0 ? hero : wolf);
    host_game_step(&game, 1);
    host_game_close(&game);
    return game.events[FRAY_EVENT_DAMAGE];
}

TEST(range_counts_height)
{
    const fray_point_3d away = {99, 99, 0};
    assert_int_equal(victims_of("dart", AT(6, 0, -7.9), away), 1);
    assert_int_equal(victims_of("dart", AT(6, 0, -8.1), away), 0);
    assert_int_equal(victims_of("strike", AT(0.95, 0, 0.6), away), 1);
    assert_int_equal(victims_of("strike", AT(0, 0, 1.6), away), 0);
}

TEST(a_mob_that_is_shoved_past_its_leash_does_not_evade)
{
    host_game game;
    host_game_open(&game, "[mob.dog]\nextends = 'wolf'\nleash_range = 2\n"
                          "[ability.hurl]\nrange = 9\n"
                          "effects = [{ type = 'knockback', distance = 20 }]\n"
                          "[mob.giant]\nfaction = 'players'\nhp = 9999\nabilities = ['hurl']\n"
                          "reaction_time = 99\n");
    fray_entity giant = host_game_spawn(&game, "giant", AT(0, 0, 0));
    fray_entity dog = host_game_spawn(&game, "dog", AT(1, 0, 0));
    host_game_cast(&game, giant, "hurl", dog);
    host_game_play(&game, 2);
    assert_true(host_game_get(&game, dog).position.x > 20);
    host_game_play(&game, 60);
    assert_int_equal(game.events[FRAY_EVENT_EVADE], 0);
    assert_true(game.events[FRAY_EVENT_DAMAGE] > 0);
    host_game_close(&game);
}

TEST(areas_count_height)
{
    assert_int_equal(victims_of("nova", AT(3, 0, 3.9), AT(3, 0, -4.1)), 1);
    assert_int_equal(victims_of("nova", AT(512, 0, 0), AT(0, -1024, 0)),
                     0); /* the index's period */
    for (int i = 0; i < 2; i++) {
        const char *shape = i ? "beam" : "fan";
        assert_int_equal(victims_of(shape, AT(8, 0, 0), AT(4, 0, 0.7)), 2);
        assert_int_equal(victims_of(shape, AT(8, 0, 0), AT(4, 0, 3)), 1);
        assert_int_equal(victims_of(shape, AT(6, 0, 6), AT(3, 0, 3)), 2);
        assert_int_equal(victims_of(shape, AT(6, 0, 6), AT(5, 0, 0)), 1);
        assert_int_equal(victims_of(shape, AT(0, 0, 8), AT(0, 0, 4)), 2);
    }
}

static bool is_noticed(fray_point_3d at, double wall_x)
{
    host_game game;
    host_game_open(&game, "");
    game.wall_x = wall_x;
    host_game_spawn(&game, "hunter", AT(-1, -1, 0));
    host_game_spawn(&game, "hero", at);
    host_game_step(&game, 30);
    host_game_close(&game);
    return game.events[FRAY_EVENT_AGGRO] > 0;
}

TEST(senses_count_height_and_ask_the_host)
{
    assert_true(is_noticed(AT(4, 1, 4), 50));
    assert_false(is_noticed(AT(4, 1, 7), 50));
    assert_false(is_noticed(AT(4, 1, 4), 2));
}

TEST(an_answer_does_not_outlast_a_move_behind_cover)
{
    host_game game;
    host_game_open(&game, "");
    game.wall_x = 5;
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 0));
    fray_entity wolf = host_game_spawn(&game, "wolf", AT(4.99, 0, 0));
    host_game_cast(&game, hero, "bolt", wolf);
    host_game_step(&game, 9);
    host_game_place(&game, wolf, AT(5.01, 0, 0), FRAY_ORDER_PUSHED);
    host_game_step(&game, 5);
    assert_int_equal(game.events[FRAY_EVENT_DAMAGE], 0);
    assert_int_equal(game.events[FRAY_EVENT_REFUSED], 1);
    host_game_close(&game);
}

TEST(the_host_is_asked_sparingly)
{
    enum {
        PACK = 5,
        SECONDS = 10
    };
    host_game game;
    host_game_open(&game, "");
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 0));
    for (int i = 0; i < PACK; i++) {
        host_game_spawn(&game, "hunter", AT(20, i, 0));
    }
    host_game_play(&game, 20);
    assert_int_equal(game.rays + game.paths, 0);

    host_game_place(&game, hero, AT(15, 2, 0), 0);
    host_game_play(&game, 50);
    game.rays = game.paths = game.events[FRAY_EVENT_DAMAGE] = 0;
    host_game_play(&game, 10 * SECONDS);
    assert_true(game.events[FRAY_EVENT_DAMAGE] >= PACK * SECONDS / 3);
    assert_in_range(game.rays, 1, 4 * PACK * SECONDS);
    assert_in_range(game.paths, 0, PACK * SECONDS / 2);
    host_game_close(&game);
}

TEST(a_home_counts_height)
{
    host_game game;
    host_game_open(&game, "spawners = [{ mob = 'wolf', region = [-9, -9, -5, -5, 6, 8] }]");
    fray_entity wolf = fray_world_next(game.world, (fray_entity){0});
    fray_entity hero = host_game_spawn(&game, "hero", AT(-7, -7, 0));
    fray_creature born = host_game_get(&game, wolf);
    assert_true(born.height == 6 && born.position.x >= -9 && born.position.x <= -5);
    host_game_place(&game, wolf, AT(-7, -7, 7.5), FRAY_ORDER_PUSHED);
    host_game_step(&game, 30);
    assert_int_equal(host_game_wish(&game, wolf).type, FRAY_WISH_NONE);
    host_game_place(&game, wolf, AT(-7, -7, 0), FRAY_ORDER_PUSHED);
    host_game_play(&game, 60);
    assert_true(host_game_get(&game, wolf).height >= 5);

    /* Lured straight down, it runs out of leash. */
    host_game_order(&game, (fray_order){.type = FRAY_ORDER_ATTACK, .actor = wolf, .target = hero});
    for (int tick = 0; tick < 200 && game.events[FRAY_EVENT_EVADE] == 0; tick++) {
        host_game_place(&game, hero, AT(-7, -7, -0.4 * tick), 0);
        host_game_play(&game, 1);
    }
    assert_int_equal(game.events[FRAY_EVENT_EVADE], 1);
    host_game_play(&game, 150);
    assert_true(host_game_get(&game, wolf).height >= 5);
    host_game_close(&game);
}

TEST(warps_and_respawns_have_heights)
{
    host_game game;
    host_game_open(&game, "start = [-3, -4, 12]\n"
                          "warps = [{ region = [2, -1, 3, 1, 5, 7], to = [-8, 0, 'sky', 20] }]");
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 0));
    host_game_place(&game, hero, AT(2.5, 0, 0), 0);
    host_game_play(&game, 1);
    assert_true(host_game_get(&game, hero).position.x == 2.5);
    host_game_place(&game, hero, AT(2.5, 0, 9), 0);
    host_game_play(&game, 1);
    assert_true(host_game_get(&game, hero).height == 20);

    host_game_order(&game, (fray_order){.type = FRAY_ORDER_DAMAGE, .target = hero, .amount = 1e6});
    for (int tick = 0; tick < 1000 && !host_game_event(&game, FRAY_EVENT_RESPAWN); tick++) {
        host_game_play(&game, 1);
    }
    assert_true(host_game_event(&game, FRAY_EVENT_RESPAWN)->height == 12);
    assert_true(host_game_get(&game, hero).height == 12 &&
                host_game_get(&game, hero).position.y == -4);
    host_game_close(&game);
}

TEST(npcs_sleep_and_wake_at_negative_positions)
{
    host_game game;
    host_game_open(&game, "");
    fray_entity hero = host_game_spawn(&game, "hero", AT(-3000, -3000, 0));
    fray_entity near = host_game_spawn(&game, "wolf", AT(-3010, -3000, 0));
    fray_entity far = host_game_spawn(&game, "wolf", AT(-2000, -3000, 0));
    host_game_step(&game, 30);
    assert_false(host_game_get(&game, near).flags & FRAY_IS_ASLEEP);
    assert_true(host_game_get(&game, far).flags & FRAY_IS_ASLEEP);
    host_game_place(&game, far, AT(-3005, -3000, 0), 0);
    host_game_step(&game, 1);
    assert_false(host_game_get(&game, far).flags & FRAY_IS_ASLEEP);
    fray_entity found[4];
    host_game_place(&game, hero, AT(-3000, -3000, 500), 0);
    assert_int_equal(fray_world_find_near(game.world, (fray_point){-3000, -3000}, 6, found, 4), 2);
    host_game_close(&game);
}

TEST(a_host_zone_has_no_terrain_and_no_prediction)
{
    host_game game;
    host_game_open(&game, "");
    fray_entity hero = host_game_spawn(&game, "hero", AT(0, 0, 0));
    fray_path path = fray_path_defaults();
    assert_null(fray_world_tiles(game.world));
    assert_int_equal(fray_world_tile(game.world, 1, 1), FRAY_TILE_OPEN);
    assert_int_equal(fray_world_find_path(game.world, &path), FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_world_submit(game.world, &(fray_order){.type = FRAY_ORDER_SET_TILE}),
                     FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_prediction_rules(game.world, NULL, 0), 0);
    assert_int_equal(fray_prediction_capture(game.world, hero, NULL, 0), 0);
    host_game_close(&game);
}

TEST(content_that_cannot_work_is_refused)
{
    static const char *const cases[][2] = {
        {"movement = 'host'\nsize = [9, 9]", "a host zone takes no `size`"},
        {"movement = 'host'\nwrap = true", "`wrap`"},
        {"movement = 'host'\nspawners = [{ mob = 'wolf' }]", "needs a `region`"},
        {"movement = 'host'\nstart = [1, 2, 3, 4]", "[x, y, height]"},
        {"movement = 'host'\nspawners = [{ mob = 'wolf', region = [0, 0, 1, 1, 3, 2] }]",
         "`height_min` is above"},
        {"size = [9, 9]\nstart = [1, 2, 3]", "needs `movement = \"host\"`"},
        {"size = [9, 9]\nspawners = [{ mob = 'wolf', patrol = [[1, 2, 3]] }]", "gives a height"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fray_content *content = host_game_load(cases[i][0], FRAY_ERROR_CONTENT);
        assert_int_equal(fray_content_diagnostic_count(content, FRAY_SEVERITY_ERROR), 1);
        assert_non_null(strstr(fray_content_diagnostic(content, 0)->message, cases[i][1]));
        fray_content_destroy(content);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(range_counts_height),
        cmocka_unit_test(a_mob_that_is_shoved_past_its_leash_does_not_evade),
        cmocka_unit_test(areas_count_height),
        cmocka_unit_test(senses_count_height_and_ask_the_host),
        cmocka_unit_test(an_answer_does_not_outlast_a_move_behind_cover),
        cmocka_unit_test(the_host_is_asked_sparingly),
        cmocka_unit_test(a_home_counts_height),
        cmocka_unit_test(warps_and_respawns_have_heights),
        cmocka_unit_test(npcs_sleep_and_wake_at_negative_positions),
        cmocka_unit_test(a_host_zone_has_no_terrain_and_no_prediction),
        cmocka_unit_test(content_that_cannot_work_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
