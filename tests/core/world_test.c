/* Entities, orders and events through the public API. */
#include "support/meter.h"
#include "support/rig.h"

#include <math.h>

static const char content[] =
    "[zone.field]\nsize = [40, 40]\n"
    "[class.hero]\nabilities = ['strike']\nhp = 1e9\n"
    "[mob.wolf]\nname = 'grey wolf'\nabilities = ['strike', 'bite']\nhp = 1e9\ntemper = "
    "'aggressive'\n"
    "[mob.sheep]\n"
    "[ability.bite]\ncooldown = 3\neffects = [{ type = 'aura', aura = 'bleed' }]\n"
    "[aura.bleed]\nduration = 2\neffects = [{ type = 'periodic_damage', amount = 1, period = 1 "
    "}]\n";

TEST(a_stale_id_stays_stale_when_its_index_is_reused)
{
    rig r = rig_open(content, NULL);
    fray_entity hero = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 5, 5);
    fray_entity first = rig_spawn(&r, FRAY_KIND_MOB, "sheep", 6, 5);
    rig_submit(&r, (fray_order){.type = FRAY_ORDER_DESPAWN, .actor = first});
    rig_run(&r, 1);
    assert_int_equal(rig_event(&r, FRAY_EVENT_DESPAWN)->target.id, first.id);
    fray_entity second = rig_spawn(&r, FRAY_KIND_MOB, "sheep", 6, 5);
    assert_int_equal(fray_entity_index(first), fray_entity_index(second));
    fray_creature creature = FRAY_CREATURE_INIT;
    assert_int_equal(fray_creature_get(r.world, first, &creature), FRAY_ERROR_STALE);
    assert_false(fray_creature_exists(r.world, (fray_entity){0}));

    rig_submit(&r,
               (fray_order){.type = FRAY_ORDER_ATTACK, .id = 77, .actor = hero, .target = first});
    rig_run(&r, 1);
    const fray_event *refusal = rig_event(&r, FRAY_EVENT_REFUSED);
    assert_int_equal(refusal->order, 77);
    assert_int_equal(refusal->value, FRAY_REFUSAL_STALE_TARGET);
    assert_int_equal(refusal->target.id, hero.id);
    rig_close(&r);
}

TEST(malformed_orders_are_errors)
{
    rig r = rig_open(content, NULL);
    fray_entity hero = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 5, 5);
    const fray_order orders[] = {
        {.type = 0},
        {.type = 50},
        {.type = FRAY_ORDER_INPUT, .point = {NAN, 0}},
        {.type = FRAY_ORDER_MOVE, .point = {0, INFINITY}},
        {.type = FRAY_ORDER_CAST},
        {.type = FRAY_ORDER_CAST, .def = 1000},
        {.type = FRAY_ORDER_POSTURE, .value = FRAY_POSTURE_UNCONSCIOUS},
        {.type = FRAY_ORDER_DAMAGE, .amount = -1},
        {.type = FRAY_ORDER_DAMAGE, .name = "no such school"},
        {.type = FRAY_ORDER_ADD_STAT, .name = "no such stat"},
        {.type = FRAY_ORDER_SET_FLAG},
        {.type = FRAY_ORDER_SET_TILE, .point = {40, 0}},
    };
    uint64_t hash = fray_world_hash(r.world);
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        fray_order order = orders[i];
        order.actor = hero;
        assert_int_equal(fray_world_submit(r.world, &order), FRAY_ERROR_ARGUMENT);
    }
    assert_int_equal(fray_world_hash(r.world), hash);
    rig_close(&r);
}

TEST(bad_arguments_are_errors)
{
    rig r = rig_open(content, NULL);
    fray_world *world = NULL;
    fray_world_def def = fray_world_defaults();
    assert_int_equal(fray_world_create(&def, &world), FRAY_ERROR_ARGUMENT);
    def.defs = r.defs;
    def.tick_rate = 61;
    assert_int_equal(fray_world_create(&def, &world), FRAY_ERROR_ARGUMENT);
    def.tick_rate = 60;
    def.zone = 2;
    assert_int_equal(fray_world_create(&def, &world), FRAY_ERROR_NOT_FOUND);
    assert_int_equal(fray_world_step(NULL), FRAY_ERROR_ARGUMENT);

    fray_spawn spawn = fray_spawn_defaults();
    spawn.def = 99;
    assert_int_equal(fray_world_spawn(r.world, &spawn, NULL), FRAY_ERROR_NOT_FOUND);
    spawn.def = 1;
    spawn.owner.id = 12345;
    assert_int_equal(fray_world_spawn(r.world, &spawn, NULL), FRAY_ERROR_STALE);
    assert_int_equal(fray_world_spawn(r.world, &(fray_spawn){0}, NULL), FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_world_population(r.world), 0);
    rig_close(&r);
}

