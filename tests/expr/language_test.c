/* The condition language means what Python means, and says where a text is wrong. */
#include "tools/fixture.h"

#include "base/memory.h"
#include "base/random.h"

#include <stdlib.h>
#include <string.h>

static const char scene[] = "actor = [{ id = 'hero', player = true, at = [5.5, 5.5] },\n"
                            "         { id = 'Grey Wolf', at = [9.5, 5.5] },\n"
                            "         { id = 'волк', at = [1.5, 1.5] }]\n"
                            "scenario.duration = 1\n"
                            "zone.arena.size = [20, 20]\n"
                            "item.coin = {}\n"
                            "aura.burning = {}\n";

TEST(operators_mean_what_they_do_in_python)
{
    static const char *const truths[] = {
        "1 + 2 * 3 == 7",
        "(1 + 2) * 3 == 9",
        "10 - 4 - 3 == 3",
        "24 / 4 / 3 == 2",
        "7 / 2 == 3.5",
        "7 / -2 == -3.5",
        "7 // 2 == 3",
        "-7 // 2 == -4",
        "7 // -2 == -4",
        "7.5 // 0.5 == 15",
        "-7 % 3 == 2",
        "7 % -3 == -2",
        "5.5 % 2 == 1.5",
        "- -3 == +3",
        "-2 * -2 == 4",
        "1 < 2 < 3",
        "not 1 < 3 < 2",
        "3 > 2 >= 2 != 1",
        "not 3 > 2 > 2",
        "(3 > 2) > 0",
        "not 1 == 2",
        "not not 3",
        "True or False and False",
        "not (False or 0 or None)",
        "(0 or 5) == 5",
        "(2 and 7) == 7",
        "(0 and 7) == 0",
        "True + True == 2",
        "True == 1",
        "(1 if 2 > 1 else 0) == 1",
        "(1 if False else 2 if False else 3) == 3",
        "2 in [1, 2]",
        "3 not in (1, 2,)",
        "1 not in []",
        "not 1 in [2]",
        "1 < 2 in [2]",
        "None is None",
        "hero is not None",
        "'it\\'s' == \"it's\"",
        "1_000 == 1e3",
        ".5 == 5e-1",
        "2. == 2",
        "abs(-2.5) == 2.5",
        "min(3, 1, 2) == 1",
        "max(-3, -1) == -1",
        "round(2.5) == 2",
        "round(3.5) == 4",
        "round(-1.26, 1) == -1.3",
        "round(1250, -2) == 1200",
        " 1\n ==\t1 ",
    };
    fixture s = fixture_open(scene);
    for (size_t i = 0; i < FR_COUNT(truths); i++) {
        assert_holds(&s, truths[i]);
    }
    assert_fails(&s, "0");
    assert_fails(&s, "None");
    assert_fails(&s, "1 > 2 or 2 in [1]");
    fixture_close(&s);
}

TEST(numbers_are_exact_decimals_that_saturate)
{
    fixture s = fixture_open(scene);
    assert_holds(&s, "0.1 + 0.2 == 0.3");
    assert_holds(&s, "0.0000015 == 0.000002 and 0.33333333333333333333333 == 1 / 3");
    assert_holds(&s, "1e9 * 1e9 == 1e9 + 1e9 == 1e9 / 0.000001 == 1e9 // 0.000001 == 1e9");
    assert_holds(&s, "-1e9 * 1e9 == -1e9 and 30000 * 30000 == 9e8");
    assert_holds(&s, "round(1e9, -1e9) == 0 and round(0.123456, 1e9) == 0.123456");
    fixture_close(&s);
}

TEST(what_would_raise_in_python_gives_none)
{
    fixture s = fixture_open(scene);
    assert_holds(&s, "1 / 0 == 1 // 0 == 1 % 0 == None");
    assert_holds(&s, "hero.target.hp + 1 == -hero.target.x == abs(hero.target.y) == None");
    assert_fails(&s, "hero.target.hp < 1 or hero.target.hp >= 1 or hero.target.hp == 0");
    assert_holds(&s, "hero.target.target.target == None and hero.target.hp != 0");
    fixture_close(&s);
}

