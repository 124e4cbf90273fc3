/* Snapshots, judged by decoding them: a client must end up knowing its view, and only that. */
#include "support/test.h"

#include "fray/content.h"
#include "fray/fray.h"
#include "memory/heap.h"
#include "net/decoder.h"
#include "net/lists.h"
#include "net/wire.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    CLIENTS = 6
};

static const double view_distance = 10;

static const char rules[] =
    "[ability.hex]\nrange = 6\ncast_time = 0.5\n"
    "effects = [{ type = 'damage', amount = 9 }, { type = 'aura', aura = 'frail' }]\n"
    "[aura.frail]\nduration = 1.5\neffects = [{ type = 'stat', stat = 'hp_max', add = -5 }]\n"
    "[mob.red]\nhp = 30\nfaction = 'red'\ntemper = 'aggressive'\nabilities = ['hex']\n"
    "[mob.blue]\nhp = 30\nfaction = 'blue'\nbehavior = 'wander'\nabilities = ['strike']\n"
    "[ability.ward]\ntarget = 'self'\ncooldown = 1.3\neffects = [{ type = 'heal', amount = 1 }]\n"
    "[ability.dash]\nextends = 'ward'\ncooldown = 2\ncharges = 3\n"
    "[class.hero]\nabilities = ['ward', 'dash']\n"
    "[world]\nsleep_distance = 8\ncorpse_time = 1\nmob_respawn = 1\n"
    "[zone.test]\n";

typedef struct fixture {
    fray_content *content;
    fray_world *world;
    struct scene scene;
    fray_entity viewers[CLIENTS]; /* if there are any, only what is around them is read */
    size_t viewer_count;
} fixture;

static fixture open_fixture(const char *zone)
{
    buffer text = {0};
    buffer_print(&text, "%s%s\n", rules, zone);
    const fray_file file = {"world.toml", buffer_text(&text), text.size};
    fray_source source = fray_source_defaults();
    source.files = &file;
    source.file_count = 1;
    fixture test = {0};
    fray_content_load(&source, &test.content);
    fray_content_print(test.content, stderr);
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(test.content);
    assert_int_equal(fray_world_create(&def, &test.world), FRAY_OK);
    buffer_free(&text);
    return test;
}

static void close_fixture(fixture *test)
{
    scene_free(&test->scene);
    fray_world_destroy(test->world);
    fray_content_destroy(test->content);
}

static fray_entity add_player(fixture *test, double x, double y)
{
    fray_spawn spawn = fray_spawn_defaults();
    fray_entity entity = {0};
    spawn.is_player = true;
    spawn.kind = FRAY_KIND_CLASS;
    spawn.def = 1;
    spawn.at = &(fray_point){x, y};
    assert_int_equal(fray_world_spawn(test->world, &spawn, &entity), FRAY_OK);
    return entity;
}

static void give(fixture *test, fray_order order)
{
    assert_int_equal(fray_world_submit(test->world, &order), FRAY_OK);
}

static void hurt(fixture *test, fray_entity source, fray_entity target, double amount)
{
    give(test, (fray_order){
                   .type = FRAY_ORDER_DAMAGE, .actor = source, .target = target, .amount = amount});
}

static void step(fixture *test)
{
    assert_int_equal(fray_world_step(test->world), FRAY_OK);
    if (test->viewer_count == 0) {
        scene_read(&test->scene, test->world);
    } else {
        scene_read_around(&test->scene, test->world, test->viewers, test->viewer_count,
                          view_outer_distance(view_distance));
    }
}

