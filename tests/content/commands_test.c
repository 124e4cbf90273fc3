/* `fray new`, `check`, `map` and `schema`, as a user runs them. */
#include "content/scratch.h"

#include <string.h>

static void assert_command(const char *command, int status, const char *printed)
{
    command_result result = scratch_run(FRAY_PROGRAM_FOLDER, command);
    if (result.status != status || !strstr(result.output, printed)) {
        fail_msg("`%s` should exit with %d and print %s, but gave %d and:\n%s", command, status,
                 printed, result.status, result.output);
    }
}

TEST(a_new_world_passes_its_checks_and_tests)
{
    assert_command("fray new 'a/my world'", 0, "fray check");
    assert_command("fray check --strict 'a/my world'", 0, "ok: 0 errors, 0 warnings (4 mobs");
    assert_command("fray test 'a/my world'", 0, "2 passed");
    assert_command("fray schema | cmp - 'a/my world/fray.schema.json'", 0, "");
}

TEST(new_overwrites_nothing)
{
    scratch_append("w/world.toml", "mine");
    assert_command("fray new w 2>&1", 1, "already has files");
    assert_command("fray new w/world.toml 2>&1", 1, "cannot write");
    assert_command("cat w/world.toml", 0, "mine");
    scratch_append("repository/.git/HEAD", "");
    assert_command("fray new repository", 0, "");
    assert_command("fray new 2>&1", 2, "fray new --help");
}

TEST(check_puts_diagnostics_on_standard_error_or_in_json)
{
    scratch_append("w.toml", "[mob.a]\nhpp = 1\n");
    assert_command("fray check w.toml 2>&1 >/dev/null", 1, "w.toml:2:1: error: unknown key `hpp`");
    assert_command("fray check w.toml 2>/dev/null", 1, "failed: 1 error, 0 warnings\n");
    assert_command("fray check w.toml --json | tr -d ' \\n'", 0,
                   "{\"ok\":false,\"errors\":1,\"warnings\":0,\"diagnostics\":[{\"severity\":"
                   "\"error\",\"file\":\"w.toml\",\"line\":2,\"column\":1,");
    assert_command("fray check nothing 2>&1", 1, "no such file");
}

TEST(warnings_fail_only_a_strict_check)
{
    scratch_append("w.toml", "[mob.a]\ntemper = 'aggressive'\n");
    assert_command("fray check w.toml 2>&1", 0, "warning: ");
    assert_command("fray check w.toml --strict 2>&1", 1, "failed: 0 errors, 1 warning");
}

TEST(map_shows_what_it_found)
{
    scratch_append(
        "m.tmx", "<map width='3' height='1' tilewidth='8' tileheight='8'>\n"
                 "<layer name='collision'><data encoding='csv'>1,0,0</data></layer><objectgroup>\n"
                 "<object name='&lt;rat&gt;' type='spawn' x='12' width='4' "
                 "height='8'/></objectgroup></map>\n");
    assert_command("fray map m.tmx --svg m.svg", 0, "\n#S.\n");
    assert_command("cat m.svg", 0, ">1 &#60;rat&#62;</text>");
    assert_command("cat m.svg", 0, "d=\"M0 0h1v1h-1z\"");
    assert_command("fray map m.tmx --json | tr -d ' \\n'", 0, "\"blocked\":1,");
    assert_command("fray map m.tmx --json | tr -d ' \\n'", 0,
                   "\"spawns\":[{\"name\":\"<rat>\",\"x\":1.5,\"y\":0,");
    assert_command("fray map m.tmx --svg no/m.svg 2>&1", 1, "cannot write no/m.svg");
    assert_command("fray check m.tmx", 0, "ok: 0 errors, 0 warnings");
    scratch_append("w.toml",
                   "zone.a = { map = 'm.tmx', map_names.wall_layers = [] }\nzone.b.size = [1, 1]");
    assert_command("fray map . --zone a 2>&1", 0, "\n.S.\n");
    assert_command("fray map . 2>&1", 2, "--zone");
}

