/* Hidden creatures and lasting areas, judged by the bytes that each client is sent. */
#include "support/rig.h"

#include "net/decoder.h"

static const char content[] =
    "[zone.test]\nsize = [400, 20]\npvp = true\n"
    "[class.rogue]\nabilities = ['vanish', 'flames', 'halo', 'mend']\n"
    "[ability.vanish]\ntarget = 'ground'\nrange = 9\n"
    "effects = [{ type = 'aura', on = 'self', aura = 'stealth' }, { type = 'teleport' }]\n"
    "[ability.flames]\ntarget = 'ground'\nrange = 9\narea = { radius = 2, duration = 3 }\n"
    "effects = [{ type = 'damage', amount = 1 }]\n"
    "[ability.halo]\ntarget = 'self'\narea = { radius = 2, duration = 3, follows = true }\n"
    "effects = [{ type = 'heal', amount = 1 }]\n"
    "[ability.mend]\ntarget = 'ally'\nrange = 9\narea = { shape = 'chain', radius = 3 }\n"
    "effects = [{ type = 'heal', amount = 1 }]\n"
    "[aura.stealth]\neffects = [{ type = 'hidden', distance = 2 }]\n"
    "[mob.wolf]\nhp = 1000\n";

/* The rogue and the friend are one party, and the enemy is not in it. */
typedef struct fixture {
    rig r;
    struct scene scene;
    fray_entity rogue;
    decoder *enemy, *friend;
} fixture;

static fray_entity owner_of(const decoder *client)
{
    return client->stream.view.owner;
}

static void step(fixture *test)
{
    rig_run(&test->r, 1);
    const fray_entity viewers[] = {owner_of(test->enemy), owner_of(test->friend)};
    scene_read_around(&test->scene, test->r.world, viewers, 2, view_outer_distance(15));
    decoder_receive(test->enemy, &test->scene);
    decoder_receive(test->friend, &test->scene);
}

static fray_entity add_to_party(fixture *test, double x, double y)
{
    fray_entity member = rig_spawn(&test->r, FRAY_KIND_CLASS, "rogue", x, y);
    rig_submit(&test->r, (fray_order){.type = FRAY_ORDER_SET_PARTY, .actor = member, .value = 1});
    return member;
}

static fixture open_fixture(void)
{
    fixture test = {.r = rig_open(content, NULL)};
    test.enemy = decoder_create(rig_spawn(&test.r, FRAY_KIND_CLASS, "rogue", 5, 10), 15);
    test.friend = decoder_create(add_to_party(&test, 10, 12), 15);
    test.rogue = add_to_party(&test, 10, 10);
    step(&test);
    return test;
}

static void close_fixture(fixture *test)
{
    decoder_destroy(test->enemy);
    decoder_destroy(test->friend);
    scene_free(&test->scene);
    rig_close(&test->r);
}

static void cast_at(fixture *test, const char *ability, double x, double y)
{
    rig_submit(&test->r, (fray_order){.type = FRAY_ORDER_CAST,
                                      .flags = FRAY_ORDER_AT_POINT,
                                      .actor = test->rogue,
                                      .def = rig_find(&test->r, FRAY_KIND_ABILITY, ability),
                                      .point = {x, y}});
    step(test);
}

static void wait_for_global_cooldown(fixture *test)
{
    while (rig_get(&test->r, test->rogue).global_cooldown_remaining > 0) {
        step(test);
    }
}

static void hide(fixture *test)
{
    rig_submit(&test->r, (fray_order){.type = FRAY_ORDER_APPLY_AURA,
                                      .target = test->rogue,
                                      .def = rig_find(&test->r, FRAY_KIND_AURA, "stealth")});
    step(test);
}

static void teleport(fixture *test, fray_entity entity, double x, double y)
{
    rig_submit(&test->r,
               (fray_order){.type = FRAY_ORDER_TELEPORT, .actor = entity, .point = {x, y}});
    step(test);
}

