/* Saving, loading and reloading a host zone. */
#include "base/random.h"
#include "host_game.h"
#include "support/test.h"

#include <stdlib.h>

static const char crowded[] =
    "spawners = [\n"
    "  { mob = 'hunter', count = 8, region = [-9, -9, 9, 9, 0, 3] },\n"
    "  { mob = 'mage', count = 3, region = [-9, -9, 9, 9] },\n"
    "  { mob = 'wolf', region = [0, 0, 1, 1], patrol = [[-5, 0, 2], [2, 5, -2]] },\n"
    "]";

enum {
    CREATURES = 15
};

static void open_brawl(host_game *game)
{
    host_game_open(game, crowded);
    game->wall_x = 4;
    for (int i = 0; i < 3; i++) {
        host_game_spawn(game, "hero", AT(4 * i - 3, 0, i));
    }
}

static fray_entity random_creature(const host_game *game, fr_random *random)
{
    fray_entity entity = fray_world_next(game->world, (fray_entity){0});
    for (uint32_t skip = fr_random_below(random, CREATURES); skip > 0; skip--) {
        entity = fray_world_next(game->world, entity);
    }
    return entity;
}

/* Now and then it is at the very edge of what is allowed. */
static double random_coordinate(fr_random *random)
{
    double side = fr_random_below(random, 2) ? 1 : -1;
    return side * (fr_random_below(random, 60) ? fr_random_below(random, 100) / 10.0
                                               : FRAY_MAX_COORDINATE);
}

static void act_at_random(host_game *game, fr_random *random)
{
    static const char *const abilities[] = {"bolt", "nova",   "beam",  "fan",
                                            "bash", "charge", "blink", "daze"};
    static const fray_order_type types[] = {
        FRAY_ORDER_PLACE,    FRAY_ORDER_WALK_TO, FRAY_ORDER_ATTACK, FRAY_ORDER_ATTACK,
        FRAY_ORDER_TELEPORT, FRAY_ORDER_MOVE,    FRAY_ORDER_FLEE,   FRAY_ORDER_STOP};
    fray_order order = {.type = types[fr_random_below(random, 8)]};
    order.actor = random_creature(game, random);
    order.target = random_creature(game, random);
    order.point.x = random_coordinate(random);
    order.point.y = random_coordinate(random);
    order.height = (float)random_coordinate(random);
    order.flags = fr_random_below(random, 8) & (FRAY_ORDER_SPRINT | FRAY_ORDER_APPEND);
    host_game_order(game, order);
    fray_entity caster = random_creature(game, random);
    host_game_cast(game, caster, abilities[fr_random_below(random, 8)], order.target);
}

static void save_and_load(host_game *game)
{
    fray_buffer saved = {0};
    fray_host host;
    fray_world_def def = host_game_def(game, &host);
    assert_int_equal(fray_world_save(game->world, &saved), FRAY_OK);
    fray_world_destroy(game->world);
    assert_int_equal(fray_world_load(&def, saved.data, saved.size, &game->world), FRAY_OK);
    fray_buffer_free(&saved);
}

TEST(a_loaded_world_goes_on_the_same_and_asks_the_same)
{
    const char *seeds = getenv("FRAY_SEEDS");
    for (uint64_t seed = 0; seed < (seeds ? strtoull(seeds, NULL, 10) : 4); seed++) {
        host_game games[2];
        fr_random randoms[2] = {{seed}, {seed}};
        open_brawl(&games[0]);
        open_brawl(&games[1]);
        for (int tick = 0; tick < 400; tick++) {
            for (int i = 0; i < 2 && tick % 3 == 0; i++) {
                act_at_random(&games[i], &randoms[i]);
            }
            save_and_load(&games[1]);
            host_game_play(&games[0], 1);
            host_game_play(&games[1], 1);
            assert_int_equal(fray_world_hash(games[0].world), fray_world_hash(games[1].world));
        }
        assert_true(games[0].events[FRAY_EVENT_DAMAGE] > 0 && games[0].paths > 0);
        assert_int_equal(games[0].rays, games[1].rays);
        assert_int_equal(games[0].paths, games[1].paths);
        host_game_close(&games[0]);
        host_game_close(&games[1]);
    }
}