static void assert_matches_world(const fray_world *world, const decoded_creature *shown)
{
    fray_entity entity = {shown->entity};
    fray_creature truth = creature_of(world, entity);
    assert_true(fray_creature_exists(world, entity));
    assert_true(fabs(shown->x / 64.0 - truth.position.x) <= 1 / 64.0);
    assert_true(fabs(shown->y / 64.0 - truth.position.y) <= 1 / 64.0);
    assert_true(cos(shown->facing - atan2(truth.facing.y, truth.facing.x)) > 0.9);
    assert_int_equal(shown->hp, ceilf((float)truth.hp));
    assert_int_equal(shown->hp_max, ceilf((float)truth.hp_max));
    assert_int_equal(shown->behavior, truth.behavior);
    assert_int_equal(shown->combat, truth.combat);
    assert_int_equal(shown->target, truth.target.id);
    assert_int_equal(shown->flags, truth.flags & SCENE_SHOWN_FLAGS);
    assert_int_equal(shown->casting, truth.casting);
    assert_int_equal(shown->aura_count, fray_creature_auras(world, entity, NULL, 0));
}

static void assert_knows_its_view(const fray_world *world, decoder *client)
{
    fray_point here = creature_of(world, client->stream.view.owner).position;
    for (size_t i = 0; i < DECODER_SLOTS; i++) {
        if (client->slots[i].entity != 0) {
            assert_matches_world(world, &client->slots[i]);
        }
    }
    for (fray_entity other = fray_world_next(world, (fray_entity){0}); other.id != 0;
         other = fray_world_next(world, other)) {
        double distance = fray_world_distance(world, here, creature_of(world, other).position);
        bool is_shown = decoder_find(client, other.id) != NULL;
        assert_true(is_shown ? distance < view_distance + 2.05 : distance > view_distance - 0.05);
    }
}

/* Now and then one of them jumps, and leaves all that it saw behind. */
static void stir(fixture *test, int tick)
{
    fray_entity actor = test->viewers[tick % CLIENTS];
    grid_bounds bounds = test->scene.bounds;
    fray_point way = {sin(tick * 0.05), cos(tick * 0.23)};
    give(test, (fray_order){.type = FRAY_ORDER_MOVE, .actor = actor, .point = way});
    if (tick % 23 == 22) {
        fray_point to = {fabs(way.x) * (bounds.width - 64) / 64,
                         fabs(way.y) * (bounds.height - 64) / 64};
        give(test, (fray_order){.type = FRAY_ORDER_TELEPORT, .actor = actor, .point = to});
    }
}

/* Some receive only every second or third tick, as slow clients would, and one stalls for long. */
static bool receives(int client, int tick)
{
    return client == CLIENTS - 1 ? tick % 30 < 12 : tick % (client / 2 + 1) == 0;
}

/* Returns how many creatures the last scene left out. */
static size_t check_battle(const char *zone)
{
    fixture test = open_fixture(zone);
    decoder *clients[CLIENTS];
    size_t departures = 0;
    size_t repeats = 0;
    for (int i = 0; i < CLIENTS; i++) {
        test.viewers[test.viewer_count++] = add_player(&test, 1 + 3 * i, 1 + 2 * i);
        clients[i] = decoder_create(test.viewers[i], view_distance);
        clients[i]->stream.reads_repeated_moves = i % 2 == 1;
    }
    for (int tick = 0; tick < 300; tick++) {
        stir(&test, tick);
        step(&test);
        if (tick % 97 == 0) {
            snapshot_reset(&clients[1]->stream);
        }
        for (int i = 0; i < CLIENTS; i++) {
            if (!receives(i, tick)) {
                decoder_skip(clients[i], &test.scene);
                continue;
            }
            decoder_receive(clients[i], &test.scene);
            assert_knows_its_view(test.world, clients[i]);
            departures += clients[i]->last->n_left_slots;
            repeats += clients[i]->last->repeated_moves.len;
        }
    }
    assert_true(departures > 50 && (repeats > 50 || strstr(zone, "'tile'") != NULL));
    size_t left_out = fray_world_population(test.world) - test.scene.grid.count;
    for (int i = 0; i < CLIENTS; i++) {
        decoder_destroy(clients[i]);
    }
    close_fixture(&test);
    return left_out;
}

#define ARMIES "\nspawners = [{ mob = 'red', count = 30 }, { mob = 'blue', count = 40 }]"

TEST(clients_match_a_battle_at_any_rate_of_snapshots)
{
    check_battle("size = [50, 37]" ARMIES);
    check_battle("size = [50, 37]\nwrap = true" ARMIES);
    check_battle("size = [19, 17]\nwrap = true" ARMIES);
    check_battle("size = [41, 30]\nwrap = true\nmovement = 'tile'" ARMIES);
}