TEST(names_and_ids_ignore_case_and_separators)
{
    fixture s = fixture_open(scene);
    assert_holds(&s, "grey_wolf.x == 9.5 and ВОЛК.x == 1.5 and grey_wolf != волк");
    assert_holds(&s, "hero.combat == 'Out Of Combat' and grey_wolf.name == 'grey-wolf'");
    assert_holds(&s, "hero.behavior not in ['converse'] and not hero.has('COIN')");
    fixture_close(&s);
}

TEST(mistakes_are_located_and_named)
{
    static const struct {
        const char *text;
        int offset;
        const char *message;
        const char *suggestion;
    } mistakes[] = {
        {"", 0, "expected a value, but the text ends", ""},
        {"hero.hp <", 9, "expected a value", ""},
        {"hreo.hp < 5", 0, "no creature or value `hreo`", "hero"},
        {"hero.stuned", 5, "a creature has no `stuned`", "stunned"},
        {"hero.armour > 1", 5, "a creature has no `armour`", "armor"},
        {"hero.has('coni')", 9, "there is no item `coni`", "coin"},
        {"hero.has(coin)", 9, "`coin`", ""},
        {"hero.has_aura('burnign')", 14, "there is no aura", "burning"},
        {"hero.has('coin' if hero.alive else 'cion')", 35, "there is no item", "coin"},
        {"hero.combat == 'in_cmbat'", 15, "there is no combat state", "in_combat"},
        {"'agnry' != hero.emotion", 0, "there is no emotion", "angry"},
        {"hero.behavior in ['idle', 'chace']", 26, "there is no behavior", "chase"},
        {"hero.casting == 'strkie'", 16, "there is no ability", "strike"},
        {"hero.faction == 'player'", 16, "there is no faction", "players"},
        {"hero.node == 'greeting'", 13, "there is no dialogue node", ""},
        {"hero.combat == hero.emotion", 15, "a combat state cannot be compared with an emotion",
         ""},
        {"hero.target == 'hero'", 15, "a creature cannot be compared with a text", "hero"},
        {"hero.hp == '5'", 11, "a number cannot be compared with a text", ""},
        {"hero.emotion < 3", 0, "needs a number, but `hero.emotion` is an emotion", ""},
        {"hero + 1", 0, "arithmetic needs a number", ""},
        {"hero.hp.x", 0, "needs a creature, but `hero.hp` is a number", ""},
        {"hero.combat == 'dead' or 'engaging'", 25, "is no test", ""},
        {"'hero.alive'", 0, "is no test", ""},
        {"hp < 5", 0, "as in `hero.hp`", ""},
        {"hero.hp()", 7, "is a value, not a function", ""},
        {"hero.has", 5, "needs its argument `item`", ""},
        {"hero.count('coin', 2)", 19, "takes no more arguments", ""},
        {"hero.has('coin', cuont=2)", 17, "has no parameter `cuont`", "count"},
        {"hero.has('coin', item='coin')", 22, "`item` is given twice", ""},
        {"hero.has(count=2, 'coin')", 18, "all need names", ""},
        {"hero.give('coin')", 5, "is an action", ""},
        {"hero.flag('')", 10, "a flag's name", ""},
        {"hero.hp = 5", 8, "found `=`", "=="},
        {"hero.alive && hero.moving", 11, "no `&&`", "and"},
        {"hero.alive AND hero.moving", 11, "found `AND`", "and"},
        {"!hero.alive", 0, "no `!`", "not"},
        {"hero.alive == true", 14, "`true`", "True"},
        {"hero.has(‘coin’)", 9, "no `‘`", "'"},
        {"hero.has('coin)", 9, "never closed", ""},
        {"hero.name == 'a\\", 15, "a backslash", ""},
        {"(1 + 2", 6, "expected `)`", ""},
        {"1 if True", 9, "expected `else`", ""},
        {"1 in 2", 5, "expected a list", ""},
        {"1 in [1] == True", 5, "a list cannot be compared", ""},
        {"2 ** 3", 3, "expected a value", ""},
        {"1; 2", 1, "no `;`", ""},
        {"time > 5s", 7, "neither a number nor a name", ""},
        {"1000000001", 0, "at most 1000000000", ""},
        {"1e99999999999999999999999", 0, "at most 1000000000", ""},
        {"hero.x < 1e-9", 9, "six decimals", ""},
    };
    fixture s = fixture_open(scene);
    for (size_t i = 0; i < FR_COUNT(mistakes); i++) {
        fray_condition_error error = {0};
        if (fixture_compile(&s, mistakes[i].text, &error) || error.offset != mistakes[i].offset ||
            !strstr(error.message, mistakes[i].message) ||
            (*mistakes[i].suggestion && strcmp(error.suggestion, mistakes[i].suggestion) != 0)) {
            fail_msg("%s: at %d, %s (%s)", mistakes[i].text, error.offset, error.message,
                     error.suggestion);
        }
    }
    fixture_close(&s);
}

