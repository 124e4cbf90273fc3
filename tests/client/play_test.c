/* A client's copy of the world, compared with the real server's. */
#include "client/game.h"

#include "fray/fray.h"
#include "memory/heap.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

static struct game *start(bool predicts)
{
    fray_client_def def = fray_client_defaults();
    def.predicts = predicts;
    game_start_server();
    return game_play_guest(def, "Ana");
}

static void finish(struct game *game)
{
    game_close(game);
    game_stop_server();
}

static fray_def ability(const struct game *game, const char *id)
{
    return fray_client_find(game->client, FRAY_KIND_ABILITY, id);
}

static fray_creature seen(const struct game *game, fray_entity entity)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    assert_int_equal(fray_client_creature(game->client, entity, &creature), FRAY_OK);
    return creature;
}

static fray_creature on_server(const struct game *game, fray_entity entity)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    assert_int_equal(fray_creature_get(game_server_world(game), entity, &creature), FRAY_OK);
    return creature;
}

static fray_prediction prediction_of(const struct game *game)
{
    fray_prediction prediction = FRAY_INIT(fray_prediction);
    assert_int_equal(fray_predictor_get(game_info(game).predictor, &prediction), FRAY_OK);
    return prediction;
}

/* Once everything has stood still for a while. */
static void assert_matches_server(const struct game *game)
{
    const fray_world *world = game_server_world(game);
    fray_look looks[16];
    size_t count = fray_client_looks(game->client, looks, COUNT_OF(looks));
    assert_in_range(count, 1, COUNT_OF(looks));
    for (const fray_look *look = looks; look < looks + count; look++) {
        fray_creature ours = seen(game, look->entity);
        fray_creature real = on_server(game, look->entity);
        assert_string_equal(ours.name, real.name);
        assert_string_equal(ours.faction, real.faction);
        assert_true(ours.kind == real.kind && ours.def == real.def && ours.size == real.size);
        assert_true(fray_world_distance(world, ours.position, real.position) < 0.02);
        assert_true(fray_world_distance(world, (fray_point){look->x, look->y}, real.position) <
                    0.02);
        assert_true(ours.facing.x * real.facing.x + ours.facing.y * real.facing.y > 0.97);
        assert_true(ours.hp == ceil(real.hp) && look->hp == ours.hp && ours.hp_max == real.hp_max);
        assert_true(ours.emotion == real.emotion && ours.behavior == real.behavior);
        assert_true(ours.combat == real.combat && ours.posture == real.posture);
        assert_true(ours.target.id == real.target.id && ours.owner.id == real.owner.id);
        assert_int_equal(ours.flags, real.flags & ~(uint32_t)(FRAY_IS_MOVING | FRAY_IS_ASLEEP));
        assert_int_equal(fray_client_auras(game->client, look->entity, NULL, 0),
                         fray_creature_auras(world, look->entity, NULL, 0));
        assert_int_equal(fray_client_is_hostile(game->client, look->entity),
                         fray_creature_is_hostile(world, game_info(game).self, look->entity));
    }
    fray_client_info info = game_info(game);
    assert_memory_equal(info.tiles, fray_world_tiles(world), (size_t)(info.width * info.height));
}

TEST(a_key_shows_at_once_and_a_walk_needs_no_correction)
{
    struct game *game = start(true);
    machine_run(1);
    assert_matches_server(game);
    fray_client_steer(game->client, (fray_point){1e300, 0}, true);
    machine_run(3 * GAME_FRAME);
    assert_true(game_self(game).position.x > 10.5);
    assert_true(on_server(game, game_info(game).self).position.x == 10.5);
    machine_run(2);
    assert_true(game_self(game).flags & FRAY_IS_SPRINTING && game_self(game).ep < 70);

    fray_client_steer(game->client, (fray_point){0, 0}, false);
    game_order(game, (fray_order){FRAY_ORDER_WALK_TO, .point = {148, 12}});
    RUN_UNTIL(!prediction_of(game).is_walking)
    machine_run(1);
    assert_near(game_self(game).position.x, 148, 0.1);
    assert_true(game_find(game, "hermit").id != 0 && game_find(game, "rat").id == 0);
    assert_int_equal(game->event_counts[FRAY_EVENT_DESPAWN], 3);
    assert_matches_server(game);
    assert_int_equal(prediction_of(game).correction_count, 0);
    finish(game);
}

