/* `fray run`: plays a scenario and shows what happens. */
#include "cli/commands.h"
#include "cli/load.h"
#include "cli/options.h"
#include "cli/report.h"

#include "fray/fray.h"
#include "tools/combat_log.h"
#include "tools/trace.h"

#include <string.h>

typedef struct run_settings {
    bool trace;
    int64_t seed; /* negative for the scenario's own */
    int64_t tick_rate;
    cli_list explain;
    const char *record;
} run_settings;

static int refuse_unknown_actor(const runner *r, const char *label)
{
    fray_suggestion near = {.wanted = label};
    for (size_t i = 0; i < r->creature_count; i++) {
        fray_suggestion_offer(&near, r->creatures[i].label);
    }
    if (near.best) {
        return cli_usage_error("run", "there is no actor `%s`; did you mean `%s`?", label,
                               near.best);
    }
    return cli_usage_error("run", "there is no actor `%s`", label);
}

/* Whether the label has the form "imp#2", so that a summons or spawner may still create it. */
static bool could_spawn_later(const runner *r, const char *label)
{
    const char *mark = strrchr(label, '#');
    if (!mark || !mark[1] || mark[1 + strspn(mark + 1, "0123456789")]) {
        return false;
    }
    char mob[FRAY_MAX_NAME_LENGTH + 1];
    snprintf(mob, sizeof mob, "%.*s", (int)(mark - label), label);
    return fray_defs_find(r->scenario->defs, FRAY_KIND_MOB, mob) != 0;
}

static int check_npc(const runner *r, const char *label)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    if (fray_creature_get(r->world, runner_find(r, label), &creature) != FRAY_OK) {
        return could_spawn_later(r, label) ? CLI_EXIT_OK : refuse_unknown_actor(r, label);
    }
    if (creature.flags & FRAY_IS_PLAYER) {
        return cli_usage_error("run", "`%s` is a player, and has no mind to explain", label);
    }
    return CLI_EXIT_OK;
}

static int print_run(runner *r, const run_settings *settings)
{
    const char *const *explained = settings->explain.items;
    size_t count = settings->explain.count;
    for (size_t i = 0; i < count; i++) {
        int exit_status = check_npc(r, explained[i]);
        if (exit_status != CLI_EXIT_OK) {
            return exit_status;
        }
    }
    fray_status status = settings->trace ? trace_write(r, explained, count, stdout)
                                         : combat_log_write(r, explained, count, stdout);
    if (status != FRAY_OK) {
        return cli_failure("stopped at tick %lld: %s", (long long)r->tick,
                           fray_status_name(status));
    }
    for (size_t i = 0; i < count; i++) {
        if (!runner_find(r, explained[i]).id) {
            return cli_failure("`%s` never appeared, so there was nothing to explain",
                               explained[i]);
        }
    }
    return CLI_EXIT_OK;
}

static int run(const fray_scenario *scenario, const run_settings *settings, recorder *recording)
{
    runner r;
    uint64_t seed = settings->seed < 0 ? scenario->seed : (uint64_t)settings->seed;
    fray_status status =
        runner_start_recorded(&r, scenario, seed, (int32_t)settings->tick_rate, recording);
    int exit_status = status == FRAY_OK
                          ? print_run(&r, settings)
                          : cli_failure("cannot start the scenario: %s", fray_status_name(status));
    runner_finish(&r);
    return exit_status;
}

static void report_recording(void *context, const char *problem)
{
    (void)context;
    cli_failure("%s", problem);
}

static int run_recorded(recorder_content loaded, const run_settings *settings)
{
    recorder_options options = recorder_defaults();
    options.path = settings->record;
    options.content = loaded;
    options.may_replace = true;
    options.may_wait = true;
    options.report = report_recording;
    recorder *recording = recorder_open(&options);
    if (!recording) {
        return CLI_EXIT_FAILURE;
    }
    int exit_status = run(fray_content_scenario(loaded.content), settings, recording);
    return recorder_close(recording) ? exit_status : CLI_EXIT_FAILURE;
}

int run_command(int argc, char **argv)
{
    run_settings settings = {.seed = -1};
    cli_list overrides = {0};
    const cli_option options[] = {
        {"trace", 0, NULL, "Print a line of JSON for each tick instead", .flag = &settings.trace},
        {"seed", 0, "N", "Use this seed instead of the scenario's", .integer = &settings.seed,
         .max = INT64_MAX},
        {"tick-rate", 0, "N", "Run at this many ticks a second instead of the world's",
         .integer = &settings.tick_rate, .min = FRAY_MIN_TICK_RATE, .max = FRAY_MAX_TICK_RATE},
        {"explain", 0, "ID", "Show this NPC's decisions and their reasons; may be repeated",
         .list = &settings.explain},
        {"set", 0, "KEY=VALUE", "Change a value of the content; may be repeated",
         .list = &overrides},
        {"record", 0, "FILE", "Also write a recording, for `fray replay`",
         .text = &settings.record},
    };
    const cli_syntax syntax = {
        .command = "run",
        .operands = "SCENARIO",
        .description =
            "Plays a scenario and prints its combat log. `fray test` checks its expectations.",
        .examples = "  fray run duel.toml --explain wolf\n"
                    "  fray run duel.toml --trace --seed 7 --set mob.wolf.armor=25",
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
    source.overrides = overrides.items;
    source.override_count = overrides.count;
    fray_content *content = NULL;
    const fray_scenario *scenario = cli_load_scenario(&source, false, &content);
    int exit_status = CLI_EXIT_FAILURE;
    if (scenario) {
        exit_status = settings.record
                          ? run_recorded((recorder_content){source, content, NULL}, &settings)
                          : run(scenario, &settings, NULL);
    }
    fray_content_destroy(content);
    return exit_status;
}
