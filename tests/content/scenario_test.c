/* Scenarios: their actors, steps and expectations. */
#include "content/loading.h"

#include <string.h>

static const char stage[] = "zone.z.size = [9, 9]\n"
                            "item.key = {}\n"
                            "aura.hex = {}\n"
                            "actor = [{ id = 'a' }, { id = 'b' }]\n";

static const fray_content *load_staged(const char *more)
{
    return load_text(text_of("%s%s", stage, more));
}

static const fray_scenario *clean_scenario(const fray_content *content)
{
    clean_defs(content);
    assert_non_null(fray_content_scenario(content));
    return fray_content_scenario(content);
}

TEST(actors_are_mobs_of_their_own)
{
    const char *world = "[mob.wolf]\nname = 'grey wolf'\nhp = 45\narmor = 1\n[class.mage]\nmp = "
                        "80\n[zone.wild]\nsize = [5, 5]\n";
    const char *fight = "[scenario]\n"
                        "world = '..'\n"
                        "duration = 4\n"
                        "seed = 9007199254740993\n"
                        "tick_rates = [10, 30]\n"
                        "[zone.arena]\n"
                        "size = [20, 20]\n"
                        "[mob.wolf]\n"
                        "armor = 2\n"
                        "[[actor]]\n"
                        "id = 'wolf'\n"
                        "mob = 'wolf'\n"
                        "pl = 70\n"
                        "owner = 'hero'\n"
                        "stance = 'passive'\n"
                        "group = 'pack'\n"
                        "role = 'tank'\n"
                        "[[actor]]\n"
                        "id = 'hero'\n"
                        "class = 'mage'\n"
                        "player = true\n"
                        "name = 'Ann'\n"
                        "at = [5.5, 6.5]\n";
    const fray_scenario *scenario =
        clean_scenario(load_files("w/t/s.toml", LIST("w/w.toml", world, "w/t/s.toml", fight)));
    assert_true(scenario->duration == 4 && scenario->seed == 9007199254740993U);
    assert_true(scenario->tick_rate_count == 2 && scenario->tick_rates[1] == 30);
    assert_string_equal(fray_defs_id(scenario->defs, FRAY_KIND_ZONE, scenario->zone), "arena");
    const fray_actor *wolf = &scenario->actors[0];
    const fray_creature_def *mob = fray_defs_mob(scenario->defs, wolf->mob);
    assert_true(mob->hp == 70 && mob->armor == 2 && mob_named(scenario->defs, "wolf")->hp == 45);
    assert_string_equal(mob->name, "wolf");
    assert_true(wolf->owner == 1 && !wolf->is_player && !wolf->at);
    assert_true(wolf->stance == FRAY_STANCE_PASSIVE && wolf->role == FRAY_ROLE_TANK);
    assert_string_equal(wolf->group, "pack");
    const fray_actor *hero = &scenario->actors[1];
    assert_true(hero->is_player && hero->at->y == 6.5 && hero->owner == FRAY_NO_ACTOR);
    assert_true(fray_defs_mob(scenario->defs, hero->mob)->mp == 80);
    assert_string_equal(fray_defs_name(scenario->defs, FRAY_KIND_MOB, hero->mob), "Ann");
}

static void assert_order(const char *keys, fray_order expected)
{
    const char *verb = fray_order_name(expected.type);
    const fray_scenario *scenario =
        clean_scenario(load_staged(text_of("step = [{ do = '%s', %s }]", verb, keys)));
    const fray_step *step = scenario->steps;
    const fray_order *order = &step->order;
    assert_int_equal(step->actor, strstr(keys, "actor") ? 0 : FRAY_NO_ACTOR);
    assert_int_equal(step->target, strstr(keys, "target") ? 1 : FRAY_NO_ACTOR);
    assert_int_equal(order->type, expected.type);
    assert_int_equal(order->flags, expected.flags);
    assert_int_equal(order->value, expected.value);
    assert_int_equal(order->def, expected.def);
    assert_true(order->point.y == expected.point.y && order->amount == expected.amount);
    assert_int_equal(fray_id_compare(order->name, expected.name), 0);
}

#define ACTOR "actor = 'a'"
#define TARGET "target = 'b'"
#define ORDER(name, ...) ((fray_order){.type = FRAY_ORDER_##name, __VA_ARGS__})