static void check_fight(struct game *game)
{
    fray_entity rat = game_find(game, "rat");
    double wait = 0;
    game_order(game, (fray_order){FRAY_ORDER_CAST, .def = ability(game, "ward")});
    RUN_UNTIL(game->event_counts[FRAY_EVENT_AURA] > 0)
    fray_aura_state aura;
    assert_int_equal(fray_client_auras(game->client, game_info(game).self, &aura, 1), 1);
    assert_int_equal(aura.aura, fray_client_find(game->client, FRAY_KIND_AURA, "warded"));
    machine_run(2);
    fray_client_auras(game->client, game_info(game).self, &aura, 1);
    assert_near(aura.remaining, 598, 0.2);
    assert_true(game_self(game).mp == game_self(game).mp_max - 20);
    assert_int_equal(fray_client_check(game->client, ability(game, "ward"), &wait),
                     FRAY_REFUSAL_COOLDOWN);
    assert_near(wait, 598, 0.6);
    assert_int_equal(fray_client_check(game->client, ability(game, "jab"), NULL),
                     FRAY_REFUSAL_NONE);
    assert_int_equal(fray_client_check(game->client, ability(game, "sip"), NULL),
                     FRAY_REFUSAL_UNKNOWN);
    game_order(game, (fray_order){FRAY_ORDER_CAST, .id = 77, .def = ability(game, "ward")});
    RUN_UNTIL(game->last_events[FRAY_EVENT_REFUSED].order == 77)
    assert_int_equal(game->last_events[FRAY_EVENT_REFUSED].value, FRAY_REFUSAL_COOLDOWN);

    game_order(game, (fray_order){FRAY_ORDER_ATTACK, .target = rat});
    RUN_UNTIL(game_self(game).combat == FRAY_COMBAT_IN)
    RUN_UNTIL(seen(game, rat).combat == FRAY_COMBAT_DEAD)
    assert_int_equal(game->last_events[FRAY_EVENT_DEATH].target.id, rat.id);
    assert_int_equal(game->last_events[FRAY_EVENT_DEATH].source.id, game_info(game).self.id);
    uint32_t revision = game_self(game).sheet_revision;
    game_order(game, (fray_order){FRAY_ORDER_LOOT, .target = rat});
    RUN_UNTIL(game->event_counts[FRAY_EVENT_ITEM] > 0)
    const fray_message *inventory = fray_client_message(game->client, "inventory");
    assert_string_equal(fray_message_text(fray_message_child(inventory, "items", 3), "id", 0),
                        "tail");
    assert_true(game_self(game).sheet_revision > revision);
    machine_run(30);
    assert_matches_server(game);
    finish(game);
}

TEST(it_casts_fights_and_loots)
{
    check_fight(start(true));
}

TEST(and_does_so_without_predicting)
{
    struct game *game = start(false);
    assert_null(game_info(game).predictor);
    game_order(game, (fray_order){FRAY_ORDER_WALK_TO, .point = {12, 12}});
    machine_run(2);
    assert_near(game_self(game).position.y, 12, 0.1);
    check_fight(game);
}

/* Returns the longest move of its picture between two frames, over a run at 5 tiles a second. */
static double watch_a_runner(struct game *watcher)
{
    struct game *runner = game_play_guest(fray_client_defaults(), "Bo");
    fray_client_steer(runner->client, (fray_point){1, 0}, false);
    machine_run(1.5);
    fray_entity bo = game_find(watcher, "Bo");
    double start = seen(watcher, bo).position.x;
    double longest = 0;
    for (int frame = 0; frame < 120; frame++) {
        double before = seen(watcher, bo).position.x;
        machine_run(GAME_FRAME);
        longest = fmax(longest, seen(watcher, bo).position.x - before);
    }
    assert_near(seen(watcher, bo).position.x - start, 10, 1);
    game_close(runner);
    return longest;
}

TEST(others_glide_but_a_teleport_jumps)
{
    struct game *game = start(true);
    assert_true(watch_a_runner(game) < 0.2); /* a tick's move is 0.5 */
    fray_entity dummy = game_find(game, "dummy");
    fray_order leap = {FRAY_ORDER_TELEPORT, .actor = dummy, .point = {20.5, 15.5}};
    assert_int_equal(fray_world_submit(game_server_world(game), &leap), FRAY_OK);
    RUN_UNTIL(game->event_counts[FRAY_EVENT_TELEPORT] > 0)
    assert_near(seen(game, dummy).position.x, 20.5, 0.2);
    finish(game);
}

TEST(with_another_simulation_version_it_plays_on_unpredicted)
{
    game_start_server();
    struct game *game = game_open(fray_client_defaults());
    fray_join join = fray_join_defaults();
    game->sees_other_version = true;
    assert_int_equal(fray_client_join(game->client, &join), FRAY_OK);
    game_await(game, FRAY_CLIENT_PLAYING);
    assert_null(game_info(game).predictor);
    assert_true(watch_a_runner(game) < 0.2);
    check_fight(game);
}

