/* The program's help, mistakes and exit statuses, and what `run` and `test` print. */
#include "tools/program.h"

#include "base/memory.h"

#include <stdlib.h>

TEST(help_and_version_go_to_standard_output)
{
    static const char *const cases[][2] = {
        {"--help", "  sim "},
        {"--version", "fray 0."},
        {"run --help", "Usage: fray run SCENARIO"},
        {"help test", "--verify-saves"},
        {"sim duel.toml -h", "-n, --runs RUNS"},
    };
    for (size_t i = 0; i < FR_COUNT(cases); i++) {
        outcome result = program_run(cases[i][0]);
        assert_int_equal(result.status, 0);
        assert_contains(result.out, cases[i][1]);
        assert_string_equal(result.err, "");
    }
}

TEST(wrong_usage_is_status_2_and_names_the_cause)
{
    static const char *const cases[][2] = {
        {"", "Usage: fray COMMAND"},
        {"tset", "did you mean `test`?"},
        {"\033[2J", "`?[2J`"},
        {"run", "needs SCENARIO"},
        {"run duel.toml even.toml", "`even.toml` is one argument too many"},
        {"run duel.toml --trcae", "did you mean `--trace`?"},
        {"run duel.toml -trace", "did you mean `--trace`?"},
        {"run duel.toml --trace=1", "takes no value"},
        {"run duel.toml --tra", "there is no option `--tra`"},
        {"run duel.toml --se=1", "there is no option `--se=1`"},
        {"test duel.toml -qx", "there is no option `-qx`"},
        {"sim duel.toml -n", "--runs needs a value"},
        {"sim duel.toml -n --json", "--runs needs a value"},
        {"run duel.toml -- --trace", "`--trace` is one argument too many"},
        {"run duel.toml -", "`-` is one argument too many"},
        {"run duel.toml --seed", "needs a value"},
        {"run duel.toml --seed --trace", "needs a value"},
        {"run duel.toml --seed 1x", "takes a whole number"},
        {"run duel.toml --seed 99999999999999999999", "takes a whole number"},
        {"run duel.toml --tick-rate=9", "from 10 to 60"},
        {"run duel.toml --explain wofl", "did you mean `wolf`?"},
        {"run duel.toml --explain hero", "is a player"},
        {"test duel.toml --tick-rate 10,", "such as 10,20,30"},
        {"sim duel.toml -n0", "from 1 to"},
        {"sim duel.toml --set armor", "KEY=V1,V2"},
        {"sim duel.toml --set a=1 --set a=2", "`a` is set twice"},
        {"sim duel.toml --solve a=1..2", "go together"},
        {"sim duel.toml --solve a=2..1 --for red=0.5", "LOW below HIGH"},
        {"sim duel.toml --solve a=1..2 --for red=50", "from 0 to 1"},
        {"sim duel.toml -n1 --solve actor.wolf.hp=1..2 --for red=1", "only: players, monsters"},
    };
    for (size_t i = 0; i < FR_COUNT(cases); i++) {
        outcome result = program_run(cases[i][0]);
        assert_contains(result.err, cases[i][1]);
        assert_int_equal(result.status, 2);
        assert_string_equal(result.out, "");
    }
}

TEST(an_option_has_several_spellings_and_may_stand_anywhere)
{
    static const char *const cases[] = {
        "sim duel.toml --runs 3", "sim duel.toml --runs=3", "sim duel.toml -n 3",
        "sim duel.toml -n3",      "sim -n3 duel.toml",      "sim -n 9 --runs 3 -- duel.toml",
    };
    assert_int_equal(setenv("POSIXLY_CORRECT", "1", 1), 0);
    for (size_t i = 0; i < FR_COUNT(cases); i++) {
        outcome result = program_run(cases[i]);
        assert_int_equal(result.status, 0);
        assert_contains(result.out, "duel.toml: 3 runs");
    }
    unsetenv("POSIXLY_CORRECT");
}

TEST(bad_content_is_status_1)
{
    static const char *const cases[][2] = {
        {"run absent.toml", "absent.toml"},
        {"run -- --absent", "--absent"},
        {"run broken/typo.toml", "typo.toml:8:9: error:"},
        {"run ../../scenarios/script/village", "is not a scenario"},
        {"sim duel.toml --set actor.wolf.hp=50,-1", "hp"},
        {"sim duel.toml --set actor.wofl.hp=50", "wofl"},
    };
    for (size_t i = 0; i < FR_COUNT(cases); i++) {
        outcome result = program_run(cases[i][0]);
        assert_contains(result.err, cases[i][1]);
        assert_int_equal(result.status, 1);
        assert_string_equal(result.out, "");
    }
}

TEST(the_log_tells_the_fight_and_explains_an_npc)
{
    outcome result = program_run("run duel.toml");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "Hero hits wolf with strike for 10.");
    assert_contains(result.out, "3.00  The end:");
    assert_null(strstr(result.out, "by rule"));
    result = program_run("run --explain WOLF duel.toml");
    assert_contains(result.out, "[wolf] plan attack by rule 4: ");
    assert_contains(result.out, "strike usable within 1.00");
    result = program_run("run ../../scenarios/script/ferry.toml");
    assert_contains(result.out, "2. The island\n");
    assert_contains(result.out, "A scenario has one zone, so it is despawned.");
}

TEST(a_creature_that_is_summoned_later_can_be_explained)
{
    outcome result = program_run("run ../../scenarios/mind/summons_join_in.toml --explain imp#1");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "[imp#1] plan attack by rule 4: ");
    result = program_run("run ../../scenarios/mind/summons_join_in.toml --explain imp#99");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "`imp#99` never appeared");
    result = program_run("run ../../scenarios/mind/summons_join_in.toml --explain ipm#1");
    assert_int_equal(result.status, 2);
}

