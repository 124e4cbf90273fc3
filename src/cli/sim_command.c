/* `fray sim`: plays a scenario many times and reports its balance. */
#include "cli/commands.h"
#include "cli/load.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/report.h"

#include "fray/fray.h"
#include "tools/sim/experiment.h"
#include "tools/sim/report.h"
#include "tools/sim/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    KEY_SIZE = 512,
    BAR_WIDTH = 40
};

typedef struct sim_settings {
    int64_t runs;
    int64_t threads;
    int64_t seed; /* negative for the scenario's own */
    int64_t tick_rate;
    cli_list sweeps;
    const char *solve;
    const char *target;
    bool json;
    const char *html;
    bool shows_progress;
    /* Read from `solve` and `target`. */
    experiment_goal goal;
    char key[KEY_SIZE];
    char faction[KEY_SIZE];
} sim_settings;

/* The command line. */

/* Copies what comes before the last `=`, and gives what follows it; or null. */
static const char *split_assignment(const char *text, char name[KEY_SIZE])
{
    const char *sign = strrchr(text, '=');
    if (!sign || sign == text || sign - text >= KEY_SIZE) {
        return NULL;
    }
    snprintf(name, KEY_SIZE, "%.*s", (int)(sign - text), text);
    return sign + 1;
}

static bool parse_number(const char *text, size_t length, double *number)
{
    char copy[64];
    char *end = NULL;
    snprintf(copy, sizeof copy, "%.*s", (int)length, text);
    *number = strtod(copy, &end);
    return length > 0 && end == copy + length && fabs(*number) <= 1e9;
}

static bool parse_range(sim_settings *settings)
{
    experiment_goal *goal = &settings->goal;
    const char *range = split_assignment(settings->solve, settings->key);
    const char *dots = range ? strstr(range, "..") : NULL;
    goal->key = settings->key;
    return dots && parse_number(range, (size_t)(dots - range), &goal->low) &&
           parse_number(dots + 2, strlen(dots + 2), &goal->high) && goal->low < goal->high;
}

static bool parse_target(sim_settings *settings)
{
    experiment_goal *goal = &settings->goal;
    const char *rate = split_assignment(settings->target, settings->faction);
    goal->faction = settings->faction;
    return rate && parse_number(rate, strlen(rate), &goal->target) && goal->target >= 0 &&
           goal->target <= 1;
}

static int check_goal(sim_settings *settings)
{
    if (!settings->solve || !settings->target) {
        return settings->solve || settings->target
                   ? cli_usage_error("sim", "--solve and --for go together")
                   : CLI_EXIT_OK;
    }
    if (!parse_range(settings)) {
        return cli_usage_error("sim", "--solve takes KEY=LOW..HIGH with LOW below HIGH, not `%s`",
                               settings->solve);
    }
    if (!parse_target(settings)) {
        return cli_usage_error("sim", "--for takes FACTION=RATE with a rate from 0 to 1, not `%s`",
                               settings->target);
    }
    if (sweep_variant_count(settings->sweeps.items, settings->sweeps.count) > 1) {
        return cli_usage_error("sim", "with --solve, each --set takes a single value");
    }
    return CLI_EXIT_OK;
}

static bool have_same_key(const char *a, const char *b)
{
    return b && strncmp(a, b, strcspn(a, "=") + 1) == 0;
}

static int check_sweeps(const sim_settings *settings)
{
    const cli_list *sweeps = &settings->sweeps;
    for (size_t i = 0; i < sweeps->count; i++) {
        const char *sweep = sweeps->items[i];
        if (sweep_value_count(sweep) == 0) {
            return cli_usage_error("sim", "--set takes KEY=V1,V2,..., not `%s`", sweep);
        }
        for (size_t other = 0; other <= i; other++) {
            if (have_same_key(sweep, other < i ? sweeps->items[other] : settings->solve)) {
                return cli_usage_error("sim", "`%.*s` is set twice", (int)strcspn(sweep, "="),
                                       sweep);
            }
        }
    }
    if (sweep_variant_count(sweeps->items, sweeps->count) > SWEEP_MAX_VARIANTS) {
        return cli_usage_error("sim", "a grid can have at most %d variants", SWEEP_MAX_VARIANTS);
    }
    return CLI_EXIT_OK;
}

/* Running. */

static void show_progress(void *context, double share)
{
    int *shown = context;
    int percent = (int)(100 * share);
    if (percent == *shown) {
        return;
    }
    *shown = percent;
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '-', BAR_WIDTH);
    memset(bar, '#', (size_t)(BAR_WIDTH * fmin(share, 1)));
    fprintf(stderr, "\r[%s] %3d%%", bar, percent);
}

static fray_status simulate(const char *path, const sim_settings *settings, json_builder *report)
{
    int shown = -1;
    const experiment e = {
        .path = path,
        .sweeps = settings->sweeps.items,
        .sweep_count = settings->sweeps.count,
        .goal = settings->solve ? &settings->goal : NULL,
        .batch = {.runs = (uint32_t)settings->runs,
                  .threads = (uint32_t)settings->threads,
                  .tick_rate = (int32_t)settings->tick_rate,
                  .has_seed = settings->seed >= 0,
                  .seed = (uint64_t)settings->seed},
        .load = cli_load_scenario,
        .on_progress = settings->shows_progress ? show_progress : NULL,
        .context = &shown,
    };
    fray_status status = experiment_run(&e, report);
    if (shown >= 0) {
        fprintf(stderr, "\r%*s\r", BAR_WIDTH + 7, "");
    }
    return status;
}