static void hurt(fixture *test, fray_entity source, fray_entity target)
{
    rig_submit(
        &test->r,
        (fray_order){.type = FRAY_ORDER_DAMAGE, .actor = source, .target = target, .amount = 1});
    step(test);
}

static size_t count_events(const decoder *client, Fray__EventType type)
{
    size_t count = 0;
    for (size_t i = 0; i < client->last->n_events; i++) {
        count += client->last->events[i]->type == type;
    }
    return count;
}

TEST(an_enemy_is_sent_a_hidden_creature_only_within_its_distance)
{
    fixture test = open_fixture();
    assert_non_null(decoder_find(test.enemy, test.rogue.id));
    cast_at(&test, "vanish", 12, 7);
    assert_null(decoder_find(test.enemy, test.rogue.id));
    assert_int_equal(test.enemy->last->n_events, 0); /* nor where it went in that tick */
    assert_true(decoder_find(test.friend, test.rogue.id)->flags & FRAY_IS_HIDDEN);
    assert_int_equal(count_events(test.friend, FRAY__EVENT_TYPE__EVENT_TYPE_TELEPORT), 1);

    teleport(&test, owner_of(test.enemy), 12, 9.1);
    assert_null(decoder_find(test.enemy, test.rogue.id));
    teleport(&test, owner_of(test.enemy), 12, 8.9);
    assert_non_null(decoder_find(test.enemy, test.rogue.id));
    teleport(&test, test.rogue, 12, 5);
    assert_null(decoder_find(test.enemy, test.rogue.id));
    assert_int_equal(test.enemy->last->n_events, 0);
    close_fixture(&test);
}

TEST(nor_is_it_sent_to_a_client_that_is_behind_or_new)
{
    fixture test = open_fixture();
    decoder *slow = decoder_create(owner_of(test.enemy), 15);
    decoder *fresh = decoder_create(owner_of(test.enemy), 15);
    decoder_receive(slow, &test.scene);
    hide(&test);
    decoder_skip(slow, &test.scene);
    teleport(&test, test.rogue, 12, 5);
    decoder_skip(slow, &test.scene);
    step(&test);
    decoder_receive(slow, &test.scene);
    decoder_receive(fresh, &test.scene);
    assert_null(decoder_find(slow, test.rogue.id));
    assert_null(decoder_find(fresh, test.rogue.id));
    assert_int_equal(slow->last->n_events, 0);
    decoder_destroy(slow);
    decoder_destroy(fresh);
    close_fixture(&test);
}

TEST(its_blows_have_no_source_and_blows_on_it_are_not_told)
{
    fixture test = open_fixture();
    hide(&test);
    hurt(&test, test.rogue, owner_of(test.enemy));
    assert_int_equal(count_events(test.enemy, FRAY__EVENT_TYPE__EVENT_TYPE_DAMAGE), 1);
    assert_int_equal(test.enemy->last->events[0]->source, 0);
    assert_int_equal(test.friend->last->events[0]->source, test.rogue.id);

    hurt(&test, owner_of(test.enemy), test.rogue);
    assert_int_equal(count_events(test.enemy, FRAY__EVENT_TYPE__EVENT_TYPE_DAMAGE), 0);
    assert_int_equal(count_events(test.friend, FRAY__EVENT_TYPE__EVENT_TYPE_DAMAGE), 1);
    close_fixture(&test);
}

TEST(it_stays_hidden_when_it_is_far_from_everyone)
{
    fixture test = open_fixture();
    hide(&test);
    cast_at(&test, "flames", 6, 17);
    teleport(&test, test.rogue, 95, 10);
    assert_null(scene_find(&test.scene, test.rogue));
    assert_null(test.enemy->last->areas); /* it has not changed, as by gaining a source */

    hurt(&test, test.rogue, owner_of(test.enemy));
    assert_int_equal(test.enemy->last->events[0]->source, 0);
    hurt(&test, owner_of(test.enemy), test.rogue);
    assert_int_equal(count_events(test.enemy, FRAY__EVENT_TYPE__EVENT_TYPE_DAMAGE), 0);
    close_fixture(&test);
}

