/* `fray sim` from end to end: its figures, its sweeps, its searches and its three reports. */
#include "tools/program.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static json_t *report_of(const char *arguments, int status)
{
    outcome result = program_run(arguments);
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, status);
    json_t *report = json_loads(result.out, 0, NULL);
    assert_non_null(report);
    return report;
}

static double number_at(const json_t *root, const char *path)
{
    return json_number_value(json_at(root, path));
}

static const json_t *line_with(const json_t *variant, const char *list, const char *id)
{
    const json_t *lines = json_at(variant, list);
    size_t i = 0;
    while (strcmp(json_string_value(json_at(json_array_get(lines, i), "id")), id) != 0) {
        i++;
    }
    return json_array_get(lines, i);
}

TEST(the_figures_of_a_fight_that_was_worked_out_by_hand)
{
    json_t *report = report_of("sim drill.toml -n 10 --json", 0);
    const json_t *variant = json_at(report, "variants/0");
    assert_number_at(variant, "runs", 10);
    assert_number_at(variant, "win_rate/players", 1);
    assert_number_at(variant, "win_rate/monsters", 0);
    assert_number_at(variant, "win_interval/players/0", 0.7225);
    assert_number_at(variant, "time_to_kill/median", 5.1);
    assert_number_at(variant, "time_to_kill/histogram/counts/0", 10);
    assert_number_at(line_with(variant, "actors", "mage"), "damage", 55);
    assert_number_at(line_with(variant, "actors", "mage"), "ep_starved", 0);
    assert_true(fabs(number_at(line_with(variant, "actors", "mage"), "mp_starved") - 3.1) < 0.11);
    assert_number_at(line_with(variant, "actors", "dummy"), "damage_taken", 55);
    assert_number_at(line_with(variant, "actors", "dummy"), "fall_rate", 1);
    assert_number_at(line_with(variant, "actors", "dummy"), "fall_time", 5.1);
    assert_number_at(line_with(variant, "abilities", "bolt"), "damage", 20);
    assert_number_at(line_with(variant, "abilities", "burn"), "damage_share", 15.0 / 55);
    assert_number_at(line_with(variant, "abilities", "jab"), "casts", 2);
    assert_number_at(line_with(variant, "abilities", "mend"), "healing", 7);
    assert_true(fabs(number_at(line_with(variant, "auras", "burn"), "uptime") - 0.6) < 0.021);
    json_decref(report);
}

/* The scenario's comment derives the two figures. The bounds are three standard errors. */
TEST(a_hundred_thousand_swings_agree_with_the_closed_form)
{
    json_t *report =
        report_of("sim ../../../worlds/rulesets/tiles/scenarios/closed_form.toml -n 100 --json", 0);
    const json_t *swing = line_with(json_at(report, "variants/0"), "abilities", "swing");
    assert_number_at(swing, "casts", 1000);
    assert_true(fabs(number_at(swing, "hits") - 759.41) < 4.1);
    assert_true(fabs(number_at(swing, "damage") - 3037.6) < 27);
    json_decref(report);
}

TEST(a_fight_that_no_one_wins_is_a_timeout)
{
    json_t *report = report_of("sim drill.toml -n 2 --json --set actor.dummy.hp=500", 0);
    assert_number_at(report, "variants/0/timeout_rate", 1);
    assert_number_at(report, "variants/0/win_rate/players", 0);
    assert_true(json_is_null(json_at(report, "variants/0/time_to_kill")));
    json_decref(report);
    assert_contains(program_run("sim even.toml -n 1 --set actor.sapphire.faction=red").out,
                    "No two factions here are hostile");
}

TEST(several_sweeps_make_a_grid_and_each_value_takes_effect)
{
    json_t *report = report_of(
        "sim even.toml -n 100 --json --set actor.ruby.armor=0,200 --set actor.sapphire.armor=0,200",
        0);
    assert_int_equal(json_array_size(json_at(report, "variants")), 4);
    assert_number_at(report, "variants/1/set/actor.ruby.armor", 0);
    assert_number_at(report, "variants/1/set/actor.sapphire.armor", 200);
    assert_true(fabs(number_at(report, "variants/0/win_rate/red") - 0.5) < 0.2);
    assert_true(number_at(report, "variants/1/win_rate/red") < 0.05);
    assert_true(number_at(report, "variants/2/win_rate/red") > 0.95);
    assert_true(number_at(report, "variants/3/time_to_kill/mean") >
                2 * number_at(report, "variants/0/time_to_kill/mean"));
    json_decref(report);
}

TEST(the_report_is_the_same_on_any_number_of_threads)
{
    char *alone = strdup(program_run("sim even.toml -n 60 --json -j 1").out);
    assert_string_equal(program_run("sim even.toml -n 60 --json -j 7").out, alone);
    assert_string_not_equal(program_run("sim even.toml -n 60 --json --seed 900").out, alone);
    free(alone);
}

TEST(solving_finds_the_even_match)
{
    json_t *report =
        report_of("sim even.toml -n 150 --json --solve actor.ruby.hp=20..150 --for RED=0.5", 0);
    assert_true(json_is_true(json_at(report, "solution/found")));
    assert_true(fabs(number_at(report, "solution/value") - 60) < 15);
    assert_true(fabs(number_at(report, "solution/nearest/win_rate") - 0.5) < 0.08);
    json_decref(report);
}

TEST(solving_says_when_no_value_does)
{
    outcome result = program_run("sim even.toml -n 30 --solve actor.ruby.hp=1..5 --for red=0.5");
    assert_int_equal(result.status, 1);
    assert_contains(result.out,
                    "No value of actor.ruby.hp from 1 to 5 gives red a win rate of 50.0%");

    json_t *report =
        report_of("sim drill.toml -n 10 --json --solve actor.dummy.hp=1..99 --for players=0.5", 1);
    assert_true(json_is_null(json_at(report, "solution/value")));
    assert_true(number_at(report, "solution/before/value") <= 55);
    assert_true(fabs(number_at(report, "solution/after/value") - 55.05) < 0.05);
    json_decref(report);
}