TEST(there_is_a_verb_for_each_order_of_a_player)
{
    assert_order(ACTOR ", direction = [0, -1]", ORDER(INPUT, .point.y = -1));
    assert_order(ACTOR ", direction = [0, 1], sprint = true",
                 ORDER(MOVE, .point.y = 1, .flags = FRAY_ORDER_SPRINT));
    assert_order(ACTOR ", to = [1, 2], append = true, no_run = true",
                 ORDER(WALK_TO, .point.y = 2, .flags = FRAY_ORDER_APPEND | FRAY_ORDER_NO_RUN));
    assert_order(ACTOR ", ability = 'strike', " TARGET, ORDER(CAST, .def = 1));
    assert_order(ACTOR ", item = 'key', to = [1, 2]",
                 ORDER(USE, .def = 1, .point.y = 2, .flags = FRAY_ORDER_AT_POINT));
    assert_order(ACTOR ", item = 'key'", ORDER(EQUIP, .def = 1));
    assert_order(ACTOR ", item = 'key'", ORDER(UNEQUIP, .def = 1));
    assert_order(ACTOR ", posture = 'resting'", ORDER(POSTURE, .value = FRAY_POSTURE_RESTING));
    assert_order(ACTOR ", choice = 2", ORDER(REPLY, .value = 2));
    assert_order(ACTOR ", stance = 'passive'", ORDER(PET_STANCE, .value = FRAY_STANCE_PASSIVE));
    const fray_order_type plain[] = {FRAY_ORDER_STOP, FRAY_ORDER_RELEASE, FRAY_ORDER_PET_FOLLOW,
                                     FRAY_ORDER_PET_STAY, FRAY_ORDER_DESPAWN};
    for (size_t i = 0; i < COUNT(plain); i++) {
        assert_order(ACTOR, (fray_order){.type = plain[i]});
    }
    const fray_order_type aimed[] = {FRAY_ORDER_ATTACK, FRAY_ORDER_FINISH,     FRAY_ORDER_LOOT,
                                     FRAY_ORDER_TALK,   FRAY_ORDER_PET_ATTACK, FRAY_ORDER_FLEE};
    for (size_t i = 0; i < COUNT(aimed); i++) {
        assert_order(ACTOR ", " TARGET, (fray_order){.type = aimed[i]});
    }
}

TEST(there_is_a_verb_for_each_order_of_the_host)
{
    assert_order(TARGET ", amount = 5, school = 'fire', damage_type = 'true'",
                 ORDER(DAMAGE, .amount = 5, .name = "fire", .value = FRAY_DAMAGE_TRUE));
    assert_order(TARGET ", amount = 5, pool = 'mp', " ACTOR,
                 ORDER(HEAL, .amount = 5, .value = FRAY_POOL_MP));
    assert_order(TARGET ", aura = 'hex'", ORDER(APPLY_AURA, .def = 1));
    assert_order(TARGET ", aura = 'hex'", ORDER(REMOVE_AURA, .def = 1));
    assert_order(ACTOR ", to = [1, 2]", ORDER(TELEPORT, .point.y = 2));
    assert_order(ACTOR, ORDER(LOCK_MOVEMENT, .value = 1));
    assert_order(ACTOR ", locked = false", ORDER(LOCK_MOVEMENT, .value = 0));
    assert_order("at = [1, 2], tile = 'low'",
                 ORDER(SET_TILE, .point.y = 2, .value = FRAY_TILE_LOW));
    assert_order(ACTOR ", item = 'key'", ORDER(GIVE, .def = 1, .value = 1));
    assert_order(ACTOR ", item = 'key', count = 3", ORDER(TAKE, .def = 1, .value = 3));
    assert_order(ACTOR ", flag = 'xp', value = -4", ORDER(SET_FLAG, .name = "xp", .value = -4));
    assert_order(ACTOR ", stat = 'armor', amount = -2",
                 ORDER(ADD_STAT, .name = "armor", .amount = -2));
    assert_order(ACTOR ", ability = 'strike'", ORDER(LEARN, .def = 1));
    assert_order(ACTOR ", ability = 'strike'", ORDER(FORGET, .def = 1));
    assert_order(ACTOR ", emotion = 'sad', duration = 3",
                 ORDER(SET_EMOTION, .value = FRAY_EMOTION_SAD, .amount = 3));
    assert_order(ACTOR ", party = 7", ORDER(SET_PARTY, .value = 7));
    assert_order(ACTOR ", from = [1, 2]", ORDER(FLEE, .point.y = 2, .flags = FRAY_ORDER_AT_POINT));
}

TEST(steps_are_sorted_by_time_and_then_as_written)
{
    const fray_scenario *scenario = clean_scenario(
        load_staged("step = [{ time = 2, actor = 'a', do = 'input', direction = [1, 0] },\n"
                    "        { time = 1, actor = 'b', do = 'stop' },\n"
                    "        { time = 1, actor = 'a', do = 'input', direction = [0, 1] }]\n"));
    const fray_step *steps = scenario->steps;
    assert_true(steps[0].actor == 1 && steps[1].time == 1 && steps[2].time == 2);
    assert_true(steps[1].order.sequence == 1 && steps[2].order.sequence == 2);
    assert_int_equal(steps[2].order.id, 3);
}