TEST(a_selection_tells_nothing_of_it)
{
    fixture test = open_fixture();
    fray_entity wolf = rig_spawn(&test.r, FRAY_KIND_MOB, "wolf", 11, 10);
    test.enemy->stream.own.selected = test.rogue;
    hide(&test);
    assert_true(test.enemy->last->selection == NULL || test.enemy->last->selection->entity == 0);

    test.enemy->stream.own.selected = test.friend->stream.own.selected = wolf;
    hurt(&test, test.rogue, wolf);
    assert_int_equal(test.friend->last->selection->n_threats, 1);
    assert_int_equal(test.enemy->last->selection->n_threats, 0);
    close_fixture(&test);
}

TEST(a_chain_does_not_show_where_it_met_one)
{
    fixture test = open_fixture();
    add_to_party(&test, 10, 7.5);
    hide(&test);
    rig_submit(&test.r, (fray_order){.type = FRAY_ORDER_CAST,
                                     .actor = owner_of(test.friend),
                                     .def = rig_find(&test.r, FRAY_KIND_ABILITY, "mend")});
    step(&test);
    assert_int_equal(count_events(test.friend, FRAY__EVENT_TYPE__EVENT_TYPE_AREA), 3);
    assert_int_equal(count_events(test.enemy, FRAY__EVENT_TYPE__EVENT_TYPE_AREA), 1);
    close_fixture(&test);
}

TEST(a_lasting_area_is_sent_once_to_all_who_come_near_until_it_ends)
{
    fixture test = open_fixture();
    assert_null(test.enemy->last->areas);
    teleport(&test, owner_of(test.enemy), 90, 10);
    cast_at(&test, "flames", 14, 10);
    const Fray__LastingArea *area = test.friend->last->areas->areas[0];
    uint64_t end = area->end_tick;
    assert_true(area->x == 14 && area->y == 10 && area->source == test.rogue.id && !area->hostile);
    assert_null(test.enemy->last->areas);

    teleport(&test, owner_of(test.enemy), 32, 10); /* only its edge is in view */
    assert_true(test.enemy->last->areas->areas[0]->hostile);
    assert_int_equal(test.enemy->last->areas->areas[0]->end_tick, end);
    do {
        step(&test);
    } while (test.enemy->last->areas == NULL && test.scene.tick <= end);
    assert_in_range(test.scene.tick, end, end + 1);
    assert_true(test.enemy->last->areas != NULL && test.enemy->last->areas->n_areas == 0);
    close_fixture(&test);
}

TEST(an_area_does_not_give_its_hidden_caster_away)
{
    fixture test = open_fixture();
    hide(&test);
    cast_at(&test, "halo", 0, 0);
    assert_int_equal(test.friend->last->areas->n_areas, 1);
    assert_null(test.enemy->last->areas);
    wait_for_global_cooldown(&test);
    cast_at(&test, "flames", 6, 10);
    assert_int_equal(test.enemy->last->areas->n_areas, 1);
    assert_int_equal(test.enemy->last->areas->areas[0]->source, 0);
    close_fixture(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_enemy_is_sent_a_hidden_creature_only_within_its_distance),
        cmocka_unit_test(nor_is_it_sent_to_a_client_that_is_behind_or_new),
        cmocka_unit_test(its_blows_have_no_source_and_blows_on_it_are_not_told),
        cmocka_unit_test(it_stays_hidden_when_it_is_far_from_everyone),
        cmocka_unit_test(a_selection_tells_nothing_of_it),
        cmocka_unit_test(a_chain_does_not_show_where_it_met_one),
        cmocka_unit_test(a_lasting_area_is_sent_once_to_all_who_come_near_until_it_ends),
        cmocka_unit_test(an_area_does_not_give_its_hidden_caster_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
