/* KEY=VALUE overrides. */
#include "content/loading.h"

static const fray_content *load_with(const char *const *overrides)
{
    fray_source source = fray_source_defaults();
    source.path = "s.toml";
    source.overrides = overrides;
    while (overrides[source.override_count]) {
        source.override_count++;
    }
    return load_source(source,
                       LIST("s.toml", "zone.z.size = [9, 9]\n"
                                      "mob.wolf = { armor = 1, personality = 'cautious' }\n"
                                      "mob.cub.extends = 'wolf'\n"
                                      "mob.bear.hp = 300\n"
                                      "ability.jab.extends = 'strike'\n"
                                      "actor = [{ id = 'hero', mob = 'cub', at = [1, 1] }]\n"
                                      "step = [{ do = 'stop', actor = 'hero' }]\n"));
}

static const fray_creature_def *hero_in(const fray_content *content)
{
    const fray_defs *defs = clean_defs(content);
    return fray_defs_mob(defs, fray_content_scenario(content)->actors[0].mob);
}

TEST(an_override_is_inherited)
{
    const fray_creature_def *hero =
        hero_in(load_with(LIST("mob.Wolf.armor=25", "actor.hero.hp = 50", "mob.cub.temper=timid")));
    assert_true(hero->armor == 25 && hero->hp == 50 && hero->temper == FRAY_TEMPER_TIMID);
    assert_true(hero_in(load_with(LIST("actor.hero.mob=bear")))->hp == 300);
}

TEST(an_override_reaches_into_tables_and_mud_keys)
{
    const fray_creature_def *hero = hero_in(load_with(
        LIST("mob.cub.personality.flee_at=0.5", "mob.cub.attributes.agility=3", "mob.cub.pl=9")));
    assert_true(hero->personality->style == FRAY_STYLE_CAUTIOUS &&
                hero->personality->flee_at == 0.5);
    assert_true(hero->hp == 9 && hero->attribute_count == 2 && hero->attributes[0].value == 3);
}

TEST(a_change_to_an_inherited_list_leaves_the_parent_alone)
{
    const fray_defs *defs = clean_defs(load_with(LIST("ability.jab.effects.0.amount=4",
                                                      "ability.\"punch left\".effects[0].scaling=1",
                                                      "ability.punch right.ep_cost=0")));
    assert_true(ability_named(defs, "jab")->effects[0].amount == 4);
    assert_true(ability_named(defs, "strike")->effects[0].amount == 10);
    assert_true(ability_named(defs, "punch left")->effects[0].scaling == 1);
    assert_true(ability_named(defs, "punch right")->ep_cost == 0);
}

TEST(settings_and_the_scenario_can_be_overridden)
{
    const fray_content *content = load_with(
        LIST("world.tick_rate=30", "scenario.seed=5", "step.0.time=2", "actor.hero.at=[3, 4]"));
    assert_int_equal(fray_defs_settings(clean_defs(content))->tick_rate, 30);
    const fray_scenario *scenario = fray_content_scenario(content);
    assert_true(scenario->seed == 5 && scenario->steps[0].time == 2 &&
                scenario->actors[0].at->y == 4);
}

TEST(a_wrong_override_is_named)
{
    static const char *const mistakes[][2] = {
        {"mob.wlof.armor=1",
         "override mob.wlof.armor=1: error: there is no mob `wlof`; did you mean"},
        {"mob.wolf.armour=1", "override mob.wolf.armour=1: error: unknown key `armour`"},
        {"mob.wolf.armor=-500", "override mob.wolf.armor=-500: error: `armor` must be at least"},
        {"mob.wolf.armor=lots", "`armor` must be a number"},
        {"mob.wolf.armor.x=1", "`armor` is a number, which has no `x`"},
        {"ability.jab.effects.1.amount=1", "`effects` is a list of 1, counted from 0"},
        {"actor.villain.hp=1", "there is no actor `villain`"},
        {"mob.wolf=1", "say which key"},
        {"wolf.armor=1", "begin with a kind"},
        {"mob.wolf.armor", "write KEY=VALUE"},
        {"", "write KEY=VALUE"},
    };
    for (size_t i = 0; i < COUNT(mistakes); i++) {
        assert_said(load_with(LIST(mistakes[i][0])), LIST(mistakes[i][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_override_is_inherited),
        cmocka_unit_test(an_override_reaches_into_tables_and_mud_keys),
        cmocka_unit_test(a_change_to_an_inherited_list_leaves_the_parent_alone),
        cmocka_unit_test(settings_and_the_scenario_can_be_overridden),
        cmocka_unit_test(a_wrong_override_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
