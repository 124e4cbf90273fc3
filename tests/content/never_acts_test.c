/* Warnings of content that loads and can never act. */
#include "content/loading.h"

TEST(keys_for_npcs_on_a_class)
{
    assert_said(advise("item.ear = {}\n"
                       "[class.knight]\n"
                       "loot = ['ear']\n"
                       "experience = 5\n"
                       "bank = true\n"
                       "temper = 'timid'\n"
                       "triggers = [{ on = 'aggro', action = \"say('Ha')\" }, { on = 'kill', "
                       "action = \"say('Ho')\" }]\n"),
                LIST("3:1: warning: `loot` does nothing for a player",
                     "4:1: warning: `experience` does nothing", "5:1: warning: `bank` does nothing",
                     "6:1: warning: `temper` does nothing",
                     "7:20: warning: this `aggro` trigger never fires: it is for NPCs"));
}

TEST(triggers_that_never_fire)
{
    assert_said(advise("world.levels = [0, 10]\n"
                       "mob.rat.triggers = [{ on = 'level_up', action = \"say('Eek')\" },\n"
                       "  { on = 'respawn', action = \"say('Eek')\" },\n"
                       "  { on = 'enter', target = 'other', action = \"say('Eek')\" }]\n"
                       "class.knight.triggers = [{ on = 'level_up', action = 'heal' }, { on = "
                       "'respawn', action = 'heal' }]\n"
                       "zone.z = { size = [2, 2], triggers = [{ on = 'evade', action = 'heal' },\n"
                       "  { on = 'enter', target = 'other', action = 'heal' }] }\n"),
                LIST("2:28: warning: this `level_up` trigger never fires: only players gain levels",
                     "3:10: warning: this `respawn` trigger never fires",
                     "4:28: warning: this trigger acts on nobody",
                     "6:46: warning: this `evade` trigger never fires"));
}

TEST(an_aura_that_ends_too_soon)
{
    assert_said(
        advise(
            "aura.sting = { duration = 2, effects = [{ type = 'periodic_damage', period = 3 }] }\n"
            "aura.fuse = { duration = 2, triggers = [{ on = 'timer', interval = 2.5, action = "
            "'heal' }] }\n"
            "aura.exact = { duration = 2, effects = [{ type = 'periodic_damage', period = 2 }] }\n"
            "aura.endless.effects = [{ type = 'periodic_damage', period = 3 }]\n"
            "aura.varies = { duration = '1 + self.power', effects = [{ type = 'periodic_heal', "
            "period = 3 }] }\n"
            "aura.worn = { duration = 2, effects = [{ type = 'periodic_heal', period = 3 }] }\n"
            "item.charm = { slot = 'neck', aura = 'worn' }\n"),
        LIST("1:78: warning: `sting` lasts 2 s, so it ends before this `period` of 3 s is up",
             "2:68: warning: `fuse` lasts 2 s"));
}

TEST(quests_that_nothing_starts_or_finishes)
{
    assert_said(
        advise("quest.lost = {}\n"
               "quest.endless = {}\n"
               "quest.base = {}\n"
               "quest.whole = { extends = 'base', reward = \"start_quest('Endless')\" }\n"
               "item.letter.action = [\"start_quest('whole')\", \"finish_quest('whole')\"]\n"
               "mob = { rat = {}, mouse = { counts_as = 'rat' } }\n"),
        LIST("1:7: warning: nobody can start the quest `lost`",
             "2:7: warning: nobody can finish the quest `endless`",
             "6:29: warning: `counts_as` does nothing"));
}

TEST(objectives_that_nobody_can_meet)
{
    assert_said(
        advise("item.tail = {}\nitem.gem = {}\nitem.coin = {}\nitem.grail = {}\n"
               "mob.rat = {}\nmob.imp = {}\nmob.dragon = {}\n"
               "mob.mouse = { counts_as = 'rat', loot = [{ one_of = ['tail'] }] }\n"
               "mob.baker.shop = { currency = 'coin' }\n"
               "zone.z = { size = [2, 2], spawners = [{ mob = 'mouse' }] }\n"
               "item.map.action = [\"start_quest('q')\", \"finish_quest('q')\", \"give('gem')\", "
               "\"spawn('imp', 1, 1)\"]\n"
               "quest.q.objectives = [{ kill = 'rat' }, { kill = 'imp' }, { item = 'tail' }, { "
               "item = 'gem' },\n"
               "  { item = 'coin' },\n"
               "  { kill = 'dragon' },\n"
               "  { item = 'grail' }]\n"),
        LIST("14:12: warning: nobody can meet this objective: nothing spawns or summons `dragon`",
             "15:12: warning: nobody can meet this objective: nothing drops, sells or gives "
             "`grail`"));
}