TEST(a_key_that_takes_whole_numbers_is_given_only_those)
{
    json_t *report = report_of(
        "sim drill.toml -n 2 --json --solve aura.burn.max_stacks=1..4 --for players=0", 1);
    assert_int_equal(json_array_size(json_at(report, "variants")), 4);
    json_decref(report);
}

TEST(the_text_has_the_tables_and_progress_stays_out_of_it)
{
    outcome result = program_run("sim drill.toml -n 10 -j 1 --progress");
    assert_contains(result.out, "100.0% (72.2-100.0)");
    assert_contains(result.out, "Time to kill: median 5.1 s");
    assert_contains(result.out, "MP starved");
    assert_contains(result.out, "Aura uptime");
    assert_contains(result.err, "#] 100%");
    assert_null(strchr(result.out, '\r'));
}

TEST(the_page_stands_alone_and_names_stay_text)
{
    char path[] = "/tmp/fray-page-XXXXXX";
    close(mkstemp(path));
    char arguments[256];
    snprintf(arguments, sizeof arguments, "sim even.toml -n 20 --set actor.ruby.hp=40,80 --html %s",
             path);
    assert_int_equal(program_run(arguments).status, 0);
    const char *page = program_read(fopen(path, "r"));
    unlink(path);
    assert_contains(page, "<polyline");
    assert_contains(page, "<rect");
    assert_contains(page, "<code>fray run --seed</code>");
    assert_contains(page, "&#60;b&#62;lue");
    const char *const unwanted[] = {"<b>lue", "<script", "src=", "href=", "url(", "nan"};
    for (size_t i = 0; i < sizeof unwanted / sizeof *unwanted; i++) {
        assert_null(strstr(page, unwanted[i]));
    }

    outcome result = program_run("sim even.toml -n 1 --html absent/page.html");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "cannot write absent/page.html");
    assert_contains(result.out, "Win rates");
}

TEST(outcomes_and_resources_are_reported)
{
    json_t *report = report_of("sim rage.toml -n 2 --json", 0);
    assert_text_at(report, "variants/0/outcomes/0/id", "block");
    assert_number_at(report, "variants/0/outcomes/0/count", 10);
    assert_number_at(report, "variants/0/outcomes/0/rate", 1);
    assert_number_at(report, "variants/0/outcomes/0/damage", 60);
    assert_text_at(report, "variants/0/resources/0/id", "rage");
    assert_number_at(report, "variants/0/resources/0/gained", 80);
    assert_number_at(report, "variants/0/resources/0/starved", 2); /* under 30 */
    assert_number_at(report, "variants/0/resources/0/full", 2.5);
    assert_number_at(report, "variants/0/resources/0/average", (280 + 2.5 * 80) / 9.5);
    json_decref(report);
    assert_contains(program_run("sim rage.toml -n 1").out, "Resources, per run");
}

TEST(resources_derived_stats_and_formulas_can_be_swept)
{
    json_t *report = report_of("sim rage.toml -n 1 --json --set resource.rage.max=30,50 "
                               "--set stat.attack_power.formula=strength,\"max(strength,20)\" "
                               "--set ability.slam.cost.rage=15,strength*7",
                               0);
    assert_int_equal(json_array_size(json_at(report, "variants")), 8);
    assert_number_at(report, "variants/0/resources/0/gained", 30);
    assert_number_at(report, "variants/0/resources/0/starved", 1);
    assert_number_at(report, "variants/0/actors/0/damage", 30);
    assert_number_at(report, "variants/7/resources/0/gained", 50);
    assert_number_at(report, "variants/7/resources/0/starved", 4);
    assert_number_at(report, "variants/7/actors/0/damage", 100);
    json_decref(report);
}

TEST(logs_traces_and_expectations_name_outcomes_and_resources)
{
    assert_int_equal(program_run("test rage.toml").status, 0);
    outcome result = program_run("run rage.toml");
    assert_contains(result.out, "with swing for 6 (Block).");
    assert_contains(result.out, "gains 10 Rage from swing.");
    result = program_run("run rage.toml --trace --set scenario.duration=0.1");
    assert_contains(result.out, "\"outcome\": \"block\"");
    assert_contains(result.out, "\"pool\": \"rage\"");
    assert_contains(result.out, "\"resources\": {\"rage\": 10");
    result = program_run("run rage.toml --set expect.0.that=damage(outcome='blok')");
    assert_int_not_equal(result.status, 0);
    assert_contains(result.err, "`block`");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_figures_of_a_fight_that_was_worked_out_by_hand),
        cmocka_unit_test(a_hundred_thousand_swings_agree_with_the_closed_form),
        cmocka_unit_test(a_fight_that_no_one_wins_is_a_timeout),
        cmocka_unit_test(several_sweeps_make_a_grid_and_each_value_takes_effect),
        cmocka_unit_test(the_report_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(solving_finds_the_even_match),
        cmocka_unit_test(solving_says_when_no_value_does),
        cmocka_unit_test(a_key_that_takes_whole_numbers_is_given_only_those),
        cmocka_unit_test(the_text_has_the_tables_and_progress_stays_out_of_it),
        cmocka_unit_test(the_page_stands_alone_and_names_stay_text),
        cmocka_unit_test(outcomes_and_resources_are_reported),
        cmocka_unit_test(resources_derived_stats_and_formulas_can_be_swept),
        cmocka_unit_test(logs_traces_and_expectations_name_outcomes_and_resources),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
