/* `fray test`: plays scenarios and checks their expectations. */
#include "cli/commands.h"
#include "cli/load.h"
#include "cli/options.h"
#include "cli/report.h"

#include "fray/world_defs.h"
#include "tools/print.h"
#include "tools/scenario_test.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    MAX_TICK_RATES = FRAY_MAX_TICK_RATE - FRAY_MIN_TICK_RATE + 1
};

typedef struct test_suite {
    int64_t seed; /* negative for each scenario's own */
    int32_t tick_rates[MAX_TICK_RATES];
    size_t tick_rate_count; /* 0 for each scenario's own */
    bool verify_saves;
    bool is_quiet;
    size_t passed, failed;
} test_suite;

/*
 * A folder is loaded as a world to find its scenarios. A file with errors may be a scenario that
 * is too broken to recognise, so its errors count as a failure. They are skipped ("covered") if
 * some scenario loads that file, since that scenario reports them itself.
 */
typedef struct test_folder_state {
    fray_content *content;
    bool *is_covered; /* for each diagnostic */
} test_folder_state;

static bool parse_tick_rates(const char *text, test_suite *suite)
{
    for (char *end = NULL; suite->tick_rate_count < MAX_TICK_RATES; text = end + 1) {
        long rate = strtol(text, &end, 10);
        if (rate < FRAY_MIN_TICK_RATE || rate > FRAY_MAX_TICK_RATE) {
            return false;
        }
        suite->tick_rates[suite->tick_rate_count++] = (int32_t)rate;
        if (*end != ',') {
            return *end == 0;
        }
    }
    return false;
}

static bool passes(const test_suite *suite, const fray_scenario *scenario, const char *path)
{
    const int32_t *rates = suite->tick_rate_count ? suite->tick_rates : scenario->tick_rates;
    size_t count = suite->tick_rate_count ? suite->tick_rate_count : scenario->tick_rate_count;
    scenario_test_options options = {
        .path = path,
        .seed = suite->seed < 0 ? scenario->seed : (uint64_t)suite->seed,
        .verify_saves = suite->verify_saves,
    };
    bool has_passed = true;
    for (size_t i = 0; i == 0 || i < count; i++) {
        options.tick_rate = count ? rates[i] : 0;
        has_passed &= scenario_test_run(scenario, &options, stdout);
    }
    return has_passed;
}

static void record(test_suite *suite, bool has_passed, const char *path, const char *remark)
{
    *(has_passed ? &suite->passed : &suite->failed) += 1;
    if (!has_passed || !suite->is_quiet) {
        print_line(stdout, "%s %s%s", has_passed ? "ok  " : "FAIL", path, remark);
    }
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return a && stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static void mark_covered(const test_folder_state *parent, const fray_content *scenario_content)
{
    size_t count = 0;
    const fray_file *files = fray_content_files(scenario_content, &count);
    const fray_diagnostic *diagnostic = NULL;
    for (size_t i = 0; (diagnostic = fray_content_diagnostic(parent->content, i)); i++) {
        for (size_t file = 0; file < count && !parent->is_covered[i]; file++) {
            parent->is_covered[i] = is_same_file(diagnostic->place.file, files[file].path);
        }
    }
}

static void test_file(test_suite *suite, const char *path, const test_folder_state *parent)
{
    fray_source source = fray_source_defaults();
    source.path = path;
    fray_content *content = NULL;
    const fray_scenario *scenario = cli_load_scenario(&source, suite->is_quiet, &content);
    if (scenario) {
        record(suite, passes(suite, scenario, path), path,
               scenario->expectation_count ? "" : " (it has no expectations)");
    } else {
        record(suite, false, path, " (it does not load)");
    }
    if (parent) {
        mark_covered(parent, content);
    }
    fray_content_destroy(content);
}

static void report_uncovered(test_suite *suite, const test_folder_state *tested)
{
    const char *last_file = NULL;
    const fray_diagnostic *diagnostic = NULL;
    for (size_t i = 0; (diagnostic = fray_content_diagnostic(tested->content, i)); i++) {
        if (tested->is_covered[i] || diagnostic->severity != FRAY_SEVERITY_ERROR) {
            continue;
        }
        char text[4096];
        fray_diagnostic_format(diagnostic, text, sizeof text);
        fflush(stdout);
        fputs(text, stderr);
        if (!is_same_file(last_file, diagnostic->place.file)) {
            record(suite, false, diagnostic->place.file, " (it does not load)");
        }
        last_file = diagnostic->place.file;
    }
}

static void test_folder(test_suite *suite, const char *path)
{
    fray_source source = fray_source_defaults();
    source.path = path;
    test_folder_state tested = {0};
    fray_status status = fray_content_load(&source, &tested.content);
    size_t diagnostics = fray_content_diagnostic_count(tested.content, FRAY_SEVERITY_ERROR) +
                         fray_content_diagnostic_count(tested.content, FRAY_SEVERITY_WARNING);
    tested.is_covered = calloc(diagnostics + 1, sizeof *tested.is_covered);
    if (tested.content && tested.is_covered) {
        size_t count = 0;
        for (; fray_content_scenario_path(tested.content, count); count++) {
            test_file(suite, fray_content_scenario_path(tested.content, count), &tested);
        }
        report_uncovered(suite, &tested);
        if (count == 0) {
            record(suite, false, path, " (there are no scenarios in it)");
        }
    } else {
        cli_failure("cannot read %s: %s", path,
                    fray_status_name(tested.content ? FRAY_ERROR_MEMORY : status));
        record(suite, false, path, "");
    }
    free(tested.is_covered);
    fray_content_destroy(tested.content);
}

static int test_paths(test_suite *suite, char *const *paths, int count)
{
    for (int i = 0; i < count; i++) {
        struct stat about;
        if (stat(paths[i], &about) == 0 && S_ISDIR(about.st_mode)) {
            test_folder(suite, paths[i]);
        } else {
            test_file(suite, paths[i], NULL);
        }
    }
    printf("%zu passed, %zu failed\n", suite->passed, suite->failed);
    return suite->failed ? CLI_EXIT_FAILURE : CLI_EXIT_OK;
}

int test_command(int argc, char **argv)
{
    test_suite suite = {.seed = -1};
    const char *tick_rates = NULL;
    const cli_option options[] = {
        {"tick-rate", 0, "N,...", "Run at each of these rates instead of the scenario's",
         .text = &tick_rates},
        {"seed", 0, "N", "Use this seed instead of the scenario's", .integer = &suite.seed,
         .max = INT64_MAX},
        {"verify-saves", 0, NULL,
         "Also save and load the world at intervals, and demand equal hashes",
         .flag = &suite.verify_saves},
        {"quiet", 'q', NULL, "List only what fails", .flag = &suite.is_quiet},
    };
    const cli_syntax syntax = {
        .command = "test",
        .operands = "PATH...",
        .description = "Plays scenarios and checks their expectations. A folder stands for every\n"
                       "scenario below it. A failure shows the values that the expectation read.",
        .examples = "  fray test my-world\n"
                    "  fray test duel.toml --tick-rate 10,20,30 --verify-saves",
        .options = options,
        .option_count = CLI_COUNT(options),
        .min_operands = 1,
        .max_operands = INT_MAX,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    if (tick_rates && !parse_tick_rates(tick_rates, &suite)) {
        return cli_usage_error("test",
                               "--tick-rate takes whole numbers from %d to %d, such as "
                               "10,20,30, not `%s`",
                               FRAY_MIN_TICK_RATE, FRAY_MAX_TICK_RATE, tick_rates);
    }
    return test_paths(&suite, arguments.operands, arguments.count);
}