#define HOSTS "\nspawners = [{ mob = 'red', count = 500 }, { mob = 'blue', count = 700 }]"

TEST(creatures_far_from_every_client_are_not_read)
{
    assert_true(check_battle("size = [150, 140]" HOSTS) > 500);
    assert_true(check_battle("size = [145, 133]\nwrap = true" HOSTS) > 500);
}

static void check_replacement(int skipped_ticks)
{
    fixture test = open_fixture("size = [100, 10]");
    decoder *client = decoder_create(add_player(&test, 5, 5), view_distance);
    fray_entity first = add_player(&test, 6, 5);
    fray_entity jumper = add_player(&test, 1, 1);
    step(&test);
    decoder_receive(client, &test.scene);

    give(&test, (fray_order){.type = FRAY_ORDER_DESPAWN, .actor = first});
    assert_int_equal(fray_world_step(test.world), FRAY_OK);
    fray_entity second = add_player(&test, 7, 5);
    assert_int_equal(fray_entity_index(second), fray_entity_index(first));
    give(&test, (fray_order){.type = FRAY_ORDER_TELEPORT, .actor = jumper, .point = {9, 8}});
    for (int i = 0; i < skipped_ticks; i++) {
        step(&test);
        decoder_skip(client, &test.scene);
    }
    step(&test);
    decoder_receive(client, &test.scene);
    assert_null(decoder_find(client, first.id));
    assert_int_equal(decoder_find(client, jumper.id)->x, 9 * 64);
    assert_knows_its_view(test.world, client);
    decoder_destroy(client);
    close_fixture(&test);
}

TEST(a_long_move_and_a_reused_index_are_decoded)
{
    check_replacement(0);
    check_replacement(1);
    check_replacement(3);
}

TEST(a_client_gets_its_exact_state_once_in_the_form_that_it_asked_for)
{
    fixture test = open_fixture("size = [10, 10]");
    fray_entity me = add_player(&test, 5.25, 5);
    decoder *plain = decoder_create(me, view_distance);
    decoder *predicting = decoder_create(me, view_distance);
    predicting->stream.own.predicts = true;
    step(&test);
    decoder_receive(plain, &test.scene);
    decoder_receive(predicting, &test.scene);
    assert_true(plain->last->own->x == 5.25 && plain->last->prediction.len == 0);
    assert_true(predicting->last->own->x == 0 && predicting->last->prediction.len > 0);
    assert_true(predicting->last->own->hp == 100);
    decoder_destroy(plain);
    decoder_destroy(predicting);
    close_fixture(&test);
}

TEST(a_moving_creature_costs_under_four_bytes_and_a_still_one_nothing)
{
    fixture test = open_fixture("size = [200, 200]");
    fray_entity crowd[100];
    for (int i = 0; i < 100; i++) {
        crowd[i] = add_player(&test, 50 + i % 10 * 0.6, 50 + floor(i / 10.0) * 0.6);
    }
    decoder *client = decoder_create(crowd[0], view_distance);
    step(&test);
    decoder_receive(client, &test.scene);
    assert_int_equal(client->last->n_entered, 100);
    step(&test);
    decoder_receive(client, &test.scene);
    assert_true(client->bytes.size <= 8);

    for (int i = 0; i < 100; i++) {
        give(&test, (fray_order){.type = FRAY_ORDER_MOVE, .actor = crowd[i], .point = {1, -1}});
    }
    step(&test);
    decoder_receive(client, &test.scene);
    step(&test);
    decoder_receive(client, &test.scene);
    assert_int_equal(client->last->n_moved_x, 100);
    assert_true(client->bytes.size <= 400);
    decoder_destroy(client);
    close_fixture(&test);
}