/* `before` and `after` are each repeated around `middle`. The error is empty if it compiles. */
static fray_condition_error compile_repeated(const fixture *s, const char *before,
                                             const char *middle, const char *after, size_t times)
{
    char *text = calloc(times * (strlen(before) + strlen(after)) + strlen(middle) + 1, 1);
    char *end = text;
    for (size_t i = 0; i < 2 * times + 1; i++) {
        end = stpcpy(end, i < times ? before : i == times ? middle : after);
    }
    fray_condition_error error;
    fray_condition *condition = fixture_compile(s, text, &error);
    fray_condition_holds(
        condition, &(fray_situation){.world = s->runner.world, .creatures = s->runner.actors});
    fray_condition_destroy(condition);
    free(text);
    return error;
}

TEST(every_kind_of_nesting_stops_at_64)
{
    static const char *const nestings[][3] = {
        {"(", "1", ")"},           {"not ", "1", ""},       {"-", "1", ""},
        {"abs(", "1", ")"},        {"", "hero", ".target"}, {"1 in [", "1", "]"},
        {"1 if 0 else ", "1", ""},
    };
    fixture s = fixture_open(scene);
    for (size_t i = 0; i < FR_COUNT(nestings); i++) {
        const char *const *parts = nestings[i];
        assert_string_equal(compile_repeated(&s, parts[0], parts[1], parts[2], 64).message, "");
        assert_string_equal(compile_repeated(&s, parts[0], parts[1], parts[2], 65).message,
                            "this is nested more than 64 deep");
    }
    fixture_close(&s);
}

TEST(length_is_not_depth)
{
    fixture s = fixture_open(scene);
    assert_string_equal(compile_repeated(&s, "1+", "1", "", 30000).message, "");
    assert_string_equal(compile_repeated(&s, "0 or ", "1", "", 13000).message, "");
    assert_string_equal(compile_repeated(&s, "1+", "1", "", 40000).message,
                        "this is longer than 65536 bytes");
    fixture_close(&s);
}

TEST(any_jumble_of_words_runs_or_is_refused_at_a_place_within_it)
{
    static const char *const words[] = {
        "hero", ".target",   ".hp",  ".casting",   ".has(", "'coin'", "'strike'", "(",
        ")",    "[",         "]",    ",",          " and ", " or ",   " not ",    " in ",
        " if ", " else ",    "==",   "<",          "-",     "//",     "1",        "0",
        "None", "distance(", "min(", ".cooldown(", "'",     "\xE2",   "other="};
    fixture s = fixture_open(scene);
    fr_random random = {1};
    int accepted = 0;
    for (int round = 0; round < 20000; round++) {
        char text[256] = "";
        char *end = text;
        for (uint32_t count = fr_random_below(&random, 7); count > 0; count--) {
            end = stpcpy(end, words[fr_random_below(&random, FR_COUNT(words))]);
        }
        fray_condition_error error;
        fray_condition *condition = fixture_compile(&s, text, &error);
        fray_situation situation = {.world = s.runner.world, .creatures = s.runner.actors};
        fray_condition_holds(condition, &situation);
        assert_true(condition || (*error.message && error.offset <= end - text));
        accepted += condition != NULL;
        fray_condition_destroy(condition);
    }
    assert_true(accepted > 300);
    fixture_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_mean_what_they_do_in_python),
        cmocka_unit_test(numbers_are_exact_decimals_that_saturate),
        cmocka_unit_test(what_would_raise_in_python_gives_none),
        cmocka_unit_test(names_and_ids_ignore_case_and_separators),
        cmocka_unit_test(mistakes_are_located_and_named),
        cmocka_unit_test(every_kind_of_nesting_stops_at_64),
        cmocka_unit_test(length_is_not_depth),
        cmocka_unit_test(any_jumble_of_words_runs_or_is_refused_at_a_place_within_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