static int refuse_faction(const sim_settings *settings, const json_builder *report)
{
    const json_t *factions = json_object_get(report->root, "factions");
    char names[KEY_SIZE] = "";
    for (size_t i = 0; i < json_array_size(factions); i++) {
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s%s", i ? ", " : "",
                 json_string_value(json_array_get(factions, i)));
    }
    return cli_usage_error("sim", "there is no faction `%s` in this fight, only: %s",
                           settings->faction, names);
}

static int report_failure(fray_status status, const sim_settings *settings,
                          const json_builder *report)
{
    switch (status) {
    case FRAY_ERROR_CONTENT:
        return CLI_EXIT_FAILURE;
    case FRAY_ERROR_NOT_FOUND:
        return refuse_faction(settings, report);
    case FRAY_ERROR_LIMIT:
        return cli_failure("a simulation can have at most %d factions and %d creatures",
                           MATCHUP_MAX_SIDES, FRAY_MAX_ENTITIES);
    default:
        return cli_failure("cannot simulate: %s", fray_status_name(status));
    }
}

static bool write_page(const char *path, const json_builder *report)
{
    FILE *page = cli_open_output(path);
    if (!page) {
        return false;
    }
    report_write_html(report->root, page);
    return cli_close_output(page, path);
}

/* The page comes last, so that if it cannot be written the figures are not lost with it. */
static int write_reports(const sim_settings *settings, const json_builder *report)
{
    if (!settings->json) {
        report_write_text(report->root, stdout);
    } else if (json_builder_write(report, stdout, true) != FRAY_OK) {
        return cli_failure("cannot write the report");
    }
    if (settings->html && !write_page(settings->html, report)) {
        return CLI_EXIT_FAILURE;
    }
    const json_t *solution = json_object_get(report->root, "solution");
    return json_is_false(json_object_get(solution, "found")) ? CLI_EXIT_FAILURE : CLI_EXIT_OK;
}

static int run(const char *path, sim_settings *settings)
{
    if (check_sweeps(settings) != CLI_EXIT_OK || check_goal(settings) != CLI_EXIT_OK) {
        return CLI_EXIT_USAGE;
    }
    const cli_file_kind page = {"a report of `fray sim`", REPORT_HTML_SIGNATURE};
    if (settings->html && !cli_may_write(settings->html, page)) {
        return CLI_EXIT_FAILURE;
    }
    json_builder report = json_builder_begin();
    fray_status status = simulate(path, settings, &report);
    int exit_status = status == FRAY_OK ? write_reports(settings, &report)
                                        : report_failure(status, settings, &report);
    json_builder_free(&report);
    return exit_status;
}

static int64_t core_count(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores < BATCH_MAX_THREADS ? cores : BATCH_MAX_THREADS;
}

int sim_command(int argc, char **argv)
{
    sim_settings settings = {.runs = 1000, .threads = core_count(), .seed = -1};
    settings.shows_progress = isatty(STDERR_FILENO);
    const cli_option options[] = {
        {"runs", 'n', "RUNS", "Play each variant this many times (1000)", .integer = &settings.runs,
         .min = 1, .max = BATCH_MAX_RUNS},
        {"set", 0, "KEY=V1,V2,...", "Try each of these values; several make a grid",
         .list = &settings.sweeps},
        {"solve", 0, "KEY=LOW..HIGH", "Find the value that gives the win rate of --for",
         .text = &settings.solve},
        {"for", 0, "FACTION=RATE", "The win rate to solve for, from 0 to 1",
         .text = &settings.target},
        {"json", 0, NULL, "Print JSON instead of text", .flag = &settings.json},
        {"html", 0, "OUT", "Also write a page with charts", .text = &settings.html},
        {"seed", 0, "N", "Use this seed instead of the scenario's", .integer = &settings.seed,
         .max = INT64_MAX},
        {"tick-rate", 0, "N", "Run at this many ticks a second instead of the world's",
         .integer = &settings.tick_rate, .min = FRAY_MIN_TICK_RATE, .max = FRAY_MAX_TICK_RATE},
        {"threads", 'j', "N", "Use this many threads instead of every core",
         .integer = &settings.threads, .min = 1, .max = BATCH_MAX_THREADS},
        {"progress", 0, NULL, "Show the progress bar even when not on a terminal",
         .flag = &settings.shows_progress},
    };
    const cli_syntax syntax = {
        .command = "sim",
        .operands = "SCENARIO",
        .description =
            "Plays a scenario many times, each until one side is left, and reports win rates, "
            "time\n"
            "to kill, damage and healing by ability, aura uptime and time starved of MP or EP.",
        .examples = "  fray sim duel.toml --set mob.wolf.armor=0,25,50 --html duel.html\n"
                    "  fray sim duel.toml --solve actor.hero.hp=50..200 --for players=0.5",
        .options = options,
        .option_count = CLI_COUNT(options),
        .min_operands = 1,
        .max_operands = 1,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    return run(arguments.operands[0], &settings);
}
