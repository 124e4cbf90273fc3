/* Checks expectations tick by tick, and that saving changes nothing. */
#include "tools/scenario_test.h"

#include "fray/history.h"
#include "tools/print.h"
#include "tools/runner.h"

#include <stdlib.h>

enum {
    /* In ticks. A prime, so that saves do not always land on the same tick of each second. */
    SAVE_INTERVAL = 7
};

/* The ticks on which an expectation must hold. */
typedef struct window {
    int64_t first, last;
    bool has_failed;
} window;

typedef struct scenario_test {
    const scenario_test_options *options;
    FILE *out;
    runner runner;
    fray_history *history;
    window *windows; /* one for each expectation */
    runner replica;  /* for `verify_saves`: saved and reloaded; closed after a mismatch */
    fray_buffer save;
    int64_t saved_tick;
    bool has_failed;
} scenario_test;

static window window_of(const runner *r, const fray_expectation *expectation)
{
    /* A moment between two ticks is checked on the later, and so is never passed over. */
    int64_t first = runner_tick_from(r, expectation->from);
    int64_t last = runner_tick_until(r, expectation->to);
    first = first < r->last_tick ? first : r->last_tick;
    return (window){first, last > first ? last : first, false};
}

static void report_failure(scenario_test *t, const fray_expectation *expectation,
                           const fray_situation *situation)
{
    char values[2048];
    fray_condition_describe(expectation->condition, situation, values, sizeof values);
    print_line(t->out, "%s:%u:%u: failed at %.10g s (tick %lld at %d Hz): %s",
               expectation->place.file, expectation->place.line, expectation->place.column,
               fray_world_time(t->runner.world), (long long)t->runner.tick, t->runner.tick_rate,
               expectation->text);
    if (*values) {
        print_line(t->out, "    %s", values);
    }
    t->has_failed = true;
}

static void check_expectations(scenario_test *t)
{
    const fray_situation situation = {
        .world = t->runner.world,
        .creatures = t->runner.actors,
        .call = fray_history_call,
        .context = t->history,
    };
    for (size_t i = 0; i < t->runner.scenario->expectation_count; i++) {
        const fray_expectation *expectation = &t->runner.scenario->expectations[i];
        window *w = &t->windows[i];
        if (!w->has_failed && t->runner.tick >= w->first && t->runner.tick <= w->last &&
            !fray_condition_holds(expectation->condition, &situation)) {
            w->has_failed = true;
            report_failure(t, expectation, &situation);
        }
    }
}

static void compare_replica(scenario_test *t, fray_status status)
{
    if (status != FRAY_OK) {
        print_line(t->out, "%s: the save of tick %lld at %d Hz does not work: %s", t->options->path,
                   (long long)t->saved_tick, t->runner.tick_rate, fray_status_name(status));
    } else if (fray_world_hash(t->replica.world) != fray_world_hash(t->runner.world)) {
        print_line(t->out,
                   "%s: the hash of tick %lld at %d Hz differs after loading the save of "
                   "tick %lld",
                   t->options->path, (long long)t->runner.tick, t->runner.tick_rate,
                   (long long)t->saved_tick);
    } else {
        return;
    }
    t->has_failed = true;
    runner_finish(&t->replica);
}

/* Saves after submitting this tick's orders, since a save must keep queued orders too. */
static void reload_replica(scenario_test *t)
{
    t->saved_tick = t->replica.tick;
    fray_status status = runner_submit_steps(&t->replica);
    compare_replica(t, status == FRAY_OK ? runner_save_and_load(&t->replica, &t->save) : status);
}

static fray_status advance(scenario_test *t)
{
    fray_status status = runner_submit_steps(&t->runner);
    if (status != FRAY_OK) {
        return status;
    }
    if (t->replica.world && t->replica.tick % SAVE_INTERVAL == 0) {
        reload_replica(t);
    }
    status = runner_advance(&t->runner);
    if (status != FRAY_OK) {
        return status;
    }
    if (t->replica.world) {
        compare_replica(t, runner_advance(&t->replica));
    }
    return fray_history_record(t->history, t->runner.world);
}

static fray_status start(scenario_test *t, const fray_scenario *scenario)
{
    const scenario_test_options *options = t->options;
    fray_status status = runner_start(&t->runner, scenario, options->seed, options->tick_rate);
    if (status == FRAY_OK && options->verify_saves) {
        status = runner_start(&t->replica, scenario, options->seed, options->tick_rate);
    }
    t->windows = calloc(scenario->expectation_count + 1, sizeof *t->windows);
    if (status != FRAY_OK || !t->windows) {
        return status != FRAY_OK ? status : FRAY_ERROR_MEMORY;
    }
    for (size_t i = 0; i < scenario->expectation_count; i++) {
        t->windows[i] = window_of(&t->runner, &scenario->expectations[i]);
    }
    return fray_history_create(NULL, &t->history);
}

bool scenario_test_run(const fray_scenario *scenario, const scenario_test_options *options,
                       FILE *out)
{
    scenario_test t = {.options = options, .out = out};
    fray_status status = start(&t, scenario);
    while (status == FRAY_OK) {
        check_expectations(&t);
        if (runner_is_over(&t.runner)) {
            break;
        }
        status = advance(&t);
    }
    if (status != FRAY_OK) {
        print_line(out, "%s: cannot be played beyond tick %lld: %s", options->path,
                   (long long)t.runner.tick, fray_status_name(status));
    }
    runner_finish(&t.runner);
    runner_finish(&t.replica);
    fray_history_destroy(t.history);
    fray_buffer_free(&t.save);
    free(t.windows);
    return status == FRAY_OK && !t.has_failed;
}
