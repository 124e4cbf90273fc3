/* The text and position of diagnostics. */
#include "content/loading.h"

#include <stdlib.h>
#include <string.h>

typedef struct mistake {
    const char *text, *said;
} mistake;

static void assert_each(const mistake *mistakes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        assert_said(load_text(mistakes[i].text), LIST(mistakes[i].said));
    }
}

TEST(a_diagnostic_shows_its_line_and_a_suggestion)
{
    const fray_diagnostic *typo =
        fray_content_diagnostic(load_text("[ability.a]\r\n  cooldwon = 4\r\n"), 0);
    const char *expected =
        "w.toml:2:3: error: unknown key `cooldwon` in this ability; did you mean `cooldown`?\n"
        "    2 |   cooldwon = 4\n"
        "      |   ^\n";
    char text[256];
    assert_int_equal(fray_diagnostic_format(typo, text, sizeof text), strlen(expected));
    assert_string_equal(text, expected);
    assert_int_equal(fray_diagnostic_format(typo, text, 7), strlen(expected));
    assert_string_equal(text, "w.toml");
    assert_int_equal(fray_diagnostic_format(typo, NULL, 0), strlen(expected));
}

TEST(each_wrong_value_gets_one_error)
{
    static const mistake mistakes[] = {
        {"[mob.a]\nhp = 'x'", "2:6: error: `hp` must be a number, not text"},
        {"[mob.a]\nhp = nan", "2:6: error: `hp` must be a finite number"},
        {"[mob.a]\nhp = -1", "2:6: error: `hp` must be at least"},
        {"[mob.a]\nsize = 1.5", "2:8: error: `size` must be a whole number"},
        {"[mob.a]\nsize = 1e12", "2:8: error: `size` must be at most 16"},
        {"[mob.a]\ncan_fly = 1", "2:11: error: `can_fly` must be true or false"},
        {"[mob.a]\ntemper = 'timd'",
         "2:10: error: `temper` cannot be `timd`; did you mean `timid`?"},
        {"[mob.a]\ntemper = 'x'", "it is defensive, aggressive, watchful or timid"},
        {"[mob.a]\nabilities = 'strike'", "2:13: error: `abilities` must be a list"},
        {"[mob.a]\nabilities = [3]", "2:14: error: each entry of `abilities` must be text"},
        {"[mob.a]\nabilities = ['strike', 'stike']",
         "2:24: error: there is no ability `stike`; did"},
        {"[mob.a]\nhome = [1, 2]",
         "2:8: error: `home` must be written [x_min, y_min, x_max, y_max]"},
        {"[mob.a]\nwaypoints = [[1, 9999]]", "2:18: error: `y` must be at most 4096"},
        {"[mob.a]\nresistances = { fyre = 1 }", "there is no school `fyre`; did you mean `fire`?"},
        {"[mob.a]\npersonality = 'x'", "2:15: error: `style` cannot be `x`"},
        {"[mob.a]\n[mob.a.loot]\nchance = 1", "`loot` must be a list, not a table"},
        {"[mob.a]\npl = 'x'", "2:6: error: `pl` must be a number"},
        {"[world]\nemotions.angy.speed = 1", "2:10: error: a key of `emotions` cannot be `angy`"},
        {"[world]\nformat = 2", "2:10: error: `format` must be at most 1"},
        {"[ability.a]\nmp_cost = -1", "2:11: error: `mp_cost` must be at least 0"},
        {"[ability.a]\ncondition = 'hp > 1 and hpp'", "2:25: error: "},
        {"[ability.a]\ncondition = '''\nhp > 1\nand hpp'''", "4:5: error: "},
        {"[aura.a]\neffects = [{ type = 'periodic_heal', period = 0 }]",
         "2:47: error: `period` must"},
    };
    assert_each(mistakes, COUNT(mistakes));
}