TEST(an_expectation_has_a_time_a_span_or_the_end)
{
    const fray_scenario *scenario = clean_scenario(
        load_staged("expect = [{ that = 'a.alive', time = 2 }, { that = 'b.alive', from = 3 },\n"
                    "          { that = 'a.hp > 0', to = 4 }, { that = 'damage() == 0' }]\n"));
    const double spans[][2] = {{2, 2}, {3, 10}, {0, 4}, {10, 10}};
    assert_int_equal(scenario->expectation_count, COUNT(spans));
    for (size_t i = 0; i < COUNT(spans); i++) {
        const fray_expectation *expectation = &scenario->expectations[i];
        assert_true(expectation->from == spans[i][0] && expectation->to == spans[i][1]);
        assert_non_null(expectation->condition);
    }
    assert_int_equal(scenario->expectations[2].place.line, 6);
}

TEST(mistakes_in_steps_and_expectations_are_located)
{
    static const char *const mistakes[][2] = {
        {"step = [{ actor = 'a' }]", "5:9: error: this step needs `do`"},
        {"step = [{ do = 'atack' }]", "did you mean `attack`?"},
        {"step = [{ do = 'stop' }]", "a step that does `stop` needs `actor`"},
        {"step = [{ do = 'stop', actor = 'c' }]", "5:32: error: there is no actor `c`"},
        {"step = [{ do = 'stop', actor = 'a', to = [1, 1] }]", "`stop` takes no `to`"},
        {"step = [{ do = 'stop', actor = 'a', time = 11 }]", "its `duration` is 10"},
        {"step = [{ do = 'learn', actor = 'a', ability = 'strke' }]", "did you mean `strike`?"},
        {"step = [{ do = 'flee', actor = 'a' }]", "needs `target` or `from`"},
        {"step = [{ do = 'heal', target = 'a', amount = -1 }]", "`amount` must be at least 0"},
        {"step = [{ do = 'add_stat', actor = 'a', stat = 'armour', amount = 1 }]", "mean `armor`?"},
        {"step = [{ do = 'damage', target = 'a', school = 'x', amount = 1 }]", "no school `x`"},
        {"step = [{ do = 'use', actor = 'a', item = 'key', target = 'b', to = [1, 1] }]",
         "not both"},
        {"[step]\ndo = 'stop'", "double brackets"},
        {"[[expects]]", "did you mean `expect`?"},
        {"expect = [{ time = 1 }]", "this expect needs `that`"},
        {"expect = [{ that = 'a.hp > c.hp' }]", "5:28: error: "},
        {"expect = [{ that = 'a.alive', from = 3, to = 2 }]", "`from` is later than `to`"},
        {"expect = [{ that = 'a.alive', time = 3, to = 4 }]", "not both"},
        {"scenario.seed = 1.5", "`seed` must be a whole number"},
        {"scenario.tick_rates = [5]", "`tick_rates` must be at least 10"},
        {"scenario.zone = 'y'", "there is no zone `y`"},
        {"zone.y.size = [1, 1]", "this scenario needs `zone`"},
        {"scenario.world = 'gone'", "5:18: error: cannot read `gone`"},
    };
    for (size_t i = 0; i < COUNT(mistakes); i++) {
        assert_said(load_staged(mistakes[i][0]), LIST(mistakes[i][1]));
    }
}

TEST(mistakes_in_actors_are_located)
{
    static const char *const mistakes[][2] = {
        {"{ hp = 1 }", "this actor needs `id`"},
        {"{ id = 'a' }, { id = 'A' }", "the actor `a` is already defined"},
        {"{ id = 'a', plyer = true }",
         "unknown key `plyer` in this creature; did you mean `player`?"},
        {"{ id = 'a', armor = -500 }", "2:30: error: `armor` must be at least"},
        {"{ id = 'a', mob = 'x' }", "there is no mob `x`"},
        {"{ id = 'a', at = [10, 1] }", "outside the zone, which is 9 by 9"},
        {"{ id = 'a', owner = 'b' }, { id = 'b', owner = 'a' }", "this is a cycle"},
    };
    for (size_t i = 0; i < COUNT(mistakes); i++) {
        assert_said(load_text(text_of("zone.z.size = [9, 9]\nactor = [%s]", mistakes[i][0])),
                    LIST(mistakes[i][1]));
    }
    assert_said(load_text("[scenario]"), LIST("this scenario has no zone"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(actors_are_mobs_of_their_own),
        cmocka_unit_test(there_is_a_verb_for_each_order_of_a_player),
        cmocka_unit_test(there_is_a_verb_for_each_order_of_the_host),
        cmocka_unit_test(steps_are_sorted_by_time_and_then_as_written),
        cmocka_unit_test(an_expectation_has_a_time_a_span_or_the_end),
        cmocka_unit_test(mistakes_in_steps_and_expectations_are_located),
        cmocka_unit_test(mistakes_in_actors_are_located),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
