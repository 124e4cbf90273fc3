/* Characters and worlds as bytes, and content that changes under them. */
#include "support/rig.h"

#include <string.h>

#define COMMON                                                                                    \
    "[zone.town]\nsize = [40, 40]\n"                                                              \
    "[zone.wilds]\nsize = [40, 40]\nstart = [30.5, 30.5]\n"                                       \
    "[world]\nstart_zone = 'town'\n"                                                              \
    "[item.coin]\n"                                                                               \
    "[mob.cat]\n"                                                                                 \
    "[aura.poison]\nduration = 12\neffects = [{ type = 'periodic_damage', amount = 10, period = " \
    "3 }]\n"

static const char full[] = COMMON
    "[class.hero]\nhp_regen = 0\nabilities = ['call']\ninventory = [{ item = 'coin', count = 5 "
    "}]\nattributes = { luck = 1 }\n"
    "[mob.wolf]\nabilities = ['strike']\nspeed = 0\n"
    "[ability.call]\ntarget = 'self'\ncooldown = 40\neffects = [{ type = 'summon', mob = 'cat' }]\n"
    "[ability.roar]\n"
    "[item.helm]\nslot = 'head'\naura = 'helm'\n"
    "[aura.helm]\neffects = [{ type = 'stat', stat = 'hp_max', add = 50 }]\n";

/* Without the class, the wolf, the helm, luck or either ability; and with every number shifted. */
static const char bare[] = "[item.apple]\n[aura.aaa]\n[mob.ant]\n" COMMON;

static fray_entity seasoned_hero(rig *r)
{
    fray_entity hero = rig_spawn(r, FRAY_KIND_CLASS, "hero", 7.25, 8.5);
    fray_def helm = rig_find(r, FRAY_KIND_ITEM, "helm");
    const fray_order orders[] = {
        {.type = FRAY_ORDER_GIVE, .def = helm, .value = 1},
        {.type = FRAY_ORDER_EQUIP, .def = helm},
        {.type = FRAY_ORDER_TAKE, .def = rig_find(r, FRAY_KIND_ITEM, "coin"), .value = 2},
        {.type = FRAY_ORDER_SET_FLAG, .name = "quest", .value = 3},
        {.type = FRAY_ORDER_ADD_STAT, .name = "luck", .amount = 2.5},
        {.type = FRAY_ORDER_LEARN, .def = rig_find(r, FRAY_KIND_ABILITY, "roar")},
        {.type = FRAY_ORDER_CAST, .def = rig_find(r, FRAY_KIND_ABILITY, "call")},
        {.type = FRAY_ORDER_APPLY_AURA,
         .target = hero,
         .def = rig_find(r, FRAY_KIND_AURA, "poison")},
    };
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        fray_order order = orders[i];
        order.actor = hero;
        rig_submit(r, order);
    }
    assert_int_equal(fray_character_set_blob(r->world, hero, "a\0b", 3), FRAY_OK);
    rig_run(r, 50);
    return hero;
}

static void assert_seasoned(const rig *r, fray_entity hero)
{
    double luck = 0;
    size_t blob_size = 0;
    fray_ability_state abilities[2];
    assert_int_equal(rig_get(r, hero).def, rig_find(r, FRAY_KIND_CLASS, "hero"));
    assert_near(rig_get(r, hero).hp_max, 150);
    assert_int_equal(rig_count_items(r, hero, "coin"), 3);
    assert_int_equal(rig_count_items(r, hero, "helm"), 1);
    assert_int_equal(fray_creature_flag(r->world, hero, "quest"), 3);
    assert_int_equal(fray_creature_stat(r->world, hero, "luck", &luck, NULL), FRAY_OK);
    assert_near(luck, 3.5);
    assert_int_equal(fray_creature_abilities(r->world, hero, abilities, 2), 2);
    assert_memory_equal(fray_character_blob(r->world, hero, &blob_size), "a\0b", 3);
    assert_int_equal(blob_size, 3);
}

static fray_entity move_over(const rig *from, fray_entity entity, rig *to)
{
    fray_buffer bytes = {0};
    assert_int_equal(fray_character_save(from->world, entity, &bytes), FRAY_OK);
    fray_spawn spawn = fray_spawn_defaults();
    spawn.character = bytes.data;
    spawn.character_size = bytes.size;
    assert_int_equal(fray_world_spawn(to->world, &spawn, &entity), FRAY_OK);
    fray_buffer_free(&bytes);
    return entity;
}