TEST(map_shows_doors)
{
    scratch_append("m.tmx",
                   "<map width='4' height='1' tilewidth='8' tileheight='8'><objectgroup>\n"
                   "<object name='vault' type='gate' x='8' width='16' height='8'><properties>\n"
                   "<property name='condition' value='level > 1'/></properties></object>\n"
                   "</objectgroup></map>\n");
    assert_command("fray map m.tmx --svg m.svg", 0, "\n.++.\n");
    assert_command("fray map m.tmx", 0,
                   "doors: 1\n  vault at 1, 0 (2 x 1), closed, if level > 1\n");
    assert_command("cat m.svg", 0, "<rect class=\"door\" x=\"1\" y=\"0\" width=\"2\"");
    assert_command(
        "fray map m.tmx --json | tr -d ' \\n'", 0,
        "\"doors\":[{\"name\":\"vault\",\"x\":1,\"y\":0,\"width\":2,\"height\":1,\"open\":false,");
}

static void write_inputs(void)
{
    scratch_append("s.toml", "[scenario]\nduration = 1\n[zone.a]\nmap = 'm.tmx'\n");
    scratch_append("m.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'/>\n");
}

TEST(no_output_replaces_a_file_of_another_kind)
{
    static const struct {
        const char *command, *own_output;
        bool replaces_its_own;
    } writers[] = {
        {"fray sim s.toml -n1 --html", "a.html", true},
        {"fray map m.tmx --svg", "a.svg", true},
        {"fray run s.toml --record", "a.frayrec", true},
        {"fray compile s.toml", "a.frayworld", true},
        {"fray backup --db stored.db", "a.db", false},
    };
    write_inputs();
    scratch_append("index.html", "<!doctype html>\n<title>My game</title>\n");
    assert_command("cp '" FRAY_SOURCE_DIR "/tests/compat/releases/0.1.0/fray.db' stored.db && "
                   "ln -s s.toml link.html",
                   0, "");
    for (size_t i = 0; i < COUNT(writers); i++) {
        const char *command = text_of("%s %s 2>&1", writers[i].command, writers[i].own_output);
        assert_command(command, 0, "");
        assert_command(command, writers[i].replaces_its_own ? 0 : 1, "");
    }
    const char *others[] = {"s.toml", "m.tmx",     "index.html",  "link.html", "a.html",
                            "a.svg",  "a.frayrec", "a.frayworld", "a.db"};
    assert_command("cksum s.toml m.tmx index.html a.* >sums", 0, "");
    for (size_t i = 0; i < COUNT(writers); i++) {
        for (size_t j = 0; j < COUNT(others); j++) {
            if (strcmp(others[j], writers[i].own_output) != 0) {
                assert_command(text_of("%s %s 2>&1", writers[i].command, others[j]), 1,
                               "it exists");
            }
        }
    }
    assert_command("fray serve '" FRAY_SOURCE_DIR
                   "/worlds/starter' --port 0 --no-telnet --db a.html 2>&1",
                   1, "a.html");
    assert_command("cksum s.toml m.tmx index.html a.* | cmp - sums", 0, "");
}

TEST(an_output_may_be_an_empty_file_or_a_pipe)
{
    write_inputs();
    assert_command("touch empty && fray sim s.toml -n1 --html empty && cat empty", 0, "</html>");
    assert_command("fray map m.tmx --svg /dev/stdout", 0, "</svg>");
}

TEST(compile_takes_overrides_and_writes_nothing_for_a_broken_world)
{
    scratch_append("w.toml", "[mob.a]\nname = 'Old'\n");
    assert_command("fray compile w.toml out --set mob.a.name=New && grep -c New out", 0, "1");
    assert_command("fray compile w.toml out --set mob.a.hpp=1 2>&1", 1, "unknown key `hpp`");
    assert_command("grep -c New out", 0, "1");
}

TEST(schema_takes_a_kind)
{
    assert_command("fray schema mob", 0, "\"title\": \"Fray mob\"");
    assert_command("fray schema monster 2>&1", 2, "no kind of definition called `monster`");
    assert_command("fray schema --markdown", 0, "# Content reference");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_new_world_passes_its_checks_and_tests),
        SCRATCH_TEST(new_overwrites_nothing),
        SCRATCH_TEST(check_puts_diagnostics_on_standard_error_or_in_json),
        SCRATCH_TEST(warnings_fail_only_a_strict_check),
        SCRATCH_TEST(map_shows_what_it_found),
        SCRATCH_TEST(map_shows_doors),
        SCRATCH_TEST(no_output_replaces_a_file_of_another_kind),
        SCRATCH_TEST(an_output_may_be_an_empty_file_or_a_pipe),
        SCRATCH_TEST(compile_takes_overrides_and_writes_nothing_for_a_broken_world),
        SCRATCH_TEST(schema_takes_a_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
