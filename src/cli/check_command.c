/* fray check: validates a world, a scenario or a map. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "fray/defs.h"
#include "fray/scenario.h"

#include <jansson.h>

static const char *const plurals[] = {
    [FRAY_KIND_MOB] = "mobs",   [FRAY_KIND_CLASS] = "classes",      [FRAY_KIND_ITEM] = "items",
    [FRAY_KIND_ZONE] = "zones", [FRAY_KIND_DIALOGUE] = "dialogues", [FRAY_KIND_QUEST] = "quests",
};

static size_t count_scenarios(const fray_content *content)
{
    size_t count = 0;
    while (fray_content_scenario_path(content, count)) {
        count++;
    }
    return count;
}

static json_t *diagnostic_json(const fray_diagnostic *diagnostic)
{
    fray_place place = diagnostic->place;
    return json_pack("{s:s, s:s, s:I, s:I, s:s, s:s?}", "severity",
                     diagnostic->severity == FRAY_SEVERITY_ERROR ? "error" : "warning", "file",
                     place.file, "line", (json_int_t)place.line, "column", (json_int_t)place.column,
                     "message", diagnostic->message, "suggestion", diagnostic->suggestion);
}

static int print_json(const fray_content *content, bool has_passed)
{
    json_t *diagnostics = json_array();
    for (size_t i = 0; fray_content_diagnostic(content, i); i++) {
        json_array_append_new(diagnostics, diagnostic_json(fray_content_diagnostic(content, i)));
    }
    json_t *report = json_pack(
        "{s:b, s:I, s:I, s:o}", "ok", has_passed, "errors",
        (json_int_t)fray_content_diagnostic_count(content, FRAY_SEVERITY_ERROR), "warnings",
        (json_int_t)fray_content_diagnostic_count(content, FRAY_SEVERITY_WARNING), "diagnostics",
        diagnostics);
    int status = report && json_dumpf(report, stdout, JSON_INDENT(2)) == 0 && puts("") >= 0
                     ? CLI_EXIT_OK
                     : cli_failure("cannot write the report");
    json_decref(report);
    return status;
}

static void print_count(const char *before, size_t count, const char *one, const char *many)
{
    printf("%s%zu %s", before, count, count == 1 ? one : many);
}

static void print_contents(const fray_content *content)
{
    const fray_scenario *scenario = fray_content_scenario(content);
    if (scenario) {
        print_count(" (", scenario->actor_count, "actor", "actors");
        print_count(", ", scenario->step_count, "step", "steps");
        print_count(", ", scenario->expectation_count, "expectation", "expectations");
        puts(")");
        return;
    }
    const char *before = " (";
    for (int kind = FRAY_KIND_MOB; kind <= FRAY_KIND_QUEST; kind++) {
        uint32_t count = fray_defs_count(fray_content_defs(content), (fray_kind)kind);
        if (plurals[kind] && (count > 0 || kind == FRAY_KIND_ZONE)) {
            print_count(before, count, fray_kind_name((fray_kind)kind), plurals[kind]);
            before = ", ";
        }
    }
    puts(")");
}

static void print_summary(const fray_content *content, bool has_passed)
{
    print_count(has_passed ? "ok: " : "failed: ",
                fray_content_diagnostic_count(content, FRAY_SEVERITY_ERROR), "error", "errors");
    print_count(", ", fray_content_diagnostic_count(content, FRAY_SEVERITY_WARNING), "warning",
                "warnings");
    if (!fray_content_defs(content)) {
        puts("");
        return;
    }
    print_contents(content);
    if (!fray_content_scenario(content) && count_scenarios(content) > 0) {
        print_count("", count_scenarios(content), "scenario is", "scenarios are");
        puts(" left for `fray test`");
    }
}

int check_command(int argc, char **argv)
{
    bool as_json = false;
    bool is_strict = false;
    const cli_option options[] = {
        {.name = "json", .help = "Print the diagnostics as JSON", .flag = &as_json},
        {.name = "strict", .help = "Fail on warnings too", .flag = &is_strict},
    };
    const cli_syntax syntax = {
        .command = "check",
        .operands = "PATH",
        .description =
            "Checks a world's folder, one TOML file, a scenario or a Tiled map, and reports every\n"
            "error at once. It also warns of what is valid but probably a mistake.",
        .examples = "fray check myworld\nfray check myworld/tests/wolf.toml --json",
        .options = options,
        .option_count = CLI_COUNT(options),
        .min_operands = 1,
        .max_operands = 1,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    fray_source source = fray_source_defaults();
    source.path = arguments.operands[0];
    source.advise = true;
    fray_content *content = NULL;
    fray_status status = fray_content_load(&source, &content);
    if (!content) {
        return cli_failure("cannot check %s: %s", source.path, fray_status_name(status));
    }
    bool has_passed = status == FRAY_OK && !(is_strict && fray_content_diagnostic(content, 0));
    if (as_json) {
        has_passed &= print_json(content, has_passed) == CLI_EXIT_OK;
    } else {
        fray_content_print(content, stderr);
        print_summary(content, has_passed);
    }
    fray_content_destroy(content);
    return has_passed ? CLI_EXIT_OK : CLI_EXIT_FAILURE;
}