TEST(a_character_goes_on_whole_at_another_tick_rate)
{
    fray_world_def def = fray_world_defaults();
    def.tick_rate = 30;
    rig before = rig_open(full, NULL);
    rig after = rig_open(full, &def);
    rig_run(&after, 7);
    fray_entity hero = move_over(&before, seasoned_hero(&before), &after);
    assert_seasoned(&after, hero);
    assert_near(rig_get(&after, hero).hp, 140);
    assert_near(rig_get(&after, hero).position.x, 7.25);
    fray_ability_state call;
    fray_creature_abilities(after.world, hero, &call, 1);
    assert_near(call.cooldown_remaining, 35);
    assert_int_equal(fray_creature_pets(after.world, hero, NULL, 0), 1);
    rig_run(&after, 300);
    assert_near(rig_get(&after, hero).hp, 110); /* the three pulses that were left */
    rig_close(&before);
    rig_close(&after);
}

TEST(saving_on_any_tick_neither_skips_nor_repeats_a_pulse)
{
    fray_world_def def = fray_world_defaults();
    def.tick_rate = 30;
    for (int ticks = 85; ticks < 95; ticks++) {
        rig r = rig_open(full, &def);
        fray_entity hero = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 5, 5);
        rig_run(&r, ticks % 3);
        rig_submit(&r, (fray_order){.type = FRAY_ORDER_APPLY_AURA,
                                    .target = hero,
                                    .def = rig_find(&r, FRAY_KIND_AURA, "poison")});
        rig_run(&r, ticks);
        hero = move_over(&r, hero, &r);
        rig_run(&r, 300);
        assert_near(rig_get(&r, hero).hp, 60);
        rig_close(&r);
    }
}

TEST(what_the_content_lost_comes_back_with_it)
{
    rig first = rig_open(full, NULL);
    rig second = rig_open(bare, NULL);
    rig third = rig_open(full, NULL);
    fray_entity hero = move_over(&first, seasoned_hero(&first), &second);
    assert_int_equal(rig_get(&second, hero).def, 0);
    assert_int_equal(rig_count_items(&second, hero, "coin"), 3);
    assert_seasoned(&third, move_over(&second, hero, &third));
    rig_close(&first);
    rig_close(&second);
    rig_close(&third);
}

TEST(in_another_zone_it_arrives_at_the_start_and_the_dead_respawn)
{
    rig town = rig_open(full, NULL);
    fray_world_def def = fray_world_defaults();
    def.zone = rig_find(&town, FRAY_KIND_ZONE, "wilds");
    rig wilds = rig_open(full, &def);
    fray_entity hero = seasoned_hero(&town);
    rig_submit(&town, (fray_order){.type = FRAY_ORDER_DAMAGE, .target = hero, .amount = 1000});
    rig_run(&town, 1);
    hero = move_over(&town, hero, &wilds);
    assert_near(rig_get(&wilds, hero).position.x, 30.5);
    assert_int_equal(rig_get(&wilds, hero).combat, FRAY_COMBAT_DEAD);
    rig_run(&wilds, 50);
    assert_near(rig_get(&wilds, hero).hp, 150);
    rig_close(&town);
    rig_close(&wilds);
}

TEST(a_reload_keeps_the_living_as_they_were)
{
    rig r = rig_open(full, NULL);
    rig edited = rig_load(bare);
    rig elsewhere = rig_load("[zone.moon]\nsize = [9, 9]\n");
    fray_entity hero = seasoned_hero(&r);
    fray_entity wolf = rig_spawn(&r, FRAY_KIND_MOB, "wolf", 20, 20);
    uint64_t hash = fray_world_hash(r.world);
    assert_int_equal(fray_world_reload(r.world, elsewhere.defs), FRAY_ERROR_NOT_FOUND);
    assert_int_equal(fray_world_hash(r.world), hash);
    assert_int_equal(fray_world_reload(r.world, r.defs), FRAY_OK);
    assert_int_equal(fray_world_hash(r.world), hash);

    assert_int_equal(fray_world_reload(r.world, edited.defs), FRAY_OK);
    assert_false(fray_creature_exists(r.world, wolf));
    fray_aura_state aura;
    assert_int_equal(fray_creature_auras(r.world, hero, &aura, 1), 1);
    assert_int_equal(aura.aura, rig_find(&edited, FRAY_KIND_AURA, "poison"));
    assert_near(aura.remaining, 7);
    rig_run(&r, 1);
    assert_int_equal(rig_event(&r, FRAY_EVENT_DESPAWN)->target.id, wolf.id);

    assert_int_equal(fray_world_reload(r.world, r.defs), FRAY_OK);
    assert_seasoned(&r, hero);
    rig_close(&r);
    rig_close(&edited);
    rig_close(&elsewhere);
}