TEST(each_wrong_key_gets_one_error)
{
    static const mistake mistakes[] = {
        {"[mob.a]\nHP = 1", "2:1: error: unknown key `HP` in this creature; did you mean `hp`?"},
        {"[mob.a]\nid = 'b'", "2:1: error: unknown key `id`"},
        {"[mob.a]\nextend = 'b'", "did you mean `extends`?"},
        {"[mobs.a]", "1:2: error: unknown table `mobs`; did you mean `mob`?"},
        {"[mob]\nhp = 1", "2:1: error: `hp` must be in a table with an id"},
        {"[[mob]]", "`mob` must be written as a table: [mob.ID]"},
        {"[ability.a]\neffects = [{ amount = 1 }]", "2:12: error: this effect needs `type`"},
        {"[ability.a]\neffects = [{ type = 'aura' }]", "with type = \"aura\", needs `aura`"},
        {"[ability.a]\neffects = [{ type = 'heal', period = 1 }]",
         "2:29: error: this effect, with type = \"heal\", takes no `period`"},
        {"[dialogue.a]\ntext = 'x'", "2:1: error: `text` belongs in a node"},
        {"[dialogue.a.greeting]", "this node needs `text`"},
        {"[dialogue.a.hello]\ntext = 'x'",
         "1:11: error: a dialogue needs a node called `greeting`"},
        {"[zone.a]", "1:7: error: this zone needs a `map`, a `size` or `rows`"},
        {"[zone.a]\nsize = [1, 1]\nrows = '.'",
         "3:1: error: a zone has `size` or `rows`, not both"},
        {"[zone.a]\nsize = [4097, 1]", "2:9: error: `width` must be at most 4096"},
        {"[zone.a]\nrows = '''\n..\n.é\n'''", "4:2: error: `é` is no tile"},
        {"[zone.a]\nrows = '''\n..\n...\n'''",
         "4:1: error: this row has 3 tiles, and the first has 2"},
        {"[zone.a]\nmap = 'a.tmx'", "2:7: error: cannot read `a.tmx`: there is no such file"},
    };
    assert_each(mistakes, COUNT(mistakes));
}

TEST(ids_must_be_unique_present_and_without_cycles)
{
    static const mistake mistakes[] = {
        {"[mob.old_wolf]\n[mob.\"Old Wolf\"]",
         "2:6: error: the mob `old_wolf` is already defined at w.toml:1"},
        {"[mob.wolf]\n[mob.a]\nextends = 'wlof'",
         "3:11: error: there is no mob `wlof`; did you mean `wolf`?"},
        {"[mob.a]\nextends = 'a'", "2:11: error: this is a cycle: `a` extends itself"},
        {"[zone.a]\nextends = 'b'\n[zone.b]\nextends = 'a'", "4:11: error: this is a cycle"},
        {"[mob.a]\nhp = 'x'\n[mob.b]\nextends = 'a'\n[mob.c]\nextends = 'b'", "2:6: error: `hp`"},
    };
    assert_each(mistakes, COUNT(mistakes));
}

TEST(common_syntax_mistakes_name_their_cause)
{
    static const mistake mistakes[] = {
        {"name = wolf", "1:8: error: syntax error in value"},
        {"[mob.\"Reaper\"]\n[mob.\"Reaper\"]", "existing table 'mob.\"Reaper\"'"},
        {"[mob.'é']\n[[mob.'é']]", "existing table 'mob.'é'' as array"},
        {"[\"abab\".'c d']\n[\"abab\".'c d']", "existing table '\"abab\".'c d''"},
        {"x = { \"a\\\"b\" = 1, \"a\\\"b\" = 2 }", "existing integer '\"a\\\"b\""},
        {"[mob.aaaa]\n[mob.aaaa]", "existing table 'mob.aaaa'"},
        {"name = fire", "text needs quotes"},
        {"name = “wolf”", "straight quotes"},
        {"pvp = True", "lower case"},
        {"speed = 1,5", "a decimal has a point"},
        {"chance = 50%", "0.5 for 50%"},
        {"cooldown = 3s", "no unit"},
        {"map = \"maps\\glade.tmx\"", "backslash"},
        {"[mob.old wolf]", "needs quotes"},
        {"[mob.élan]", "needs quotes"},
        {"a = { b = 1,\n c = 2 }", "stays on one line"},
        {"hp\xC2\xA0= 1", "no-break space"},
        {"\n# caf\xE9\n", "2:6: error: this character is in an older encoding"},
        {"\xFF\xFE[", "this file is in UTF-16"},
        {"[mob.a]\rhp = 1\r", "1:8: error: this line ends in a lone carriage return"},
    };
    assert_each(mistakes, COUNT(mistakes));
}

TEST(all_files_are_reported_in_one_pass_and_in_order)
{
    const fray_content *content = load_files(
        NULL,
        LIST("b.toml",
             "[mob.a]\nabilities = ['x', 'bite']\nhpp = 1\narmor = -500\nloot = ['fang']\n",
             "a.toml", "[ability.bite]\nrange = = 1\n", "items/fang.toml", "name = 'unclosed\n"));
    assert_said(content, LIST("a.toml:2:9: error: syntax error",
                              "b.toml:2:14: error: there is no ability `x`",
                              "b.toml:3:1: error: unknown key",
                              "b.toml:4:9: error: `armor` must be at least",
                              "items/fang.toml:1:17: error: syntax error"));
}

