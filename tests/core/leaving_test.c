/* Going to another zone, or logging out, never leaves a character better off than staying. */
#include "base/random.h"
#include "support/rig.h"

#include <math.h>

static const char content[] =
    "[world]\nglobal_cooldown = 0.5\nrespawn = 1\nabilities_while_disengaging = true\n"
    "[zone.field]\nsize = [40, 40]\n"
    "[class.hero]\nhp = 1000\nhp_regen = 0\nmp_regen = 0\nauras = ['luck']\n"
    "abilities = ['lob', 'bless', 'call', 'brood', 'sicken']\n"
    "inventory = [{ item = 'bomb', count = 5 }, { item = 'charm', equipped = true }]\n"
    "triggers = [{ on = 'damaged', cooldown = 18, action = \"add_flag('own')\" },\n"
    "  { on = 'health_below', threshold = 0.95, action = \"add_flag('wounded')\" }]\n"
    "[aura.luck]\ntriggers = [{ on = 'damaged', cooldown = 18, action = \"add_flag('innate')\" }]\n"
    "[item.charm]\nslot = 'neck'\naura = 'charm'\n"
    "[aura.charm]\neffects = [{ type = 'absorb', amount = 30 }]\n"
    "triggers = [{ on = 'damaged', cooldown = 18, action = \"add_flag('worn')\" },\n"
    "  { on = 'health_below', threshold = 0.95, action = \"add_flag('rescued')\" },\n"
    "  { on = 'timer', interval = 1, cooldown = 18, action = \"add_flag('chimed')\" }]\n"
    "[item.bomb]\nability = 'lob'\n"
    "[ability.lob]\nrange = 10\ncast_time = 1\nwhile_moving = true\nmp_cost = 5\ncooldown = 18\n"
    "effects = [{ type = 'damage', amount = 10 }]\n"
    "[ability.bless]\ntarget = 'self'\ncooldown = 12\neffects = [{ type = 'aura', aura = 'blessed' "
    "}]\n"
    "[aura.blessed]\nduration = 9\neffects = [{ type = 'stat', stat = 'armor', add = 50 }]\n"
    "[ability.sicken]\ntarget = 'self'\ncooldown = 7\neffects = [{ type = 'aura', aura = 'sick' "
    "}]\n"
    "[aura.sick]\nkind = 'debuff'\nduration = 6\n"
    "effects = [{ type = 'stat', stat = 'armor', add = -5 }]\n"
    "[ability.brood]\ntarget = 'self'\ncooldown = 9\n"
    "effects = [{ type = 'emotion', emotion = 'sad', duration = 6 }]\n"
    "[ability.call]\ntarget = 'self'\ncooldown = 20\n"
    "effects = [{ type = 'summon', mob = 'cat', duration = 15 }]\n"
    "[mob.cat]\nstance = 'passive'\nmp_regen = 0\nabilities = ['purr']\n"
    "[ability.purr]\ntarget = 'self'\ncooldown = 11\nmp_cost = 10\n"
    "effects = [{ type = 'aura', aura = 'sick' }]\n"
    "[mob.sheep]\nhp = 50\nhp_regen = 0\nspeed = 0\nloot = ['bomb']\n";

static const char *const trigger_flags[] = {"own",     "innate",  "worn",
                                            "wounded", "rescued", "chimed"};

enum {
    TICK_RATE = 10,
    ROOM = 8 /* more than any list here has */
};

#define EACH(i, array) for (size_t i = 0; (i) < sizeof(array) / sizeof *(array); (i)++)

static fray_entity spawn_named(rig *r, const char *name)
{
    fray_spawn spawn = fray_spawn_defaults();
    spawn.kind = FRAY_KIND_CLASS;
    spawn.def = rig_find(r, FRAY_KIND_CLASS, "hero");
    spawn.is_player = true;
    spawn.name = name;
    spawn.at = &(fray_point){5, 5};
    fray_entity hero;
    assert_int_equal(fray_world_spawn(r->world, &spawn, &hero), FRAY_OK);
    return hero;
}

/* Saves it and has it leave with the next step, as a host does. Returns the copy that is back. */
static fray_entity leave_and_return(rig *r, fray_entity hero, double absence)
{
    fray_buffer saved = {0};
    assert_int_equal(fray_character_save(r->world, hero, &saved), FRAY_OK);
    rig_submit(r, (fray_order){FRAY_ORDER_DESPAWN, .flags = FRAY_ORDER_TRANSFER, .actor = hero});
    fray_spawn spawn = fray_spawn_defaults();
    spawn.character = saved.data;
    spawn.character_size = saved.size;
    spawn.absence = absence;
    assert_int_equal(fray_world_spawn(r->world, &spawn, &hero), FRAY_OK);
    fray_buffer_free(&saved);
    return hero;
}

static void hurt(rig *r, fray_entity target, double amount)
{
    rig_submit(r, (fray_order){FRAY_ORDER_DAMAGE, .target = target, .amount = amount,
                               .value = FRAY_DAMAGE_TRUE});
}

