/* Warnings of content that is valid but probably a mistake. */
#include "content/loading.h"

TEST(an_unreachable_dialogue_node)
{
    assert_said(
        advise("[dialogue.a]\n"
               "greeting = { text = '', choices = [{ text = '', next_node = 'Near' }] }\n"
               "near = { text = '', choices = [{ text = '', next_node = 'greeting' }, { text = '' "
               "}] }\n"
               "island = { text = '', choices = [{ text = '', next_node = 'shore' }] }\n"
               "shore = { text = '', choices = [{ text = '', next_node = 'island' }] }\n"
               "[mob.speaker]\ndialogue = 'a'\n"),
        LIST("4:1: warning: the node `island` is unreachable", "5:1: warning: the node `shore`"));
}

TEST(places_where_nobody_can_stand)
{
    assert_said(advise("mob = { rat = {}, bat = { flying = true } }\n"
                       "[zone.z]\n"
                       "rows = '#.~'\n"
                       "start = [0.5, 0.5]\n"
                       "spawners = [{ mob = 'rat', region = [0, 0, 1, 1] },\n"
                       "            { mob = 'rat', region = [0, 0, 2, 1] },\n"
                       "            { mob = 'rat', region = [2, 0, 3, 1] },\n"
                       "            { mob = 'bat', region = [2, 0, 3, 1] },\n"
                       "            { mob = 'rat', patrol = [[1, 0], [7, 0]] }]\n"
                       "warps = [{ region = [1, 0, 2, 1], to = [0.5, 0.5] }]\n"),
                LIST("4:9: warning: the start lies inside a wall",
                     "5:13: warning: this spawner lies inside a wall",
                     "7:13: warning: this spawner lies inside a low obstacle",
                     "9:13: warning: a point of this spawner's patrol lies outside",
                     "10:10: warning: this warp leads to a place inside a wall"));
}

TEST(an_ability_that_can_never_be_afforded)
{
    assert_said(
        advise("ability.nova.mp_cost = 60\n"
               "aura.deep.effects = [{ type = 'stat', stat = 'mp_max', add = 10 }]\n"
               "mob.poor.abilities = ['nova']\n"
               "mob.tired = { pl = 9, max_stamina = 4, moves = ['duck', 'sweep'] }\n"
               "mob.rich = { mp = 0, mp_max = 60, abilities = ['nova'] }\n"
               "mob.blessed = { auras = ['deep'], abilities = ['nova'] }\n"),
        LIST("3:23: warning: `poor` can never afford `nova`, which costs 60 MP: it has at most 50",
             "`tired` can never afford `sweep`, which costs 6 EP"));
}

TEST(a_preferred_distance_beyond_every_range)
{
    assert_said(advise("ability = { dart = { range = 8 }, bow = { range = 15 }, "
                       "fireball = { range = 20 } }\n"
                       "mob.short = { archetype = 'archer', abilities = ['strike', 'dart'] }\n"
                       "mob.long = { archetype = 'archer', abilities = ['dart', 'bow'] }\n"
                       "mob.imp = { archetype = 'caster', abilities = ['fireball'] }\n"
                       "mob.brawler.abilities = ['strike']\n"),
                LIST("2:27: warning: the `preferred_distance` of `archer`, 15, is beyond every "
                     "range that `short` has: its longest is 8"));
}

TEST(an_aggressive_mob_with_nothing_to_fight_with)
{
    assert_said(advise("mob.toothless.temper = 'aggressive'\n"
                       "mob.beast.temper = 'aggressive'\n"
                       "mob.wolf = { extends = 'beast', abilities = ['strike'] }\n"),
                LIST("1:24: warning: `toothless` is aggressive, but has no `abilities`"));
}

TEST(a_flag_that_nothing_sets)
{
    assert_said(advise("[item.key]\n"
                       "action = ['set_flag(\"opened\")', \"add_flag('tries', flag('luck'))\"]\n"
                       "[class.thief]\n"
                       "flags = { by_the_host = 0 }\n"
                       "[ability.sneak]\n"
                       "condition = \"flag('Tries') + flag(self, 'by the host') > flag('opend')\"\n"
                       "custom.condition = \"flag('none of our business')\"\n"
                       "[item.note]\n"
                       "action = 'say(\"flag(\\\"quoted\\\")\")'\n"),
                LIST("2:57: warning: the flag `luck` is always 0", "did you mean `opened`?"));
}

TEST(a_heal_that_is_for_enemies)
{
    assert_said(advise("[ability]\n"
                       "mend.effects = [{ type = 'heal', amount = 5 }]\n"
                       "mercy = { target = 'enemy', effects = [{ type = 'heal', amount = 5 }] }\n"
                       "drain.effects = [{ type = 'heal', amount = 5, on = 'self' }]\n"),
                LIST("2:1: warning: `mend` only heals or restores, but with no `target`"));
}

TEST(a_cost_in_a_resource_that_the_creature_lacks)
{
    assert_said(advise("resource.rage = {}\n"
                       "ability.slam.cost.rage = 5\n"
                       "mob.calm.abilities = ['slam']\n"
                       "mob.cross = { resources = ['rage'], abilities = ['slam'] }\n"),
                LIST("3:23: warning: `calm` can never afford `slam`: `rage` is not among"));
}

TEST(a_summon_that_can_be_farmed)
{
    assert_said(advise("item.ear = {}\n"
                       "mob = { imp.loot = ['ear'], wisp = {} }\n"
                       "ability.call.effects = [{ type = 'summon', mob = 'imp' },\n"
                       "  { type = 'summon', mob = 'imp', rewards = true },\n"
                       "  { type = 'summon', mob = 'wisp' }]\n"),
                LIST("3:50: warning: each summoned `imp` gives rewards"));
}

TEST(a_move_with_no_power_behind_it)
{
    assert_said(advise("mob.weak.moves = ['sweep', 'duck']\n"
                       "mob.strong = { pl = 10, moves = ['sweep'] }\n"),
                LIST("1:19: warning: `weak` does no damage with `sweep`"));
}

TEST(keys_of_a_mind_that_do_nothing)
{
    assert_said(advise("mob.hunter.behavior = 'chase'\n"
                       "mob.lost.waypoints = [[1, 1], [2, 2]]\n"
                       "mob.sentry = { behavior = 'patrol', waypoints = [[1, 1], [2, 2]] }\n"
                       "archetype.stiff.variety_chance = 0.5\n"
                       "archetype.melee.variety_chance = 0.5\n"),
                LIST("1:23: warning: as a routine, `chase` only stands",
                     "2:22: warning: `lost` never walks its `waypoints`",
                     "4:34: warning: `variety_chance` does nothing without `variety_states`"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unreachable_dialogue_node),
        cmocka_unit_test(places_where_nobody_can_stand),
        cmocka_unit_test(an_ability_that_can_never_be_afforded),
        cmocka_unit_test(a_preferred_distance_beyond_every_range),
        cmocka_unit_test(an_aggressive_mob_with_nothing_to_fight_with),
        cmocka_unit_test(a_flag_that_nothing_sets),
        cmocka_unit_test(a_heal_that_is_for_enemies),
        cmocka_unit_test(a_cost_in_a_resource_that_the_creature_lacks),
        cmocka_unit_test(a_summon_that_can_be_farmed),
        cmocka_unit_test(a_move_with_no_power_behind_it),
        cmocka_unit_test(keys_of_a_mind_that_do_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