TEST(a_move_that_repeats_costs_half_a_byte_for_those_who_ask)
{
    fixture test = open_fixture("size = [200, 200]");
    fray_entity last = {0};
    for (int i = 0; i < 100; i++) {
        last = add_player(&test, 50 + i % 10 * 0.6, 50 + floor(i / 10.0) * 0.6);
        give(&test, (fray_order){.type = FRAY_ORDER_MOVE, .actor = last, .point = {3, -1}});
    }
    decoder *client = decoder_create(last, view_distance);
    client->stream.reads_repeated_moves = true;
    for (int tick = 0; tick < 20; tick++) {
        step(&test);
        decoder_receive(client, &test.scene);
        assert_knows_its_view(test.world, client);
        assert_int_equal(client->last->repeated_moves.len, tick < 2 ? 0 : 50);
        assert_int_equal(client->last->n_moved_x, tick == 1 ? 100 : 0);
    }
    decoder_destroy(client);
    close_fixture(&test);
}

TEST(charges_follow_a_cooldown_that_is_a_formula)
{
    fixture test =
        open_fixture("size = [10, 10]\n[class.monk]\nabilities = ['ward', 'leap']\n"
                     "[ability.leap]\nextends = 'dash'\ncooldown = '1 + 99 * (time > 3)'");
    fray_spawn spawn = fray_spawn_defaults();
    fray_entity me = {0};
    spawn.is_player = true;
    spawn.kind = FRAY_KIND_CLASS;
    spawn.def = fray_defs_find(fray_world_defs(test.world), FRAY_KIND_CLASS, "monk");
    assert_int_equal(fray_world_spawn(test.world, &spawn, &me), FRAY_OK);
    decoder *client = decoder_create(me, view_distance);
    fray_ability_state known[2];
    fray_creature_abilities(test.world, me, known, 2);
    give(&test, (fray_order){.type = FRAY_ORDER_CAST, .actor = me, .def = known[1].ability});
    for (int tick = 0; tick < 50; tick++) {
        step(&test);
        decoder_receive(client, &test.scene);
        fray_creature_abilities(test.world, me, known, 2);
        assert_int_equal(client->charges[1], known[1].charges);
    }
    decoder_destroy(client);
    close_fixture(&test);
}

TEST(cooldowns_and_charges_are_current_in_every_snapshot)
{
    fixture test = open_fixture("size = [10, 10]");
    fray_entity me = add_player(&test, 5, 5);
    decoder *client = decoder_create(me, view_distance);
    size_t updates = 0;
    for (int tick = 0; tick < 400; tick++) {
        fray_ability_state known[2];
        assert_int_equal(fray_creature_abilities(test.world, me, known, 2), 2);
        if (tick % 17 == 0 && tick < 200) {
            give(&test, (fray_order){.type = FRAY_ORDER_CAST,
                                     .actor = me,
                                     .def = known[tick % 3 != 0].ability});
        }
        step(&test);
        if (tick % 51 == 0) {
            decoder_skip(client, &test.scene);
            continue;
        }
        decoder_receive(client, &test.scene);
        updates += client->last->abilities != NULL;
        fray_creature_abilities(test.world, me, known, 2);
        for (size_t i = 0; i < 2; i++) {
            assert_int_equal(client->ready_ticks[i],
                             record_tick_after(&test.scene, known[i].cooldown_remaining));
        }
        assert_int_equal(client->charges[1], known[1].charges);
    }
    assert_in_range(updates, 15, 50);
    decoder_destroy(client);
    close_fixture(&test);
}