TEST(a_warp_brings_a_new_zone_and_the_keys_stay_held)
{
    struct game *game = start(true);
    fray_client_steer(game->client, (fray_point){0, -1}, false);
    RUN_UNTIL(game_info(game).width == 8)
    assert_int_equal(game->event_counts[FRAY_EVENT_DESPAWN], 4);
    machine_run(2);
    assert_string_equal(fray_message_text(fray_client_message(game->client, "zone"), "name", 0),
                        "The Cave");
    assert_int_equal(game_info(game).creature_count, 1);
    assert_true(game_self(game).position.y < 1.5);
    assert_matches_server(game);
    finish(game);
}

TEST(a_reload_brings_new_definitions)
{
    struct game *game = start(true);
    game_reload_with("[ability.aaa]\ntarget = 'self'\ncooldown = 7\n");
    RUN_UNTIL(ability(game, "aaa") != 0)
    const fray_message *added =
        fray_client_definition(game->client, FRAY_KIND_ABILITY, ability(game, "aaa"));
    assert_true(fray_message_number(added, "cooldown", 0) == 7);
    machine_run(0.5);
    assert_int_equal(game->connections, 1);
    check_fight(game);
}

TEST(a_door_stops_the_prediction_too)
{
    struct game *game = start(true);
    fray_order door = {.type = FRAY_ORDER_SET_TILE, .point = {10, 11}, .value = FRAY_TILE_WALL};
    assert_int_equal(fray_world_submit(game_server_world(game), &door), FRAY_OK);
    RUN_UNTIL(game->event_counts[FRAY_EVENT_TILE] > 0)
    assert_true(game->last_events[FRAY_EVENT_TILE].point.y == 11);
    fray_client_steer(game->client, (fray_point){0, 1}, false);
    machine_run(2);
    assert_matches_server(game);
    assert_true(game_self(game).position.y < 11);
    assert_int_equal(prediction_of(game).correction_count, 0);
    finish(game);
}

TEST(a_dialogue_is_read_by_name_and_answered)
{
    struct game *game = start(true);
    game_order(game, (fray_order){FRAY_ORDER_TALK, .target = game_find(game, "trader")});
    RUN_UNTIL(fray_message_integer(fray_client_message(game->client, "dialogue"), "npc", 0))
    const fray_message *dialogue = fray_client_message(game->client, "dialogue");
    assert_string_equal(fray_message_text(dialogue, "choices", 1), "Teach me.");
    game_order(game, (fray_order){FRAY_ORDER_REPLY, .value = 2,
                                  .amount = fray_message_number(dialogue, "turn", 0)});
    RUN_UNTIL(fray_client_check(game->client, ability(game, "sip"), NULL) == FRAY_REFUSAL_NONE)
    finish(game);
}

TEST(what_would_make_the_server_hang_up_is_refused)
{
    const fray_order wrong[] = {{0},
                                {.type = FRAY_ORDER_INPUT},
                                {.type = 99},
                                {.type = FRAY_ORDER_GIVE},
                                {FRAY_ORDER_WALK_TO, .point = {NAN, 0}},
                                {FRAY_ORDER_REPLY, .amount = NAN}};
    struct game *game = start(false);
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_int_equal(fray_client_order(game->client, &wrong[i]), FRAY_ERROR_ARGUMENT);
    }
    assert_int_equal(fray_client_steer(game->client, (fray_point){INFINITY, 0}, false),
                     FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_client_steer(game->client, (fray_point){1e308, -1e308}, false), FRAY_OK);
    for (int i = 0; i <= 2 * FRAY_MAX_INPUT_ORDERS; i++) {
        assert_int_equal(
            fray_client_order(game->client, &(fray_order){FRAY_ORDER_CAST, .def = 999}),
            i < 2 * FRAY_MAX_INPUT_ORDERS ? FRAY_OK : FRAY_ERROR_LIMIT);
    }
    machine_run(1);
    assert_int_equal(game->event_counts[FRAY_EVENT_REFUSED], 2 * FRAY_MAX_INPUT_ORDERS);
    assert_true(game_self(game).position.x > 12);
    assert_int_equal(game->connections, 1);
    finish(game);
}

static const char raging[] =
    "[resource.rage]\nstart = 60\n"
    "[class.brute]\nresources = ['rage']\nattributes = { might = 4 }\nabilities = ['whirl']\n"
    "[ability.whirl]\ntarget = 'self'\ncost = { rage = '5 * might' }\ncharges = 2\ncooldown = 90\n"
    "area = { radius = 1, duration = 9, follows = true }\n"
    "effects = [{ type = 'damage', amount = 'roll(1, might)' }]\n";