static void cast(rig *r, fray_entity actor, const char *id)
{
    rig_submit(r, (fray_order){FRAY_ORDER_CAST, .actor = actor,
                               .def = rig_find(r, FRAY_KIND_ABILITY, id)});
}

static fray_entity pet_of(const rig *r, fray_entity hero)
{
    fray_entity pet = {0};
    fray_creature_pets(r->world, hero, &pet, 1);
    return pet;
}

static void play_at_random(rig *r, fray_entity hero, fr_random random)
{
    static const char *const abilities[] = {"bless", "call", "brood", "sicken"};
    uint32_t roll = fr_random_below(&random, 20);
    if (roll < 4) {
        cast(r, hero, abilities[roll]);
    } else if (roll == 4) {
        hurt(r, hero, 20);
    } else if (roll == 5 && pet_of(r, hero).id != 0) {
        cast(r, pet_of(r, hero), "purr");
    }
    rig_run(r, 1);
}

static double aura_left(const rig *r, fray_entity entity, const char *id)
{
    fray_aura_state auras[ROOM];
    double left = 0;
    for (size_t i = fray_creature_auras(r->world, entity, auras, ROOM); i-- > 0;) {
        left = auras[i].aura == rig_find(r, FRAY_KIND_AURA, id) ? fmax(left, auras[i].remaining)
                                                                : left;
    }
    return left;
}

/* Saves hold milliseconds. */
#define assert_same_time(a, b) assert_float_equal(a, b, 0.003)

static void assert_same_cooldowns(const rig *a, fray_entity stayed, const rig *b, fray_entity left)
{
    fray_ability_state theirs[ROOM];
    fray_ability_state ours[ROOM];
    size_t count = fray_creature_abilities(a->world, stayed, theirs, ROOM);
    assert_int_equal(fray_creature_abilities(b->world, left, ours, ROOM), count);
    for (size_t i = 0; i < count; i++) {
        assert_same_time(ours[i].cooldown_remaining, theirs[i].cooldown_remaining);
    }
}

/* Debuffs and combat are the same after a warp, and wait during an absence. */
static void assert_no_better_off(const rig *a, fray_entity stayed, const rig *b, fray_entity left,
                                 bool was_absent)
{
    fray_creature theirs = rig_get(a, stayed);
    fray_creature ours = rig_get(b, left);
    assert_same_cooldowns(a, stayed, b, left);
    assert_same_time(ours.global_cooldown_remaining, theirs.global_cooldown_remaining);
    assert_same_time(aura_left(b, left, "blessed"), aura_left(a, stayed, "blessed"));
    assert_true(aura_left(b, left, "sick") >= aura_left(a, stayed, "sick") - 0.003);
    assert_near(ours.hp, theirs.hp);
    assert_near(ours.mp, theirs.mp);
    if (ours.kind == FRAY_KIND_CLASS) {
        assert_int_equal(ours.emotion, theirs.emotion);
        assert_true(theirs.combat == FRAY_COMBAT_OUT || ours.combat != FRAY_COMBAT_OUT);
    }
    EACH(i, trigger_flags)
    {
        int64_t gained = fray_creature_flag(b->world, left, trigger_flags[i]) -
                         fray_creature_flag(a->world, stayed, trigger_flags[i]);
        assert_true(was_absent ? gained <= 0 : gained == 0);
    }
}

TEST(one_who_leaves_is_no_better_off_than_its_twin_who_stays)
{
    for (uint64_t seed = 1; seed <= 60; seed++) {
        fr_random random = {fr_mix(seed)};
        rig a = rig_open(content, NULL);
        rig b = rig_open(content, NULL);
        fray_entity stayed = spawn_named(&a, "Ana");
        fray_entity left = spawn_named(&b, "Ana");
        uint32_t leaves_at = 20 + fr_random_below(&random, 150);
        int absent_ticks = seed % 2 ? 0 : (int)fr_random_below(&random, 250);
        for (uint32_t tick = 0; tick < leaves_at + 100; tick++) {
            if (tick == leaves_at) {
                rig_run(&a, absent_ticks);
                left = leave_and_return(&b, left, (double)absent_ticks / TICK_RATE);
            }
            fr_random draw = {fr_random_below(&random, UINT32_MAX)};
            play_at_random(&a, stayed, draw);
            play_at_random(&b, left, draw);
            assert_no_better_off(&a, stayed, &b, left, absent_ticks > 0);
            assert_int_equal(pet_of(&b, left).id != 0, pet_of(&a, stayed).id != 0);
            if (pet_of(&a, stayed).id != 0) {
                assert_no_better_off(&a, pet_of(&a, stayed), &b, pet_of(&b, left),
                                     absent_ticks > 0);
            }
        }
        rig_close(&a);
        rig_close(&b);
    }
}

