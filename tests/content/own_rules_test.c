/* Mistakes in a game's own rules are load errors that say where they are, and what is wrong. */
#include "content/loading.h"

typedef struct mistake {
    const char *text, *error;
} mistake;

static void check_all(const mistake *mistakes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        assert_said(load_text(mistakes[i].text), LIST(mistakes[i].error));
    }
}

TEST(in_formulas_and_resources)
{
    static const mistake mistakes[] = {
        {"ability.a.effects = [{ type = 'damage', amount = 'roll(1, 6) + self.strenght' }]",
         "1:69: error: a creature has no `strenght`; did you mean `strength`?"},
        {"ability.a.mp_cost = 'roll(1, 6)'", "1:22: error: `roll` cannot be used here, since this "
                                             "value is read more than once or only shown"},
        {"ability.a.cooldown = 'event.amount'",
         "1:23: error: there is no `event` here: only in triggers, auras and the world's formulas"},
        {"stat = { a.formula = 'b + 1', b.formula = 'a * 2' }",
         "1:43: error: `b` and `a` are worked out from each other, in a cycle"},
        {"stat.a.formula = 'hp / 2'", "1:19: error: a stat's formula cannot read `hp`, only other "
                                      "stats, flags, auras and equipment"},
        {"ability.a.cost.rgae = 5\nresource.rage = {}",
         "1:23: error: there is no resource `rgae`; did you mean `rage`?"},
        {"ability.a.effects = [{ type = 'remove_aura', tags = ['poisen'] }]\naura.b.tags = "
         "['poison']",
         "1:54: error: there is no ability or aura with the tag `poisen`; did you mean `poison`?"},
    };
    check_all(mistakes, COUNT(mistakes));
}

TEST(in_levels_items_quests_and_zones)
{
    static const mistake mistakes[] = {
        {"world.levels = [0, 50, 50]",
         "1:16: error: level 3 needs 50 experience in all, which is no more than level 2"},
        {"world.levels = '10 * level'",
         "1:16: error: a formula for `levels` needs `max_level`, and no list"},
        {"world = { levels = '10 * levl', max_level = 5 }",
         "1:26: error: this formula can read only `level`, not `levl`; did you mean `level`?"},
        {"zone.z = { size = [4, 4], respawn_at = [-1, 2] }",
         "1:40: error: a negative place needs a zone with `movement = \"host\"`"},
        {"world.slots.finger = 1.5", "1:22: error: a slot has from 1 to 16 places"},
        {"item.a.stats.armor = 1",
         "1:8: error: an item's `stats` holds while it is equipped, so it needs a `slot`"},
        {"item.a = { slot = 'head', stats.armour = 1 }",
         "1:42: error: there is no stat `armour`; did you mean `armor`?"},
        {"item = { coin = {}, a = {} }\nmob.m.shop = { currency = 'coin', sells = ['a'] }",
         "2:44: error: `a` has no `price` to be sold at"},
        {"mob.m.loot = [{ chance = 0.5 }]",
         "1:15: error: this loot needs `item`, or else `one_of`"},
        {"quest.q.objectives = [{ condition = 'hp > 5' }]",
         "1:23: error: a `condition` needs a `text`, for the quest log to show"},
        {"quest.q.reward = \"finish_quest('q')\"",
         "1:18: error: a quest's reward cannot finish a quest"},
        {"quest.q = {}\nitem.a.condition = \"quest('q') == 'redy'\"",
         "2:35: error: there is no quest status `redy`; did you mean `ready`?"},
        {"item.a.action = \"open_door('gate')\"", "1:28: error: there is no door `gate`"},
        {"zone.z = { size = [4, 4], doors = [{ id = 'a', region = [3, 3, 5, 4] }] }",
         "1:57: error: this door lies outside the zone, which is 4 by 4"},
        {"zone.z = { size = [4, 4], triggers = [{ on = 'timer', interval = 1, action = "
         "\"tell('Hi')\" }] }",
         "1:39: error: a zone's timer is about no creature; with target = \"other\" it runs for "
         "each player"},
        {"mob.m.triggers = [{ on = 'enter', region = [0, 0, 1, 1], action = 'heal' }]",
         "1:44: error: only a zone's trigger can have a `region`"},
    };
    check_all(mistakes, COUNT(mistakes));
}

TEST(in_instances)
{
#define TOWN "zone.town.size = [4, 4]\n"
    static const mistake mistakes[] = {
        {"zone.z = { size = [4, 4], max_players = 5 }",
         "1:41: error: `max_players` is about a zone's copies, so it needs `instance`"},
        {"zone.z = { size = [4, 4], keep_empty = 1800 }",
         "1:40: error: `keep_empty` is about a zone's copies, so it needs `instance`"},
        {"zone.z = { size = [4, 4], lockout = 60 }",
         "1:37: error: `lockout` is about a zone's copies, so it needs `instance`"},
        {"zone.z = { size = [4, 4], instance = 'overflow' }",
         "1:38: error: `instance = \"overflow\"` needs `max_players`, to say when a copy is full"},
        {"zone.z = { size = [4, 4], instance = 'overflow', max_players = 9, lockout = 1 }",
         "1:77: error: `lockout` needs `instance = \"party\"`: strangers share an overflow copy"},
        {"zone.z = { size = [4, 4], instance = 'party' }",
         "1:38: error: the start zone cannot have `instance = \"party\"`, since those who are "
         "refused a copy need somewhere to go: set the world's `start_zone` to another"},
        {TOWN "zone.z = { size = [4, 4], instance = 'party', saved = ['a'] }",
         "2:55: error: each copy of an instance has its own flags, so none can be `saved`"},
        {"zone.town = { size = [4, 4], spawners = [{ mob = 'm' }] }\n"
         "zone.z = { size = [4, 4], instance = 'party' }\n"
         "mob.m.schedule = [{ hour = 1, location = [1, 1, 'z'] }]",
         "1:42: error: the schedule of `m` leads into the instance `z`, and NPCs cannot enter or "
         "leave one"},
        {TOWN "zone.z = { size = [4, 4], instance = 'party', spawners = [{ mob = 'm' }] }\n"
              "mob.m.schedule = [{ hour = 1, location = [1, 1, 'town'] }]",
         "2:59: error: the schedule of `m` leads out of the instance `z`, and NPCs cannot enter or "
         "leave one"},
    };
    check_all(mistakes, COUNT(mistakes));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_formulas_and_resources),
        cmocka_unit_test(in_levels_items_quests_and_zones),
        cmocka_unit_test(in_instances),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