TEST(waking_in_a_world_without_knockouts)
{
    assert_said(advise("world.wake_at = 0.5\n"), LIST("1:7: warning: `wake_at` does nothing"));
    clean_defs(advise("world.wake_at = 0.5\nmob.boxer.defeat = 'knockout'\n"));
}

TEST(levels_beyond_the_highest)
{
    assert_said(
        advise("world.levels = [0, 10, 20]\n"
               "class.knight.unlocks = { strike = 3, duck = 4 }\n"
               "class.hero.level = 5\n"
               "mob.troll = { level = 9, unlocks = { strike = 9, duck = 10 } }\n"
               "item.sword = { slot = 'hand', condition = 'level >= 4' }\n"
               "item.knife = { slot = 'hand', condition = 'level >= 3' }\n"),
        LIST("2:45: warning: `knight` never unlocks `duck` at level 4: the highest is 3",
             "3:20: warning: level 5 is above the world's highest",
             "4:57: warning: `troll` never unlocks `duck` at level 10: an NPC gains no levels",
             "5:43: warning: no player can meet this"));
}

TEST(levels_in_a_world_without_them)
{
    assert_said(
        advise("[class.knight]\n"
               "unlocks = { strike = 2 }\n"
               "triggers = [{ on = 'level_up', action = 'heal' }]\n"),
        LIST("2:22: warning: `knight` never unlocks `strike` at level 2: the world has no `levels`",
             "3:20: warning: this `level_up` trigger never fires: the world has no `levels`"));
}

TEST(levels_that_actions_give_unlock_abilities)
{
    clean_defs(advise("class.knight.unlocks = { strike = 2 }\n"
                      "item.tome.action = \"add_flag('level')\"\n"));
}

TEST(keys_of_items_that_do_nothing)
{
    assert_said(advise("world.slots = { finger = 2, ears = 2 }\n"
                       "item.ring = { slot = 'finger', condition = 'hp > 1', price = 5 }\n"
                       "item.stud = { slot = 'ear', refusal = 'No' }\n"
                       "item.rock = { condition = 'hp > 1', reusable = true }\n"
                       "item.purse = { action = \"take('rock')\", refusal = 'No' }\n"),
                LIST("no item has the slot `ears`; did you mean `ear`?",
                     "3:29: warning: `refusal` does nothing without a `condition`",
                     "4:15: warning: `condition` does nothing on an item with no",
                     "4:37: warning: `reusable` does nothing"));
}

TEST(a_refusal_with_nothing_to_refuse)
{
    assert_said(
        advise("ability.nap.refusal = 'No'\n"
               "mob.clerk.dialogue = 'd'\n"
               "dialogue.d.greeting = { text = '', choices = [{ text = '', refusal = 'No' },\n"
               "  { text = '', action = 'heal', refusal = 'No' }] }\n"
               "[zone.z]\n"
               "size = [3, 1]\n"
               "warps = [{ region = [0, 0, 1, 1], to = [2, 0], refusal = 'No' }]\n"
               "doors = [{ id = 'd', region = [1, 0, 2, 1], refusal = 'No' }]\n"),
        LIST("1:13: warning: `refusal` does nothing", "3:60: warning: `refusal` does nothing",
             "7:48: warning: `refusal` does nothing", "8:45: warning: `refusal` does nothing"));
}

TEST(zone_flags_that_nothing_sets)
{
    assert_said(
        advise("item.lever = { action = \"set_zone_flag('drained')\", condition = "
               "\"zone_flag('draind') == 0\" }\n"
               "item.pump = { action = \"set_flag('wet')\", condition = \"zone_flag('wet') or "
               "flag('drained')\" }\n"
               "zone.z = { size = [2, 2], saved = ['Drained', 'burnt'] }\n"),
        LIST("the zone flag `draind` is always 0: no action sets it; did you mean `drained`?",
             "the zone flag `wet` is always 0", "the flag `drained` is always 0",
             "3:48: warning: the zone flag `burnt` is always 0"));
}