TEST(a_cast_does_not_land_after_its_caster_has_been_saved)
{
    for (int ticks = 1; ticks <= 12; ticks++) {
        rig r = rig_open(content, NULL);
        fray_entity hero = spawn_named(&r, "Ana");
        fray_entity sheep = rig_spawn(&r, FRAY_KIND_MOB, "sheep", 8, 5);
        rig_submit(&r, (fray_order){FRAY_ORDER_USE, .actor = hero, .target = sheep,
                                    .def = rig_find(&r, FRAY_KIND_ITEM, "bomb")});
        rig_run(&r, ticks);
        hero = leave_and_return(&r, hero, 0);
        rig_run(&r, 20);
        bool has_landed = rig_get(&r, sheep).hp < 50;
        assert_int_equal(rig_count_items(&r, hero, "bomb"), 5 - has_landed);
        assert_true(has_landed || ticks < 12);
        rig_close(&r);
    }
}

static void assert_each_fired(const rig *r, fray_entity hero, const int64_t *counts)
{
    EACH(i, trigger_flags)
    {
        assert_int_equal(fray_creature_flag(r->world, hero, trigger_flags[i]), counts[i]);
    }
}

TEST(neither_death_nor_taking_an_item_off_ends_a_triggers_cooldown)
{
    rig r = rig_open(content, NULL);
    fray_entity hero = spawn_named(&r, "Ana");
    fray_def charm = rig_find(&r, FRAY_KIND_ITEM, "charm");
    hurt(&r, hero, 200);
    rig_run(&r, 15);
    assert_each_fired(&r, hero, (int64_t[]){1, 1, 1, 1, 1, 1});

    rig_submit(&r, (fray_order){FRAY_ORDER_UNEQUIP, .actor = hero, .def = charm});
    rig_run(&r, 1);
    hero = leave_and_return(&r, hero, 1);
    rig_submit(&r, (fray_order){FRAY_ORDER_EQUIP, .actor = hero, .def = charm});
    hurt(&r, hero, 200);
    rig_run(&r, 15);
    assert_each_fired(&r, hero, (int64_t[]){1, 1, 1, 1, 1, 1});

    hurt(&r, hero, 2000);
    rig_run(&r, 15);
    assert_near(rig_get(&r, hero).hp, 1000);
    hurt(&r, hero, 200);
    rig_run(&r, 15);
    assert_each_fired(&r, hero, (int64_t[]){1, 1, 1, 2, 2, 1}); /* thresholds are once a life */

    rig_run(&r, 18 * TICK_RATE);
    hurt(&r, hero, 200);
    rig_run(&r, 1);
    assert_each_fired(&r, hero, (int64_t[]){2, 2, 2, 2, 2, 2});
    rig_close(&r);
}

TEST(loot_is_kept_for_one_who_leaves_and_comes_back)
{
    rig r = rig_open(content, NULL);
    fray_entity ana = spawn_named(&r, "Ana");
    fray_entity sheep = rig_spawn(&r, FRAY_KIND_MOB, "sheep", 6, 5);
    rig_submit(&r, (fray_order){FRAY_ORDER_DAMAGE, .actor = ana, .target = sheep, .amount = 1e3});
    rig_run(&r, 1);
    assert_false(fray_creature_may_loot(r.world, spawn_named(&r, "Ana"), sheep));
    ana = leave_and_return(&r, ana, 0);
    rig_run(&r, 1);
    assert_int_equal(fray_world_reload(r.world, r.defs), FRAY_OK);
    assert_true(fray_creature_may_loot(r.world, ana, sheep));
    assert_false(fray_creature_may_loot(r.world, spawn_named(&r, "Bo"), sheep));
    assert_false(fray_creature_may_loot(r.world, spawn_named(&r, NULL), sheep));
    rig_close(&r);
}

TEST(an_absence_is_a_length_of_time)
{
    rig r = rig_open(content, NULL);
    const double refused[] = {-1, NAN, INFINITY};
    fray_spawn spawn = fray_spawn_defaults();
    EACH(i, refused)
    {
        spawn.absence = refused[i];
        assert_int_equal(fray_world_spawn(r.world, &spawn, NULL), FRAY_ERROR_ARGUMENT);
    }
    fray_entity hero = leave_and_return(&r, spawn_named(&r, "Ana"), 1e300);
    rig_run(&r, 2);
    assert_int_equal(fray_world_reload(r.world, r.defs), FRAY_OK);
    assert_near(rig_get(&r, hero).hp, 1000);
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_who_leaves_is_no_better_off_than_its_twin_who_stays),
        cmocka_unit_test(a_cast_does_not_land_after_its_caster_has_been_saved),
        cmocka_unit_test(neither_death_nor_taking_an_item_off_ends_a_triggers_cooldown),
        cmocka_unit_test(loot_is_kept_for_one_who_leaves_and_comes_back),
        cmocka_unit_test(an_absence_is_a_length_of_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