TEST(a_reload_that_shortens_the_combat_timeout_holds_from_the_next_blow)
{
    rig r = rig_open("zone.town.size = [9, 9]\nclass.hero = {}\n", NULL);
    rig edited = rig_load("zone.town.size = [9, 9]\nclass.hero = {}\nworld.combat_timeout = 1\n");
    fray_entity hero = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 5, 5);
    const fray_order blow = {FRAY_ORDER_DAMAGE, .target = hero, .amount = 1};
    rig_submit(&r, blow);
    rig_run(&r, 3);
    assert_int_equal(fray_world_reload(r.world, edited.defs), FRAY_OK);
    rig_run(&r, 3);
    rig_submit(&r, blow);
    rig_run(&r, 12);
    assert_int_equal(rig_get(&r, hero).combat, FRAY_COMBAT_DISENGAGING);
    rig_close(&r);
    rig_close(&edited);
}

TEST(damaged_bytes_are_refused)
{
    rig r = rig_open(full, NULL);
    fray_buffer character = {0};
    fray_buffer world = {0};
    assert_int_equal(fray_character_save(r.world, seasoned_hero(&r), &character), FRAY_OK);
    assert_int_equal(fray_world_save(r.world, &world), FRAY_OK);
    uint64_t hash = fray_world_hash(r.world);
    fray_spawn spawn = fray_spawn_defaults();
    spawn.character = character.data;
    for (size_t at = 0; at < character.size; at++) {
        spawn.character_size = at;
        assert_int_equal(fray_world_spawn(r.world, &spawn, NULL), FRAY_ERROR_CORRUPT);
        spawn.character_size = character.size;
        character.data[at] ^= 0x10;
        assert_int_equal(fray_world_spawn(r.world, &spawn, NULL), FRAY_ERROR_CORRUPT);
        character.data[at] ^= 0x10;
    }
    assert_int_equal(fray_world_hash(r.world), hash);

    fray_world_def def = fray_world_defaults();
    def.defs = r.defs;
    fray_world *loaded = NULL;
    assert_int_equal(fray_world_load(&def, character.data, character.size, &loaded),
                     FRAY_ERROR_CORRUPT);
    assert_int_equal(fray_world_load(&def, world.data, world.size - 1, &loaded),
                     FRAY_ERROR_CORRUPT);
    assert_null(loaded);
    char zone[4];
    assert_int_equal(fray_character_zone(character.data, character.size, zone, sizeof zone),
                     FRAY_OK);
    assert_string_equal(zone, "tow");
    fray_buffer_free(&character);
    fray_buffer_free(&world);
    rig_close(&r);
}

TEST(the_hosts_own_data_is_saved_but_not_hashed)
{
    rig r = rig_open(full, NULL);
    fray_entity wolf = rig_spawn(&r, FRAY_KIND_MOB, "wolf", 20, 20);
    uint64_t hash = fray_world_hash(r.world);
    assert_int_equal(fray_character_set_blob(r.world, wolf, "x", 1), FRAY_OK);
    assert_int_equal(fray_creature_set_user_data(r.world, wolf, 42), FRAY_OK);
    assert_int_equal(fray_world_reload(r.world, r.defs), FRAY_OK);
    assert_int_equal(fray_world_hash(r.world), hash);
    assert_int_equal(fray_creature_user_data(r.world, wolf), 42);
    assert_memory_equal(fray_character_blob(r.world, wolf, NULL), "x", 1);
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_goes_on_whole_at_another_tick_rate),
        cmocka_unit_test(saving_on_any_tick_neither_skips_nor_repeats_a_pulse),
        cmocka_unit_test(what_the_content_lost_comes_back_with_it),
        cmocka_unit_test(in_another_zone_it_arrives_at_the_start_and_the_dead_respawn),
        cmocka_unit_test(a_reload_keeps_the_living_as_they_were),
        cmocka_unit_test(a_reload_that_shortens_the_combat_timeout_holds_from_the_next_blow),
        cmocka_unit_test(damaged_bytes_are_refused),
        cmocka_unit_test(the_hosts_own_data_is_saved_but_not_hashed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