TEST(a_host_may_set_a_zone_flag)
{
    clean_defs(advise("world.host_actions = ['ring_bell']\n"
                      "zone.z = { size = [2, 2], saved = ['siege'] }\n"));
}

TEST(flags_that_the_engine_or_a_stored_character_has)
{
    assert_said(advise("world.levels = [0, 10]\n"
                       "mob.rat = {}\n"
                       "quest.rats = { objectives = [{ kill = 'rat' }], description = "
                       "\"${flag('quest.rats.rat')} dead\" }\n"
                       "item.letter.action = [\"start_quest('rats')\", \"finish_quest('rats')\"]\n"
                       "item.letter.condition = \"flag('level') + flag('experience') + "
                       "flag('quest.rats') + flag('quest.bats')\"\n"
                       "class.knight.triggers = [{ on = 'enter', condition = "
                       "\"flag('old_stage')\", action = 'heal' }]\n"
                       "ability.jab.effects = [{ type = 'damage', amount = \"flag('fury')\" }]\n"),
                LIST("the flag `quest.bats` is always 0", "the flag `fury` is always 0"));
}

TEST(services_that_nobody_offers)
{
    assert_said(
        advise("item.coin = {}\n"
               "mob.smith = { shop = { currency = 'coin' }, dialogue = 'd' }\n"
               "mob.apprentice.dialogue = 'd'\n"
               "dialogue.d.greeting = { text = '', choices = [{ text = '', action = ['open_shop', "
               "'open_bank'] }] }\n"
               "mob.imp.triggers = [{ on = 'damaged', target = 'other', action = 'open_shop()' }]\n"
               "item.card.action = 'open_bank'\n"
               "mob.miser.shop = { currency = 'coin', buys_at = 0 }\n"),
        LIST("4:84: warning: `open_bank` always fails: no mob with this dialogue has a `bank`",
             "5:67: warning: `open_shop` always fails: this mob has no `shop`",
             "6:21: warning: `open_bank` always fails", "7:11: warning: `shop` does nothing"));
}

TEST(expressions_that_are_shown_as_typed)
{
    assert_said(
        advise("item.coin = { name = 'coin of ${name}', description = \"You have "
               "${count('coni')}.\" }\n"
               "item.bell.action = [\"say('${hp} and ${hpp}')\", \"tell('It\\\\'s "
               "${count(\\\\'coin\\\\')}')\"]\n"
               "item.note.description = 'Only ${hp'\n"
               "item.fine = { description = \"${count('coin')} for $5 {or so}\", custom = { text = "
               "'${anything}' } }\n"),
        LIST("1:31: warning: this `${...}` is shown as it is typed: `name` is never filled in",
             "did you mean `coin`?", "2:39: warning: this `${...}` is shown as it is typed",
             "3:31: warning: this `${...}` is shown as it is typed: this `${` has no `}`"));
}

TEST(places_that_nobody_can_get_to)
{
    assert_said(advise("[zone.z]\n"
                       "rows = '..#.###'\n"
                       "respawn_at = [2.5, 0.5]\n"
                       "doors = [{ id = 'good', region = [2, 0, 3, 1] }, { id = 'buried', region = "
                       "[5, 0, 6, 1] }]\n"
                       "warps = [{ region = [2, 0, 3, 1], to = [0.5, 0.5] }]\n"
                       "triggers = [{ on = 'enter', region = [6.5, 0, 7, 1], action = 'heal' }]\n"),
                LIST("3:14: warning: `respawn_at` lies inside a wall",
                     "4:50: warning: nobody can reach the door `buried`",
                     "6:38: warning: this trigger's region lies inside a wall"));
}

TEST(definitions_that_nobody_has)
{
    assert_said(advise("resource.rage = {}\n"
                       "dialogue.unsaid.greeting.text = 'Hello'\n"),
                LIST("nobody has `rage`", "nobody speaks `unsaid`"));
}

