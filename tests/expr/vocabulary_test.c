/* Each word reads what it says it does. */
#include "tools/fixture.h"

static const char scene[] =
    "scenario.duration = 1\n"
    "world = { attributes = ['intellect'], start_hour = 23.5, hour_length = 1 }\n"
    "zone.yard.rows = '''\n........\n....#...\n........\n........\n'''\n"
    "item.coin = {}\n"
    "item.ring = { slot = 'finger', aura = 'wise' }\n"
    "aura.wise.effects = [{ type = 'stat', stat = 'intellect', add = 5 }]\n"
    "aura.chill = { duration = 4, max_stacks = 3, effects = [{ type = 'slow', magnitude = 0.1 }] "
    "}\n"
    "aura.daze = { duration = 1, effects = [{ type = 'stun' }] }\n"
    "aura.net = { duration = 1, effects = [{ type = 'root' }] }\n"
    "ability.bolt = { range = 9, cast_time = 0.5, cooldown = 3, mp_cost = 10,"
    " effects = [{ type = 'damage', amount = 20 }] }\n"
    "mob.rat = {}\n"
    "zone.yard.spawners = [{ mob = 'rat', count = 2, region = [0, 3, 3, 4] }]\n"
    "[[actor]]\n"
    "id = 'hero'\nplayer = true\nat = [1.3, 1.5]\nhp = 40\nhp_max = 80\nmp_regen = 0\n"
    "abilities = ['strike', 'bolt']\nattributes.intellect = 7\nflags.gold = 12\ncan_fly = true\n"
    "inventory = [{ item = 'coin', count = 3 }, { item = 'ring', equipped = true }]\n"
    "[[actor]]\nid = 'cat'\nat = [0.5, 0.5]\nowner = 'hero'\nstance = 'passive'\n"
    "[[actor]]\nid = 'wolf'\nat = [3.3, 1.5]\nspeed = 0\nemotion = 'sad'\nabilities = ['strike']\n"
    "[[actor]]\nid = 'hidden'\nat = [6.5, 1.5]\n";

static fray_def find(const fixture *s, fray_kind kind, const char *id)
{
    return fray_defs_find(s->runner.scenario->defs, kind, id);
}

static void order_hero(fixture *s, fray_order order)
{
    order.actor = fixture_actor(s, "hero");
    assert_int_equal(fixture_order(s, order), FRAY_REFUSAL_NONE);
}

static void afflict(fixture *s, const char *aura)
{
    order_hero(s, (fray_order){FRAY_ORDER_APPLY_AURA, .target = fixture_actor(s, "hero"),
                               .def = find(s, FRAY_KIND_AURA, aura)});
}

TEST(a_creature_at_rest)
{
    fixture s = fixture_open(scene);
    assert_holds(&s, "hero.x == 1.3 and hero.y == 1.5 and hero.speed == 5 and not hero.moving");
    assert_holds(&s, "hero.hp == 40 and hero.hp_max == 80 and hero.hp_fraction == 0.5");
    assert_holds(&s, "hero.mp == hero.mp_max == 50 and hero.ep == hero.ep_max == 100");
    assert_holds(
        &s, "hero.intellect == hero.stat('intellect') == hero.base_stat('intellect') + 5 == 12");
    assert_holds(&s, "hero.count('coin') == 3 and hero.has('coin', 3) and not hero.has('coin', 4)");
    assert_holds(&s, "hero.equipped('ring') and not hero.equipped('coin')");
    assert_holds(&s, "hero.flag('Gold') == 12 and hero.flag('unset') == 0");
    assert_holds(&s, "hero.knows('bolt') and not wolf.knows('bolt')");
    assert_holds(&s, "hero.aura_remaining('wise') == 1e9 and hero.aura_remaining('chill') == 0");
    assert_holds(&s, "hero.is_player and not cat.is_player and cat.faction == 'players'");
    assert_holds(&s, "cat.owner == hero and hero.owner == None and hero.pet_count == 1");
    assert_holds(&s,
                 "wolf.emotion == 'sad' and wolf.interaction == -0.2 and hero.interaction == 0");
    assert_holds(&s,
                 "wolf.behavior == 'idle' and wolf.posture == 'standing' and not wolf.in_combat");
    assert_holds(&s, "hero.hostile(wolf) and not hero.hostile(cat)");
    fixture_close(&s);
}

