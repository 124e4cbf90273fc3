/* `fray run --record` and `fray replay`, as their users run them. */
#include "record/fixture.h"
#include "tools/program.h"

#include <unistd.h>

static outcome run_with(const char *before, const char *path)
{
    char line[512];
    snprintf(line, sizeof line, "%s %s", before, path);
    return program_run(line);
}

TEST(a_replay_ends_on_the_hash_that_the_run_did)
{
    const char *path = scratch_path("duel.frayrec");
    outcome run = run_with(
        "run duel.toml --trace --seed 9 --tick-rate 30 --set actor.wolf.hp=55 --record", path);
    assert_int_equal(run.status, 0);
    json_t *last = json_loads(strstr(run.out, "{\"tick\": 90,"), 0, NULL);
    outcome replay = run_with("replay", path);
    assert_int_equal(replay.status, 0);
    assert_contains(replay.out, "Every hash matches: 90 ticks (3.0 s), up to tick 90");
    assert_contains(replay.out, json_string_value(json_at(last, "hash")));
    assert_null(strstr(replay.out, "cut off"));
    json_decref(last);
}

TEST(a_recording_needs_none_of_its_files)
{
    static const char scenario[] = "scenario.duration = 2\nzone.yard.map = 'yard.tmx'\n"
                                   "[[actor]]\nid = 'wolf'\n";
    static const char map[] =
        "<map orientation='orthogonal' width='3' height='1' tilewidth='8' tileheight='8'>"
        "<layer name='walls' width='3' height='1'><data encoding='csv'>1,0,0</data></layer></map>";
    const char *paths[] = {scratch_path("yard.toml"), scratch_path("yard.tmx")};
    const char *path = scratch_path("yard.frayrec");
    file_write(paths[0], scenario, sizeof scenario - 1);
    file_write(paths[1], map, sizeof map - 1);
    char command[256];
    snprintf(command, sizeof command, "run %s --record", paths[0]);
    assert_int_equal(run_with(command, path).status, 0);

    outcome slip = run_with(command, paths[0]);
    assert_int_equal(slip.status, 1);
    assert_contains(slip.err, "it exists, and is not a recording");
    assert_int_equal(run_with(command, path).status, 0);

    assert_true(unlink(paths[0]) == 0 && unlink(paths[1]) == 0);
    assert_contains(run_with("replay", path).out, "Every hash matches: 20 ticks");
}

TEST(a_cut_is_told_of_and_is_no_failure)
{
    const char *path = scratch_path("cut.frayrec");
    fixture_fight(path, 40);
    buffer bytes = file_read(path);
    file_write(path, bytes.data, bytes.size * 2 / 3);
    buffer_free(&bytes);
    outcome replay = run_with("replay", path);
    assert_int_equal(replay.status, 0);
    assert_contains(replay.out, "It was cut off there");
}

static bool drop_orders(Fray__Entry *entry)
{
    return entry->body_case != FRAY__ENTRY__BODY_ORDER;
}

TEST(each_failure_names_its_cause)
{
    const char *path = scratch_path("true.frayrec");
    const char *changed = scratch_path("changed.frayrec");
    fixture_fight(path, 20);
    file_rewrite(path, changed, drop_orders);
    const char *const cases[][3] = {
        {"replay", changed, "changed.frayrec first differs at tick 6: "},
        {"replay", "duel.toml", "duel.toml is not a Fray recording"},
        {"replay --watch", "duel.toml", "duel.toml is not a Fray recording"},
        {"replay", "../../record/data/format-1.frayrec", "simulation version 0, and this"},
        {"run duel.toml --record", "no/such/folder", "cannot record to no/such/folder: No such"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        outcome result = run_with(cases[i][0], cases[i][1]);
        assert_contains(result.err, cases[i][2]);
        assert_int_equal(result.status, 1);
    }
    assert_int_equal(program_run("replay").status, 2);
    assert_int_equal(run_with("replay --port 9", path).status, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_ends_on_the_hash_that_the_run_did),
        cmocka_unit_test(a_recording_needs_none_of_its_files),
        cmocka_unit_test(a_cut_is_told_of_and_is_no_failure),
        cmocka_unit_test(each_failure_names_its_cause),
    };
    return cmocka_run_group_tests(tests, scratch_set_up, scratch_tear_down);
}