/* So a field that is added to the message fails here until record_event writes it. */
TEST(an_event_is_written_with_every_field_as_protobuf_c_would)
{
    const fray_event event = {.type = FRAY_EVENT_DAMAGE,
                              .source = {2},
                              .target = {UINT64_MAX},
                              .flags = 4,
                              .ability = 5,
                              .aura = 6,
                              .item = 7,
                              .value = INT64_MIN,
                              .amount = 9,
                              .absorbed = 10,
                              .duration = 11,
                              .point = {12, 13},
                              .text = "14",
                              .order = 15,
                              .sound = "16",
                              .graphic = "17",
                              .outcome = 18,
                              .quest = 19};
    Fray__Event expected = {PROTOBUF_C_MESSAGE_INIT(&fray__event__descriptor),
                            FRAY__EVENT_TYPE__EVENT_TYPE_DAMAGE,
                            2,
                            UINT64_MAX,
                            4,
                            5,
                            6,
                            7,
                            INT64_MIN,
                            9,
                            10,
                            11,
                            12,
                            13,
                            "14",
                            15,
                            "16",
                            "17",
                            18,
                            19};
    assert_int_equal(fray__event__descriptor.n_fields, 19);
    buffer ours = {0};
    buffer theirs = {0};
    record_event(&ours, WIRE_EVENTS, &event);
    wire_add_message(&theirs, WIRE_EVENTS, &expected.base);
    assert_int_equal(ours.size, theirs.size);
    assert_memory_equal(ours.data, theirs.data, ours.size);
    buffer_free(&ours);
    buffer_free(&theirs);
}

TEST(events_come_once_and_in_order_to_those_who_see_either_side)
{
    fixture test = open_fixture("size = [100, 10]\npvp = true");
    fray_entity me = add_player(&test, 5, 5);
    fray_entity near = add_player(&test, 8, 5);
    fray_entity far = add_player(&test, 90, 5);
    decoder *client = decoder_create(me, view_distance);
    step(&test);
    decoder_receive(client, &test.scene);

    hurt(&test, me, near, 1);
    hurt(&test, far, near, 2);
    hurt(&test, (fray_entity){0}, far, 50);
    give(&test, (fray_order){.type = FRAY_ORDER_ATTACK, .actor = near, .id = 7});
    step(&test);
    decoder_skip(client, &test.scene);
    hurt(&test, near, far, 3);
    give(&test,
         (fray_order){.type = FRAY_ORDER_SET_TILE, .point = {70, 2}, .value = FRAY_TILE_WALL});
    step(&test);
    snapshot_refuse(&client->stream, 8, FRAY_REFUSAL_LIMIT);
    decoder_receive(client, &test.scene);

    static const float amounts[] = {1, 2, 0, 3};
    assert_int_equal(client->last->n_events, COUNT_OF(amounts));
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        assert_float_equal(client->last->events[i]->amount, amounts[i], 0);
    }
    assert_int_equal(client->last->events[2]->order, 8);
    assert_int_equal(client->last->n_tiles, 1);
    assert_int_equal(client->last->tiles[0]->x, 70);
    decoder_destroy(client);
    close_fixture(&test);
}

TEST(events_deferred_for_a_stalled_client_are_capped)
{
    fixture test = open_fixture("size = [10, 10]");
    fray_entity me = add_player(&test, 5, 5);
    decoder *client = decoder_create(me, view_distance);
    step(&test);
    decoder_receive(client, &test.scene);
    for (int tick = 0; tick < 3000; tick++) {
        hurt(&test, (fray_entity){0}, me, 1);
        give(&test, (fray_order){.type = FRAY_ORDER_HEAL, .target = me, .amount = 1});
        step(&test);
        decoder_skip(client, &test.scene);
    }
    assert_in_range(client->stream.deferred.size, 16000, 17000);
    decoder_destroy(client);
    close_fixture(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clients_match_a_battle_at_any_rate_of_snapshots),
        cmocka_unit_test(creatures_far_from_every_client_are_not_read),
        cmocka_unit_test(a_long_move_and_a_reused_index_are_decoded),
        cmocka_unit_test(a_client_gets_its_exact_state_once_in_the_form_that_it_asked_for),
        cmocka_unit_test(a_moving_creature_costs_under_four_bytes_and_a_still_one_nothing),
        cmocka_unit_test(a_move_that_repeats_costs_half_a_byte_for_those_who_ask),
        cmocka_unit_test(charges_follow_a_cooldown_that_is_a_formula),
        cmocka_unit_test(cooldowns_and_charges_are_current_in_every_snapshot),
        cmocka_unit_test(an_event_is_written_with_every_field_as_protobuf_c_would),
        cmocka_unit_test(events_come_once_and_in_order_to_those_who_see_either_side),
        cmocka_unit_test(events_deferred_for_a_stalled_client_are_capped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