TEST(space_is_read_as_a_method_or_as_a_function)
{
    fixture s = fixture_open(scene);
    assert_holds(&s, "hero.distance(wolf) == distance(wolf, hero) == 2");
    assert_holds(&s, "hero.distance_to(4.3, 5.5) == 5");
    assert_holds(&s, "can_see(hero, wolf) and not hero.can_see(hidden)");
    assert_holds(&s, "not in_reach(hero, wolf) and in_reach(hero, wolf, 'bolt')");
    assert_holds(&s, "not hero.in_reach(hidden, ability='bolt') and count(hero, 'coin') == 3");
    fixture_close(&s);
}

TEST(the_world)
{
    fixture s = fixture_open(scene);
    assert_holds(&s, "time == tick == 0 and hour == 23.5 and zone == 'yard' and tick_rate == 10");
    fixture_run(&s, 7);
    assert_holds(&s, "time == 0.7 and tick == 7 and hour == 0.2 and population('rat') == 2");
    fixture_close(&s);
}

TEST(moving_and_being_held)
{
    fixture s = fixture_open(scene);
    order_hero(&s, (fray_order){FRAY_ORDER_MOVE, .point = {0, 1}, .flags = FRAY_ORDER_SPRINT});
    assert_holds(&s,
                 "hero.moving and hero.sprinting and hero.facing_y == 1 and hero.facing_x == 0");
    order_hero(&s, (fray_order){FRAY_ORDER_POSTURE, .value = FRAY_POSTURE_FLYING});
    assert_holds(&s, "hero.flying and not (hero.locked or hero.rooted or hero.stunned)");
    afflict(&s, "chill");
    afflict(&s, "chill");
    assert_holds(&s, "hero.has_aura('chill') and hero.stacks('chill') == 2 and hero.speed == 4");
    assert_holds(&s, "3.9 <= hero.aura_remaining('chill') <= 4 and hero.stat('speed') == 5");
    afflict(&s, "net");
    assert_holds(&s, "hero.rooted and not hero.stunned");
    afflict(&s, "daze");
    order_hero(&s, (fray_order){FRAY_ORDER_LOCK_MOVEMENT, .value = 1});
    assert_holds(&s, "hero.stunned and hero.locked and hero.speed == 0");
    fixture_close(&s);
}

TEST(a_fight)
{
    fixture s = fixture_open(scene);
    fray_entity wolf = fixture_actor(&s, "wolf");
    order_hero(&s, (fray_order){FRAY_ORDER_CAST, .target = wolf,
                                .def = find(&s, FRAY_KIND_ABILITY, "bolt")});
    assert_holds(&s, "hero.casting == 'bolt' and wolf.casting == None");
    assert_holds(&s, "hero.cooldown(hero.casting) == 0");
    fixture_run(&s, 9);
    assert_holds(&s, "not hero.casting and 2.4 <= hero.cooldown('bolt') <= 2.6 and hero.mp == 40");
    assert_holds(&s, "wolf.target == hero and wolf.threat(hero) >= 20 and wolf.threat(cat) == 0");
    assert_holds(&s, "wolf.threat_count == 1 and wolf.in_combat and wolf.combat == 'in_combat'");
    assert_holds(&s, "not hero.attacking and not wolf.evading");
    order_hero(&s, (fray_order){FRAY_ORDER_ATTACK, .target = wolf});
    assert_holds(&s, "hero.attacking");
    order_hero(&s, (fray_order){FRAY_ORDER_DAMAGE, .target = wolf, .amount = 500});
    assert_holds(&s, "wolf.exists and not wolf.alive and wolf.hp == 0");
    fixture_close(&s);
}

TEST(a_despawned_creature_is_none_even_when_its_place_is_taken)
{
    fixture s = fixture_open(scene);
    fixture_order(&s, (fray_order){FRAY_ORDER_DESPAWN, .actor = fixture_actor(&s, "wolf")});
    fray_spawn spawn = fray_spawn_defaults();
    fray_entity newcomer;
    assert_int_equal(fray_world_spawn(s.runner.world, &spawn, &newcomer), FRAY_OK);
    assert_holds(&s, "wolf == None and not wolf and wolf.hp == None == wolf.combat == wolf.name");
    assert_holds(&s,
                 "wolf.exists == wolf.alive == wolf.has('coin') == hero.can_see(wolf) == False");
    assert_holds(&s, "distance(hero, wolf) == None and (wolf or hero) == hero");
    fixture_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_creature_at_rest),
        cmocka_unit_test(space_is_read_as_a_method_or_as_a_function),
        cmocka_unit_test(the_world),
        cmocka_unit_test(moving_and_being_held),
        cmocka_unit_test(a_fight),
        cmocka_unit_test(a_despawned_creature_is_none_even_when_its_place_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