TEST(a_reload_may_change_the_kind_of_zone)
{
    host_game game;
    fr_random random = {7};
    open_brawl(&game);
    fray_content *flat = host_game_load("size = [12, 12]\nspawners = [{ mob = 'hunter', count = 8 "
                                        "}, { mob = 'mage', count = 3 }, { mob = 'wolf' }]",
                                        FRAY_OK);
    for (int round = 0; round < 3; round++) {
        for (int tick = 0; tick < 30; tick++) {
            act_at_random(&game, &random);
            host_game_play(&game, 1);
        }
        assert_int_equal(fray_world_reload(game.world, fray_content_defs(flat)), FRAY_OK);
        host_game_order(&game, (fray_order){.type = FRAY_ORDER_SET_TILE, .value = FRAY_TILE_WALL});
        host_game_step(&game, 20);
        fray_creature someone = host_game_get(&game, random_creature(&game, &random));
        assert_true(someone.height == 0 && someone.position.x >= 0 && someone.position.x <= 12);
        assert_int_equal(fray_world_reload(game.world, fray_content_defs(game.content)), FRAY_OK);
    }
    assert_true(fray_world_wishes(game.world, NULL, 0) >= CREATURES);
    host_game_close(&game);
    fray_content_destroy(flat);
}

TEST(a_character_keeps_its_height)
{
    host_game game;
    host_game_open(&game, "");
    fray_buffer saved = {0};
    assert_int_equal(
        fray_character_save(game.world, host_game_spawn(&game, "hero", AT(-7, -8, 9.5)), &saved),
        FRAY_OK);
    fray_spawn spawn = fray_spawn_defaults();
    spawn.character = saved.data;
    spawn.character_size = saved.size;
    fray_entity again;
    assert_int_equal(fray_world_spawn(game.world, &spawn, &again), FRAY_OK);
    assert_true(host_game_get(&game, again).position.y == -8 &&
                host_game_get(&game, again).height == 9.5);
    fray_buffer_free(&saved);
    host_game_close(&game);
}

static fray_condition *reach_condition;

static void ask_about_reach(void *context, fray_phase phase)
{
    const host_game *game = context;
    fray_entity pair[2] = {fray_world_next(game->world, (fray_entity){0})};
    pair[1] = fray_world_next(game->world, pair[0]);
    (void)phase;
    assert_true(fray_condition_holds(reach_condition,
                                     &(fray_situation){.world = game->world, .creatures = pair}));
}

TEST(the_hosts_own_questions_change_nothing)
{
    host_game games[2];
    for (int i = 0; i < 2; i++) {
        host_game_open(&games[i], "");
        fray_host host;
        fray_world_def def = host_game_def(&games[i], &host);
        host.phase_done = i == 1 ? ask_about_reach : NULL;
        fray_world_destroy(games[i].world);
        assert_int_equal(fray_world_create(&def, &games[i].world), FRAY_OK);
        host_game_spawn(&games[i], "hero", AT(0, 0, 2));
        host_game_spawn(&games[i], "wolf", AT(0.5, 0, 2));
    }
    fray_condition_def def = fray_condition_defaults();
    def.defs = fray_content_defs(games[1].content);
    def.text = "a.in_reach(b) and a.can_see(b) and a.height == 2";
    def.names = (const char *const[]){"a", "b"};
    def.name_count = 2;
    assert_int_equal(fray_condition_create(&def, &reach_condition, NULL), FRAY_OK);
    host_game_step(&games[0], 2);
    host_game_step(&games[1], 2);
    assert_true(games[1].rays > games[0].rays);
    assert_int_equal(fray_world_hash(games[0].world), fray_world_hash(games[1].world));
    fray_condition_destroy(reach_condition);
    host_game_close(&games[0]);
    host_game_close(&games[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_world_goes_on_the_same_and_asks_the_same),
        cmocka_unit_test(a_reload_may_change_the_kind_of_zone),
        cmocka_unit_test(a_character_keeps_its_height),
        cmocka_unit_test(the_hosts_own_questions_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