/* An array of its lines. */
static json_t *trace_of(const char *arguments)
{
    outcome result = program_run(arguments);
    assert_int_equal(result.status, 0);
    json_t *lines = json_array();
    for (const char *line = result.out; *line; line += strcspn(line, "\n") + 1) {
        assert_int_equal(
            json_array_append_new(lines, json_loadb(line, strcspn(line, "\n"), 0, NULL)), 0);
    }
    return lines;
}

static const json_t *event_in(const json_t *trace, size_t tick, const char *type)
{
    const json_t *events = json_at(json_array_get(trace, tick), "events");
    size_t i = 0;
    while (strcmp(json_string_value(json_at(json_array_get(events, i), "type")), type) != 0) {
        i++;
    }
    return json_array_get(events, i);
}

TEST(the_trace_has_tick_0_and_every_tick_after)
{
    json_t *trace = trace_of("run drill.toml --trace --explain dummy");
    assert_int_equal(json_array_size(trace), 301);
    assert_number_at(trace, "12/tick", 12);
    assert_number_at(trace, "12/time", 1.2);
    assert_int_equal(json_string_length(json_at(trace, "12/hash")), 16);
    assert_int_equal(json_array_size(json_at(trace, "0/events")), 0);
    assert_number_at(trace, "0/actors/dummy/x", 6.3);
    assert_number_at(trace, "0/actors/dummy/hp", 50);
    assert_true(json_is_null(json_at(trace, "0/actors/dummy/target")));
    assert_number_at(trace, "1/actors/dummy/hp", 30);
    assert_number_at(trace, "1/actors/mage/mp", 10);
    assert_number_at(trace, "1/actors/dummy/threat/mage", 20);
    assert_text_at(trace, "2/actors/dummy/combat", "in_combat");
    assert_text_at(trace, "2/actors/dummy/posture", "fighting");
    assert_text_at(trace, "2/actors/dummy/auras/0/id", "burn");
    assert_text_at(trace, "2/actors/dummy/auras/0/source", "mage");
    assert_true(json_is_string(json_at(trace, "2/actors/dummy/explain/reason")));
    assert_text_at(event_in(trace, 1, "damage"), "source", "mage");
    assert_text_at(event_in(trace, 1, "damage"), "target", "dummy");
    assert_number_at(event_in(trace, 1, "damage"), "amount", 20);
    assert_text_at(event_in(trace, 51, "death"), "target", "dummy");
    assert_text_at(trace, "300/actors/dummy/combat", "dead");
    json_decref(trace);
}

TEST(the_seed_and_the_tick_rate_can_be_chosen)
{
    json_t *own = trace_of("run duel.toml --trace");
    json_t *same = trace_of("run duel.toml --trace --seed 1");
    json_t *other = trace_of("run duel.toml --trace --seed 2");
    json_t *faster = trace_of("run duel.toml --trace --tick-rate 30 --set actor.wolf.hp=70");
    assert_true(json_equal(own, same));
    assert_false(json_equal(own, other));
    assert_int_equal(json_array_size(faster), 91);
    assert_number_at(faster, "0/actors/wolf/hp", 70);
    json_decref(own);
    json_decref(same);
    json_decref(other);
    json_decref(faster);
}

TEST(a_failure_shows_its_place_its_time_and_the_values)
{
    outcome result = program_run("test duel.toml failing.toml");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "ok   duel.toml\n");
    assert_contains(result.out, "failing.toml:22:");
    assert_contains(result.out, "failed at 1 s (tick 10 at 10 Hz): hero.x < 10.4 and hero.alive\n"
                                "    hero.x = 10.5, hero.alive = True\n");
    assert_contains(result.out, "(tick 1 at 10 Hz): tick == 0\n");
    assert_contains(result.out, "(tick 40 at 20 Hz): tick_rate == 10\n");
    assert_contains(result.out, "FAIL failing.toml\n1 passed, 1 failed\n");

    result = program_run("test failing.toml --tick-rate 30,40");
    assert_contains(result.out, "at 40 Hz");
    assert_null(strstr(result.out, "at 20 Hz"));
}

TEST(passing_is_status_0)
{
    outcome result = program_run("test duel.toml --quiet --verify-saves --tick-rate 10,60");
    assert_string_equal(result.out, "1 passed, 0 failed\n");
    assert_int_equal(result.status, 0);
}

TEST(nothing_in_a_folder_is_skipped)
{
    outcome result = program_run("test broken");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "FAIL broken/cut.toml (it does not load)\n");
    assert_contains(result.out, "ok   broken/sound.toml\n");
    assert_contains(result.out, "1 passed, 2 failed\n");
    assert_contains(result.err, "did you mean `time`?");

    result = program_run("test ../../scenarios/script/village");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "there are no scenarios in it");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(wrong_usage_is_status_2_and_names_the_cause),
        cmocka_unit_test(an_option_has_several_spellings_and_may_stand_anywhere),
        cmocka_unit_test(bad_content_is_status_1),
        cmocka_unit_test(the_log_tells_the_fight_and_explains_an_npc),
        cmocka_unit_test(a_creature_that_is_summoned_later_can_be_explained),
        cmocka_unit_test(the_trace_has_tick_0_and_every_tick_after),
        cmocka_unit_test(the_seed_and_the_tick_rate_can_be_chosen),
        cmocka_unit_test(a_failure_shows_its_place_its_time_and_the_values),
        cmocka_unit_test(passing_is_status_0),
        cmocka_unit_test(nothing_in_a_folder_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