TEST(keys_that_need_another)
{
    assert_said(advise("archetype.plain = { heal_below = 0.5, opener_time = 1 }\n"
                       "archetype.healer.heal_below = 0.5\n"
                       "mob.calm.personality = { retarget_chance = 0.9 }\n"
                       "mob.clerk.schedule = [{ hour = 1, waypoints = [[1, 1]] }]\n"),
                LIST("1:21: warning: `heal_below` does nothing without specialty",
                     "1:39: warning: `opener_time` does nothing",
                     "3:26: warning: `retarget_chance` does nothing",
                     "4:35: warning: `waypoints` does nothing without state"));
}

TEST(two_spawners_of_one_boss_under_a_lockout)
{
    assert_said(
        advise("mob = { lich.boss = true, rat = {} }\n"
               "zone.a = { size = [9, 9], spawners = [{ mob = 'lich' }, { mob = 'lich' }] }\n"
               "[zone.crypt]\nsize = [9, 9]\ninstance = 'party'\nlockout = 60\n"
               "spawners = [{ mob = 'lich', count = 2 }, { mob = 'rat' }, { mob = 'rat' },\n"
               "            { mob = 'Lich' }]\n"),
        LIST("8:13: warning: another spawner has the boss"));
}

TEST(a_summon_that_gives_experience)
{
    assert_said(advise("mob = { imp.experience = 5, wisp.experience = 'level' }\n"
                       "ability.call.effects = [{ type = 'summon', mob = 'imp' }, { type = "
                       "'summon', mob = 'wisp' }]\n"),
                LIST("each summoned `imp` gives rewards", "each summoned `wisp` gives rewards"));
}

TEST(a_scenario_may_give_a_class_or_a_mob_the_other_role)
{
    const char *const *files =
        LIST("w/world.toml",
             "world.levels = [0, 10]\n"
             "zone.z.size = [9, 9]\n"
             "class.base.archetype = 'rogue'\n"
             "class.thief.extends = 'base'\n"
             "class.knight.archetype = 'defender'\n"
             "mob.wolf.triggers = [{ on = 'level_up', action = 'heal' }]\n",
             "w/duel.toml",
             "scenario.world = '.'\n"
             "actor = [{ id = 'a', class = 'thief' }, { id = 'b', mob = 'wolf', player = true },\n"
             "         { id = 'c', class = 'knight', player = true }]\n");
    fray_source source = fray_source_defaults();
    source.advise = true;
    source.path = "w";
    assert_said(load_source(source, files), LIST("5:14: warning: `archetype` does nothing"));
    source.path = "w/duel.toml";
    assert_said(load_source(source, files), LIST("5:14: warning: `archetype` does nothing"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_for_npcs_on_a_class),
        cmocka_unit_test(triggers_that_never_fire),
        cmocka_unit_test(an_aura_that_ends_too_soon),
        cmocka_unit_test(quests_that_nothing_starts_or_finishes),
        cmocka_unit_test(objectives_that_nobody_can_meet),
        cmocka_unit_test(waking_in_a_world_without_knockouts),
        cmocka_unit_test(levels_beyond_the_highest),
        cmocka_unit_test(levels_in_a_world_without_them),
        cmocka_unit_test(levels_that_actions_give_unlock_abilities),
        cmocka_unit_test(keys_of_items_that_do_nothing),
        cmocka_unit_test(a_refusal_with_nothing_to_refuse),
        cmocka_unit_test(zone_flags_that_nothing_sets),
        cmocka_unit_test(a_host_may_set_a_zone_flag),
        cmocka_unit_test(flags_that_the_engine_or_a_stored_character_has),
        cmocka_unit_test(services_that_nobody_offers),
        cmocka_unit_test(expressions_that_are_shown_as_typed),
        cmocka_unit_test(places_that_nobody_can_get_to),
        cmocka_unit_test(definitions_that_nobody_has),
        cmocka_unit_test(keys_that_need_another),
        cmocka_unit_test(two_spawners_of_one_boss_under_a_lockout),
        cmocka_unit_test(a_summon_that_gives_experience),
        cmocka_unit_test(a_scenario_may_give_a_class_or_a_mob_the_other_role),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
