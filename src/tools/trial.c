/* Checks expectations tick by tick, and that saving changes nothing. */
#include "tools/trial.h"

#include "fray/history.h"
#include "tools/play.h"
#include "tools/print.h"

#include <stdlib.h>

enum {
    /* Ticks. A prime, so that saves fall on every part of a rhythm of whole seconds. */
    SAVE_INTERVAL = 7
};

/* The ticks on which an expectation must hold. */
typedef struct window {
    int64_t first, last;
    bool has_failed;
} window;

typedef struct trial {
    const trial_options *options;
    FILE *out;
    play play;
    fray_history *history;
    window *windows; /* one for each expectation */
    play twin;       /* has no world once it is no longer compared */
    fray_buffer save;
    int64_t saved_tick;
    bool has_failed;
} trial;

static window window_of(const play *p, const fray_expectation *expectation)
{
    /* A moment between two ticks is checked on the later, and so is never passed over. */
    int64_t first = play_tick_from(p, expectation->from);
    int64_t last = play_tick_until(p, expectation->to);
    first = first < p->last_tick ? first : p->last_tick;
    return (window){first, last > first ? last : first, false};
}

static void report_failure(trial *t, const fray_expectation *expectation,
                           const fray_situation *situation)
{
    char values[2048];
    fray_condition_describe(expectation->condition, situation, values, sizeof values);
    print_line(t->out, "%s:%u:%u: failed at %.10g s (tick %lld at %d Hz): %s",
               expectation->place.file, expectation->place.line, expectation->place.column,
               fray_world_time(t->play.world), (long long)t->play.tick, t->play.tick_rate,
               expectation->text);
    if (*values) {
        print_line(t->out, "    %s", values);
    }
    t->has_failed = true;
}

static void check_expectations(trial *t)
{
    const fray_situation situation = {
        .world = t->play.world,
        .creatures = t->play.actors,
        .call = fray_history_call,
        .context = t->history,
    };
    for (size_t i = 0; i < t->play.scenario->expectation_count; i++) {
        const fray_expectation *expectation = &t->play.scenario->expectations[i];
        window *w = &t->windows[i];
        if (!w->has_failed && t->play.tick >= w->first && t->play.tick <= w->last &&
            !fray_condition_holds(expectation->condition, &situation)) {
            w->has_failed = true;
            report_failure(t, expectation, &situation);
        }
    }
}

static void compare_twin(trial *t, fray_status status)
{
    if (status != FRAY_OK) {
        print_line(t->out, "%s: the save of tick %lld at %d Hz does not work: %s", t->options->path,
                   (long long)t->saved_tick, t->play.tick_rate, fray_status_name(status));
    } else if (fray_world_hash(t->twin.world) != fray_world_hash(t->play.world)) {
        print_line(t->out,
                   "%s: the hash of tick %lld at %d Hz differs after loading the save of "
                   "tick %lld",
                   t->options->path, (long long)t->play.tick, t->play.tick_rate,
                   (long long)t->saved_tick);
    } else {
        return;
    }
    t->has_failed = true;
    play_finish(&t->twin);
}

/* With this tick's orders waiting, since those are saved too. */
static void reload_twin(trial *t)
{
    t->saved_tick = t->twin.tick;
    fray_status status = play_submit_steps(&t->twin);
    compare_twin(t, status == FRAY_OK ? play_save_and_load(&t->twin, &t->save) : status);
}

static fray_status advance(trial *t)
{
    fray_status status = play_submit_steps(&t->play);
    if (status != FRAY_OK) {
        return status;
    }
    if (t->twin.world && t->twin.tick % SAVE_INTERVAL == 0) {
        reload_twin(t);
    }
    status = play_advance(&t->play);
    if (status != FRAY_OK) {
        return status;
    }
    if (t->twin.world) {
        compare_twin(t, play_advance(&t->twin));
    }
    return fray_history_record(t->history, t->play.world);
}

static fray_status start(trial *t, const fray_scenario *scenario)
{
    const trial_options *options = t->options;
    fray_status status = play_start(&t->play, scenario, options->seed, options->tick_rate);
    if (status == FRAY_OK && options->verify_saves) {
        status = play_start(&t->twin, scenario, options->seed, options->tick_rate);
    }
    t->windows = calloc(scenario->expectation_count + 1, sizeof *t->windows);
    if (status != FRAY_OK || !t->windows) {
        return status != FRAY_OK ? status : FRAY_ERROR_MEMORY;
    }
    for (size_t i = 0; i < scenario->expectation_count; i++) {
        t->windows[i] = window_of(&t->play, &scenario->expectations[i]);
    }
    return fray_history_create(NULL, &t->history);
}

bool trial_run(const fray_scenario *scenario, const trial_options *options, FILE *out)
{
    trial t = {.options = options, .out = out};
    fray_status status = start(&t, scenario);
    while (status == FRAY_OK) {
        check_expectations(&t);
        if (play_is_over(&t.play)) {
            break;
        }
        status = advance(&t);
    }
    if (status != FRAY_OK) {
        print_line(out, "%s: cannot be played beyond tick %lld: %s", options->path,
                   (long long)t.play.tick, fray_status_name(status));
    }
    play_finish(&t.play);
    play_finish(&t.twin);
    fray_history_destroy(t.history);
    fray_buffer_free(&t.save);
    free(t.windows);
    return status == FRAY_OK && !t.has_failed;
}