TEST(an_order_that_rides_on_an_input_never_overtakes_it)
{
    rig r = rig_open(content, NULL);
    fray_entity hero = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 5, 5);
    fray_entity sheep = rig_spawn(&r, FRAY_KIND_MOB, "sheep", 6.9, 5);
    for (uint32_t sequence = 1; sequence <= 3; sequence++) {
        rig_submit(&r, (fray_order){.type = FRAY_ORDER_INPUT,
                                    .actor = hero,
                                    .sequence = sequence,
                                    .point = {1, 0}});
    }
    rig_submit(&r, (fray_order){.type = FRAY_ORDER_CAST,
                                .flags = FRAY_ORDER_WITH_INPUT,
                                .sequence = 3,
                                .actor = hero,
                                .target = sheep,
                                .def = rig_find(&r, FRAY_KIND_ABILITY, "strike")});
    for (int tick = 1; tick <= 3; tick++) {
        rig_run(&r, 1);
        assert_null(rig_event(&r, FRAY_EVENT_REFUSED));
        assert_int_equal(rig_event(&r, FRAY_EVENT_DAMAGE) != NULL, tick == 3);
    }
    rig_close(&r);
}

TEST(one_who_is_being_transferred_picks_nothing_up)
{
    for (int is_on_its_way = 0; is_on_its_way <= 1; is_on_its_way++) {
        rig r = rig_open("zone.field.size = [40, 40]\nclass.hero = {}\nitem.wool = {}\n"
                         "mob.sheep.loot = ['wool']\n",
                         NULL);
        fray_entity hero = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 5, 5);
        fray_entity sheep = rig_spawn(&r, FRAY_KIND_MOB, "sheep", is_on_its_way ? 7.2 : 6, 5);
        rig_submit(&r,
                   (fray_order){FRAY_ORDER_DAMAGE, .actor = hero, .target = sheep, .amount = 1e3});
        rig_run(&r, 1);
        rig_submit(&r, (fray_order){FRAY_ORDER_LOOT, .actor = hero, .target = sheep});
        rig_run(&r, is_on_its_way);
        rig_submit(&r,
                   (fray_order){FRAY_ORDER_DESPAWN, .flags = FRAY_ORDER_TRANSFER, .actor = hero});
        rig_run(&r, 1);
        assert_int_equal(rig_count_items(&r, sheep, "wool"), 1);
        rig_close(&r);
    }
}

TEST(creatures_are_found_by_place_and_by_name)
{
    rig r = rig_open(content, NULL);
    fray_entity sheep = rig_spawn(&r, FRAY_KIND_MOB, "sheep", 5, 5);
    fray_entity far = rig_spawn(&r, FRAY_KIND_MOB, "wolf", 12, 5);
    fray_entity near = rig_spawn(&r, FRAY_KIND_MOB, "wolf", 8, 5);
    fray_point here = {5, 5};
    fray_entity found[1];
    assert_int_equal(fray_world_find_near(r.world, here, 3, found, 1), 2);
    assert_int_equal(fray_world_find_named(r.world, here, 10, "Grey", sheep).id, near.id);
    assert_int_equal(fray_world_find_named(r.world, here, 10, "wo", near).id, far.id);
    assert_int_equal(fray_world_find_named(r.world, here, 10, "olf", sheep).id, 0);
    assert_int_equal(fray_world_find_named(r.world, here, 2, "wolf", sheep).id, 0);
    assert_int_equal(fray_world_next(r.world, sheep).id, far.id);
    assert_int_equal(fray_world_next(r.world, near).id, 0);
    rig_close(&r);
}

TEST(a_steady_fight_allocates_nothing)
{
    meter m = {0};
    fray_world_def def = fray_world_defaults();
    def.allocator = meter_allocator(&m);
    rig r = rig_open(content, &def);
    for (int row = 0; row < 4; row++) {
        rig_spawn(&r, FRAY_KIND_CLASS, "hero", 20, 5 + 10 * row);
        for (int i = 0; i < 6; i++) {
            rig_spawn(&r, FRAY_KIND_MOB, "wolf", 15 + 2 * i, 7 + 10 * row);
        }
    }
    rig_run(&r, 300);
    size_t calls = m.calls;
    int blows = 0;
    for (int tick = 0; tick < 1000; tick++) {
        rig_run(&r, 1);
        blows += rig_event(&r, FRAY_EVENT_DAMAGE) != NULL;
    }
    assert_true(blows > 500);
    assert_int_equal(m.calls, calls);
    rig_close(&r);
    assert_int_equal(m.bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_id_stays_stale_when_its_index_is_reused),
        cmocka_unit_test(malformed_orders_are_errors),
        cmocka_unit_test(bad_arguments_are_errors),
        cmocka_unit_test(an_order_that_rides_on_an_input_never_overtakes_it),
        cmocka_unit_test(one_who_is_being_transferred_picks_nothing_up),
        cmocka_unit_test(creatures_are_found_by_place_and_by_name),
        cmocka_unit_test(a_steady_fight_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