TEST(every_syntax_error_of_a_file_is_reported_once)
{
    assert_said(load_text("[mob.wolf]\n"
                          "name = wolf\n"
                          "zone = 1\n"
                          "[zone.den]\n"
                          "spawners = [\n"
                          "    { mob = 'wolf' count = 2 },\n"
                          "    { mob = 'wolf', count = 2 },\n"
                          "]\n"
                          "pvp = True\n"
                          "[mob.old wolf]\n"
                          "hp = 5\n"),
                LIST("2:8: error: syntax error", "6:20: error: syntax error",
                     "9:7: error: syntax error", "10:10: error: syntax error"));
}

TEST(a_dialogue_node_in_a_condition_is_checked)
{
    assert_said(load_text("[ability.bribe]\n"
                          "condition = \"node == 'greeting' or node == 'greting'\"\n"
                          "[dialogue.guard.greeting]\n"
                          "text = 'Halt.'\n"),
                LIST("2:44: error: there is no dialogue node `greting`; did you mean `greeting`?"));
}

TEST(no_control_character_reaches_the_terminal)
{
    const fray_content *content =
        load_files(NULL, LIST("a\x1B.toml", "[mob.a]\n\"\\u001b[2J\\u009b\" = 1 #\xC2\x9B\n"));
    char text[512];
    fray_diagnostic_format(fray_content_diagnostic(content, 0), text, sizeof text);
    assert_non_null(strstr(text, "a?.toml:2:1: error: unknown key `?[2J?`"));
    assert_null(strpbrk(text, "\x1B\x9B"));
}

/* `before`, `part` many times, then `after`. A null part is a mob that extends the next. */
static const fray_content *load_repeated(const char *before, const char *part, int count,
                                         const char *after)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fputs(before, out);
    for (int i = 0; i < count; i++) {
        if (part) {
            fputs(part, out);
        } else {
            fprintf(out, "[mob.m%d]\nextends = 'm%d'\n", i, i + 1);
        }
    }
    fputs(after, out);
    fclose(out);
    const fray_content *content = load_text(text);
    free(text);
    return content;
}

TEST(limits_are_refused_by_name)
{
    assert_said(load_repeated("a", ".a", 50000, " = 1"),
                LIST("nested deeper than the limit of 64"));
    assert_said(load_repeated("[a", " . \"a\"", 50000, "]"),
                LIST("nested deeper than the limit of 64"));
    assert_said(load_repeated("a = ", "[", 50000, ""), LIST("nested deeper than the limit of 64"));
    assert_said(load_repeated("[item.a.custom]\nb", ".b", 61, " = 1"), LIST("the limit of 64"));
    clean_defs(load_repeated("[item.a.custom]\nb", ".b", 60, " = 1"));
    clean_defs(load_repeated("[item.a]\nname = '''", "[.{", 500, "''''' # ..."));
    assert_said(load_repeated("", "# 8 bytes", 1 << 20, ""),
                LIST("larger than the limit of 8 MiB"));
    clean_defs(load_repeated("", NULL, 64, "[mob.m64]"));
    assert_said(load_repeated("", NULL, 5000, "[mob.m5000]"),
                LIST("`extends` is nested deeper than the limit of 64"));
}

TEST(a_long_line_is_shown_only_around_the_fault)
{
    const fray_diagnostic *fault =
        fray_content_diagnostic(load_repeated("[mob.a]\nmoves = [", "'duck', ", 100, "'x']"), 0);
    assert_int_equal(fault->place.column, 810);
    assert_true(strlen(fault->excerpt) <= 200);
    assert_string_equal(fault->excerpt + fault->excerpt_column - 1, "'x']");
}

TEST(a_malformed_source_is_refused)
{
    fray_content *content = NULL;
    fray_source source = fray_source_defaults();
    assert_int_equal(fray_content_load(&source, &content), FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_content_load(&(fray_source){.path = "."}, &content), FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_content_load(NULL, &content), FRAY_ERROR_ARGUMENT);
    assert_null(content);
    assert_null(fray_content_defs(NULL));
    assert_null(fray_content_diagnostic(NULL, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_diagnostic_shows_its_line_and_a_suggestion),
        cmocka_unit_test(each_wrong_value_gets_one_error),
        cmocka_unit_test(each_wrong_key_gets_one_error),
        cmocka_unit_test(ids_must_be_unique_present_and_without_cycles),
        cmocka_unit_test(common_syntax_mistakes_name_their_cause),
        cmocka_unit_test(all_files_are_reported_in_one_pass_and_in_order),
        cmocka_unit_test(every_syntax_error_of_a_file_is_reported_once),
        cmocka_unit_test(a_dialogue_node_in_a_condition_is_checked),
        cmocka_unit_test(no_control_character_reaches_the_terminal),
        cmocka_unit_test(limits_are_refused_by_name),
        cmocka_unit_test(a_long_line_is_shown_only_around_the_fault),
        cmocka_unit_test(a_malformed_source_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