static void check_new_rules(bool predicts)
{
    fray_client_def def = fray_client_defaults();
    def.predicts = predicts;
    game_start_server();
    game_reload_with(raging);
    machine_run(1);
    struct game *game = game_open(def);
    fray_join join = fray_join_defaults();
    join.class_id = "brute";
    assert_int_equal(fray_client_join(game->client, &join), FRAY_OK);
    game_await(game, FRAY_CLIENT_PLAYING);
    fray_def whirl = ability(game, "whirl");
    assert_int_equal(fray_client_charges(game->client, whirl), 2);

    fray_lasting_area area;
    game_order(game, (fray_order){.type = FRAY_ORDER_CAST, .def = whirl});
    RUN_UNTIL(fray_client_areas(game->client, &area, 1) == 1);
    fray_client_steer(game->client, (fray_point){0, -0.2}, false);
    machine_run(1);
    fray_client_areas(game->client, &area, 1);
    assert_near(area.point.y, game_self(game).position.y, 0.001);
    assert_near(area.remaining, 8, 0.3);
    assert_int_equal(fray_client_charges(game->client, whirl), 1);

    fray_pool_state pools[8];
    assert_int_equal(fray_client_pools(game->client, game_info(game).self, pools, 8), 4);
    assert_int_equal(pools[3].pool,
                     FRAY_POOL_EP + fray_client_find(game->client, FRAY_KIND_RESOURCE, "rage"));
    assert_true(pools[3].value == 40 && pools[3].max == 100);

    const fray_message *info = fray_client_definition(game->client, FRAY_KIND_ABILITY, whirl);
    const fray_message *amount =
        fray_message_child(fray_message_child(info, "effects", 0), "formulas", 0);
    double low = 0;
    double high = 0;
    assert_true(fray_client_formula_range(
        game->client, (uint32_t)fray_message_integer(amount, "number", 0), &low, &high));
    assert_true(low == 1 && high == 4);
    finish(game);
}

TEST(resources_charges_areas_and_formulas_can_be_read)
{
    check_new_rules(true);
    check_new_rules(false);
}

static void check_key_and_door(bool predicts)
{
    fray_client_def def = fray_client_defaults();
    def.predicts = predicts;
    machine_open((machine_setup){.seed = 1});
    machine.options.world = FRAY_SOURCE_DIR "/tests/support/market";
    machine_start_server();
    struct game *game = game_play_guest(def, "Ana");
    fray_def key = fray_client_find(game->client, FRAY_KIND_ITEM, "key");
    assert_int_equal(fray_client_find(game->client, FRAY_KIND_QUEST, "pelts"), 1);
    assert_int_equal(
        fray_message_integer(fray_client_message(game->client, "progress"), "level", 0), 1);
    game_order(game, (fray_order){FRAY_ORDER_BUY, .target = game_find(game, "smith"), .def = key,
                                  .value = 1});
    RUN_UNTIL(fray_message_count(fray_client_message(game->client, "inventory"), "items") == 4)

    const fray_order unknown = {FRAY_ORDER_OPEN_DOOR, .name = "hatch"};
    assert_int_equal(fray_client_order(game->client, &unknown), FRAY_ERROR_ARGUMENT);
    game_order(game, (fray_order){FRAY_ORDER_OPEN_DOOR, .name = "Gate"});
    RUN_UNTIL(game->event_counts[FRAY_EVENT_DOOR] == 1)
    assert_int_equal(
        fray_message_integer(fray_client_message(game->client, "open_doors"), "doors", 0), 1);
    finish(game);
}

TEST(it_buys_a_key_and_opens_a_door_by_name)
{
    check_key_and_door(true);
    check_key_and_door(false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_shows_at_once_and_a_walk_needs_no_correction),
        cmocka_unit_test(it_casts_fights_and_loots),
        cmocka_unit_test(and_does_so_without_predicting),
        cmocka_unit_test(others_glide_but_a_teleport_jumps),
        cmocka_unit_test(with_another_simulation_version_it_plays_on_unpredicted),
        cmocka_unit_test(a_warp_brings_a_new_zone_and_the_keys_stay_held),
        cmocka_unit_test(a_reload_brings_new_definitions),
        cmocka_unit_test(a_door_stops_the_prediction_too),
        cmocka_unit_test(a_dialogue_is_read_by_name_and_answered),
        cmocka_unit_test(what_would_make_the_server_hang_up_is_refused),
        cmocka_unit_test(resources_charges_areas_and_formulas_can_be_read),
        cmocka_unit_test(it_buys_a_key_and_opens_a_door_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
