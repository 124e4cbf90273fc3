/* Snapshots, judged by decoding them: a client must end up knowing its view, and only that. */
#include "support/test.h"

#include "fray/content.h"
#include "fray/fray.h"
#include "memory/heap.h"
#include "net/decoder.h"
#include "net/lists.h"

#include <math.h>
#include <stdlib.h>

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
    "[world]\ncorpse_time = 1\nmob_respawn = 1\n"
    "[zone.test]\n";

typedef struct fixture {
    fray_content *content;
    fray_world *world;
    struct scene scene;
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
    def.keep_awake = true;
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
    scene_read(&test->scene, test->world);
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

/* Client n receives only every nth tick, as a slow one would. */
static void check_battle(const char *zone)
{
    fixture test = open_fixture(zone);
    decoder *clients[CLIENTS];
    size_t departures = 0;
    for (int i = 0; i < CLIENTS; i++) {
        clients[i] = decoder_create(add_player(&test, 1 + 3 * i, 1 + 2 * i), view_distance);
    }
    for (int tick = 0; tick < 300; tick++) {
        fray_point way = {sin(tick * 0.05), cos(tick * 0.23)};
        give(&test, (fray_order){.type = FRAY_ORDER_MOVE,
                                 .actor = clients[tick % CLIENTS]->stream.view.owner,
                                 .point = way});
        step(&test);
        if (tick % 97 == 0) {
            snapshot_reset(&clients[1]->stream);
        }
        for (int i = 0; i < CLIENTS; i++) {
            if (tick % (i + 1) != 0) {
                snapshot_skip(&clients[i]->stream, &test.scene);
                continue;
            }
            decoder_receive(clients[i], &test.scene);
            assert_knows_its_view(test.world, clients[i]);
            departures += clients[i]->last->n_left_slots;
        }
    }
    assert_true(departures > 50);
    for (int i = 0; i < CLIENTS; i++) {
        decoder_destroy(clients[i]);
    }
    close_fixture(&test);
}

#define ARMIES "\nspawners = [{ mob = 'red', count = 30 }, { mob = 'blue', count = 40 }]"

TEST(clients_match_a_battle_at_any_rate_of_snapshots)
{
    check_battle("size = [50, 37]" ARMIES);
    check_battle("size = [50, 37]\nwrap = true" ARMIES);
    check_battle("size = [19, 17]\nwrap = true" ARMIES);
    check_battle("size = [41, 30]\nwrap = true\nmovement = 'tile'" ARMIES);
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
        snapshot_skip(&client->stream, &test.scene);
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
    snapshot_skip(&client->stream, &test.scene);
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
        snapshot_skip(&client->stream, &test.scene);
    }
    assert_in_range(client->stream.deferred.size, 16000, 17000);
    decoder_destroy(client);
    close_fixture(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clients_match_a_battle_at_any_rate_of_snapshots),
        cmocka_unit_test(a_long_move_and_a_reused_index_are_decoded),
        cmocka_unit_test(a_client_gets_its_exact_state_once_in_the_form_that_it_asked_for),
        cmocka_unit_test(a_moving_creature_costs_under_four_bytes_and_a_still_one_nothing),
        cmocka_unit_test(events_come_once_and_in_order_to_those_who_see_either_side),
        cmocka_unit_test(events_deferred_for_a_stalled_client_are_capped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
