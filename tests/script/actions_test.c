/* What each action does, and that a list of them happens whole or not at all. */
#include "tools/fixture.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

typedef struct scene {
    char text[2048];
} scene;

/* A priest whose one choice runs these actions, which are the inside of a TOML list. */
static scene scene_with(const char *actions)
{
    scene made;
    snprintf(
        made.text, sizeof made.text,
        "scenario.duration = 1\n"
        "world = { attributes = ['faith'], host_actions = ['open_gate', 'ring_bell'] }\n"
        "zone.temple.size = [20, 20]\n"
        "item = { coin = {}, relic = {} }\n"
        "aura.blessed.duration = 9\n"
        "ability.bless = { target = 'ally', effects = [{ type = 'aura', aura = 'blessed' }] }\n"
        "dialogue.priest.greeting.text = 'Yes?'\n"
        "dialogue.priest.greeting.choices = [{ text = 'Do it', action = [%s] }]\n"
        "[[actor]]\nid = 'hero'\nplayer = true\nat = [5.5, 5.5]\nabilities = ['strike']\n"
        "hp = 10\nhp_max = 90\nhp_regen = 0\nmp = 0\nmp_max = 40\nmp_regen = 0\n"
        "inventory = [{ item = 'coin', count = 5 }]\nflags.debt = 2\n"
        "[[actor]]\nid = 'priest'\nat = [6.5, 5.5]\ndialogue = 'priest'\nfaction = 'players'\n"
        "abilities = ['strike']\n",
        actions);
    return made;
}

static fray_refusal ask(fixture *s)
{
    fray_entity hero = fixture_actor(s, "hero");
    fixture_order(
        s, (fray_order){FRAY_ORDER_TALK, .actor = hero, .target = fixture_actor(s, "priest")});
    assert_holds(s, "hero.talking");
    fray_refusal refusal =
        fixture_order(s, (fray_order){FRAY_ORDER_REPLY, .actor = hero, .value = 1});
    fixture_run(s, 1);
    return refusal;
}

TEST(each_action_takes_effect)
{
    static const char *const cases[][2] = {
        {"\"give('relic')\"", "hero.count('relic') == 1"},
        {"\"take('coin', 5)\"", "not hero.has('coin')"},
        {"\"give('coin', count('coin') / 2)\"", "hero.count('coin') == 7"},
        {"\"take('coin', 0)\", \"npc.give('relic', count=2)\"", "priest.count('relic') == 2"},
        {"\"give('relic' if hp < 50 else 'coin')\"", "hero.has('relic')"},
        {"\"give('relic', 2)\", \"take('relic')\"", "hero.count('relic') == 1"},
        {"\"set_flag('met')\", \"set_flag('debt', -4)\"",
         "hero.flag('met') - hero.flag('debt') == 5"},
        {"\"add_flag('debt')\", \"add_flag('debt', 10)\"", "hero.flag('debt') == 13"},
        {"\"add_flag('debt', 1e9)\"", "hero.flag('debt') == 1e9"},
        {"\"add_flag('debt', 5)\", \"set_flag('old', flag('debt'))\"", "hero.flag('old') == 2"},
        {"\"add_stat('faith', 1.5)\", \"add_stat('hp_max', 10)\"",
         "hero.base_stat('faith') == 1.5 and hero.hp_max == 100 and hero.hp == 20"},
        {"\"learn('bless')\", \"forget('strike')\"",
         "hero.knows('bless') and not hero.knows('strike')"},
        {"\"learn('strike')\", \"forget('bless')\", \"give('relic')\"", "hero.has('relic')"},
        {"'heal'", "hero.hp == 90 and hero.mp == 0"},
        {"'heal(5)', \"heal(pool='mp')\"", "hero.hp == 15 and hero.mp == 40"},
        {"\"cast('bless')\"", "hero.has_aura('blessed') and not priest.has_aura('blessed')"},
        {"\"cast('bless', npc)\"", "priest.has_aura('blessed') and not hero.has_aura('blessed')"},
        {"\"set_emotion('sad')\"", "priest.emotion == 'sad' and hero.emotion == 'calm'"},
        {"\"player.set_emotion('happy', 5)\"", "hero.emotion == 'happy'"},
        {"'teleport(npc.x + 8, 2.5)'", "hero.x == 14.5 and hero.y == 2.5"},
    };
    for (size_t i = 0; i < FR_COUNT(cases); i++) {
        fixture s = fixture_open(scene_with(cases[i][0]).text);
        assert_fails(&s, cases[i][1]);
        assert_int_equal(ask(&s), FRAY_REFUSAL_NONE);
        assert_holds(&s, cases[i][1]);
        fixture_close(&s);
    }
}

TEST(one_that_cannot_be_done_stops_those_before_it)
{
    static const char *const impossible[] = {
        "\"take('coin', 6)\"",
        "\"take('coin', 3)\", \"take('coin', 3)\"",
        "\"take('coin', 6)\", \"give('coin', 6)\"",
        "\"npc.give('coin', 9)\", \"take('coin', 6)\"",
        "\"take('coin', -flag('debt'))\"",
        "\"give('coin', -1 / 2)\"",
        "\"give('coin', 1e9)\"",
        "\"give('coin', 1 / 0)\"",
        "\"npc.owner.give('coin')\"",
        "'heal(-hp)'",
        "'attack'",
        "'teleport(21, 5)'",
    };
    for (size_t i = 0; i < FR_COUNT(impossible); i++) {
        char actions[256];
        snprintf(actions, sizeof actions, "\"give('relic')\", \"set_flag('debt', 0)\", 'heal', %s",
                 impossible[i]);
        fixture s = fixture_open(scene_with(actions).text);
        assert_int_equal(ask(&s), FRAY_REFUSAL_CONDITION);
        assert_holds(&s, "not hero.has('relic') and hero.flag('debt') == 2 and hero.hp == 10");
        assert_holds(&s, "hero.count('coin') == 5 and hero.talking");
        fixture_close(&s);
    }
}

typedef struct temple {
    bool is_bell_broken;
    int asked, run;
    fray_action gate;
} temple;

static bool allow_action(void *context, fray_world *world, const fray_action *action)
{
    (void)world;
    temple *t = context;
    t->asked++;
    return !t->is_bell_broken || strcmp(action->name, "ring_bell") != 0;
}

static void run_action(void *context, fray_world *world, const fray_action *action)
{
    (void)world;
    temple *t = context;
    if (t->run++ == 0) {
        t->gate = *action;
    }
}

/* A host comes with a world's creation, so this goes on in a loaded copy. */
static void give_host(fixture *s, temple *t)
{
    fray_host host = fray_host_defaults();
    host.context = t;
    host.allow_action = allow_action;
    host.run_action = run_action;
    fray_world_def def = fray_world_defaults();
    def.defs = s->runner.scenario->defs;
    def.host = &host;
    fray_buffer saved = {0};
    assert_int_equal(fray_world_save(s->runner.world, &saved), FRAY_OK);
    fray_world_destroy(s->runner.world);
    assert_int_equal(fray_world_load(&def, saved.data, saved.size, &s->runner.world), FRAY_OK);
    fray_buffer_free(&saved);
}

TEST(the_host_is_asked_about_all_of_its_actions_before_any_runs)
{
    fixture s = fixture_open(
        scene_with("\"take('coin')\", \"open_gate('north', flag('debt') + 0.5)\", 'Ring_Bell'")
            .text);
    temple t = {.is_bell_broken = true};
    give_host(&s, &t);
    assert_int_equal(ask(&s), FRAY_REFUSAL_CONDITION);
    assert_int_equal(t.asked, 2);
    assert_int_equal(t.run, 0);
    assert_holds(&s, "hero.count('coin') == 5");

    t.is_bell_broken = false;
    assert_int_equal(ask(&s), FRAY_REFUSAL_NONE);
    assert_int_equal(t.run, 2);
    assert_holds(&s, "hero.count('coin') == 4");
    assert_string_equal(t.gate.name, "open_gate");
    assert_int_equal(t.gate.subject.id, fixture_actor(&s, "hero").id);
    assert_int_equal(t.gate.speaker.id, fixture_actor(&s, "priest").id);
    assert_int_equal(t.gate.argument_count, 2);
    assert_string_equal(t.gate.arguments[0].text, "north");
    assert_true(!t.gate.arguments[1].text && t.gate.arguments[1].number == 2.5);
    fixture_close(&s);
}

TEST(a_mistaken_action_is_an_error_at_load)
{
    static const char *const mistakes[][3] = {
        {"\"giev('coin')\"", "there is no action `giev`", "give"},
        {"'open_gat'", "there is no action `open_gat`", "open_gate"},
        {"'summon_dragon'", "`host_actions`", NULL},
        {"\"give('relik')\"", "there is no item `relik`", "relic"},
        {"\"add_stat('fiath', 1)\"", "there is no stat `fiath`", "faith"},
        {"'give'", "needs its argument `item`", NULL},
        {"\"give('coin', 'two')\"", "`give` needs a whole number", NULL},
        {"\"take('coin', -1)\"", "needs a whole number from 0 up, not -1", NULL},
        {"\"add_flag('debt', 0.5)\"", "needs a whole number, not 0.5", NULL},
        {"'heal(-0.5)'", "needs a number from 0 up", NULL},
        {"\"give('coin') and heal\"", "several actions go in a list", NULL},
        {"'open_gate(npc)'", "is a creature", NULL},
        {"'open_gate(1, 2, 3, 4, 5, 6, 7, 8, 9)'", "takes no more arguments", NULL},
        {"\"plyer.give('coin')\"", "`plyer`", "player"},
    };
    for (size_t i = 0; i < FR_COUNT(mistakes); i++) {
        fray_content *content = fixture_load(scene_with(mistakes[i][0]).text);
        const fray_diagnostic *diagnostic = fray_content_diagnostic(content, 0);
        assert_non_null(diagnostic);
        if (!strstr(diagnostic->message, mistakes[i][1])) {
            fail_msg("%s: %s", mistakes[i][0], diagnostic->message);
        }
        if (mistakes[i][2]) {
            assert_string_equal(diagnostic->suggestion, mistakes[i][2]);
        }
        fray_content_destroy(content);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_action_takes_effect),
        cmocka_unit_test(one_that_cannot_be_done_stops_those_before_it),
        cmocka_unit_test(the_host_is_asked_about_all_of_its_actions_before_any_runs),
        cmocka_unit_test(a_mistaken_action_is_an_error_at_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
