/* Loads each variant's content, runs its batch, and adds its summary to the report. */
#include "tools/sim/experiment.h"

#include "tools/sim/solve.h"
#include "tools/sim/summary.h"
#include "tools/sim/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct experiment_state {
    const experiment *experiment;
    json_builder *builder;
    json_t *factions;
    json_t *variants;
    size_t planned; /* how many variants there will be, at most */
    char *overrides[EXPERIMENT_MAX_SWEEPS + 1];
    size_t override_count;
    fray_status status;
} experiment_state;

static void clear_overrides(experiment_state *s)
{
    while (s->override_count > 0) {
        free(s->overrides[--s->override_count]);
    }
}

static bool choose_variant(experiment_state *s, size_t variant)
{
    const experiment *e = s->experiment;
    clear_overrides(s);
    s->override_count = e->sweep_count;
    if (!sweep_variant(e->sweeps, e->sweep_count, variant, s->overrides)) {
        s->status = FRAY_ERROR_MEMORY;
    }
    return s->status == FRAY_OK;
}

/* For --solve: selects the only variant, and sets the goal's key to `value`. */
static bool choose_value(experiment_state *s, double value)
{
    const char *key = s->experiment->goal->key;
    size_t size = strlen(key) + 32;
    char *override = choose_variant(s, 0) ? malloc(size) : NULL;
    if (!override) {
        s->status = FRAY_ERROR_MEMORY;
        return false;
    }
    snprintf(override, size, "%s=%.15g", key, value);
    s->overrides[s->override_count++] = override;
    return true;
}

static fray_source source_of(const experiment_state *s)
{
    fray_source source = fray_source_defaults();
    source.path = s->experiment->path;
    source.overrides = (const char *const *)s->overrides;
    source.override_count = s->override_count;
    return source;
}

static const fray_scenario *load(experiment_state *s, bool is_quiet, fray_content **content)
{
    fray_source source = source_of(s);
    const fray_scenario *scenario = s->experiment->load(&source, is_quiet, content);
    s->status = scenario ? s->status : FRAY_ERROR_CONTENT;
    return scenario;
}

static bool check_loads(experiment_state *s, bool is_quiet)
{
    fray_content *content = NULL;
    load(s, is_quiet, &content);
    fray_content_destroy(content);
    return s->status == FRAY_OK;
}

static void add_overrides(const experiment_state *s, json_t *variant)
{
    json_t *set = json_builder_add_object(s->builder, variant, "set");
    for (size_t i = 0; i < s->override_count; i++) {
        char *separator = strchr(s->overrides[i], '=');
        const char *value = separator + 1;
        char *end = NULL;
        double number = strtod(value, &end);
        *separator = 0;
        if (end != value && !*end && isfinite(number)) {
            json_builder_add_number(s->builder, set, s->overrides[i], number);
        } else {
            json_builder_add_text(s->builder, set, s->overrides[i], value);
        }
        *separator = '=';
    }
}

static void add_factions(const experiment_state *s, const matchup *m)
{
    for (size_t side = 0; side < m->side_count; side++) {
        size_t known = 0;
        while (known < json_array_size(s->factions) &&
               strcmp(json_string_value(json_array_get(s->factions, known)), m->sides[side]) != 0) {
            known++;
        }
        if (known == json_array_size(s->factions)) {
            json_builder_add_text(s->builder, s->factions, NULL, m->sides[side]);
        }
    }
}

static void relay_progress(void *context, uint32_t runs)
{
    const experiment_state *s = context;
    const experiment *e = s->experiment;
    double done = (double)json_array_size(s->variants) + (double)runs / e->batch.runs;
    e->on_progress(e->context, done / (double)s->planned);
}

static void read_wins(experiment_state *s, const batch *b, estimate *wins)
{
    for (size_t side = 0; side < b->matchup.side_count; side++) {
        if (fray_id_compare(b->matchup.sides[side], s->experiment->goal->faction) == 0) {
            *wins = summary_estimate(b->wins[side].count, b->runs);
            return;
        }
    }
    s->status = FRAY_ERROR_NOT_FOUND;
}

/* Runs the selected variant. `wins`, if not null, receives the win rate of the goal's faction. */
static bool run_variant(experiment_state *s, estimate *wins)
{
    batch_options options = s->experiment->batch;
    options.on_progress = s->experiment->on_progress ? relay_progress : NULL;
    options.context = s;
    fray_content *content = NULL;
    const fray_scenario *scenario = load(s, true, &content);
    batch b = {0};
    if (scenario) {
        s->status = batch_run(&b, scenario, &options);
    }
    if (s->status == FRAY_OK) {
        json_t *variant = json_builder_add_object(s->builder, s->variants, NULL);
        add_overrides(s, variant);
        add_factions(s, &b.matchup);
        summary_add(s->builder, variant, &b);
    }
    if (s->status == FRAY_OK && wins) {
        read_wins(s, &b, wins);
    }
    batch_free(&b);
    fray_content_destroy(content);
    return s->status == FRAY_OK;
}

/* Sweeping. */

static void run_sweep(experiment_state *s)
{
    const experiment *e = s->experiment;
    s->planned = sweep_variant_count(e->sweeps, e->sweep_count);
    /* A mistake in the last value should not have to wait for all the runs before it. */
    for (size_t i = 0; i < s->planned; i++) {
        if (!choose_variant(s, i) || !check_loads(s, i > 0)) {
            return;
        }
    }
    for (size_t i = 0; i < s->planned; i++) {
        if (!choose_variant(s, i) || !run_variant(s, NULL)) {
            return;
        }
    }
}

/* Searching. */

static double value_of_variant(const experiment_state *s, size_t index)
{
    const json_t *set = json_object_get(json_array_get(s->variants, index), "set");
    return json_number_value(json_object_get(set, s->experiment->goal->key));
}

/* Moves the newest variant to its place in the order of values. */
static void sort_in_newest(const experiment_state *s)
{
    size_t last = json_array_size(s->variants) - 1;
    size_t position = 0;
    while (position < last && value_of_variant(s, position) < value_of_variant(s, last)) {
        position++;
    }
    if (json_array_insert(s->variants, position, json_array_get(s->variants, last)) == 0) {
        json_array_remove(s->variants, last + 1);
    } else {
        s->builder->has_failed = true;
    }
}

static bool measure(void *context, double value, estimate *wins)
{
    experiment_state *s = context;
    if (!choose_value(s, value) || !run_variant(s, wins) || s->builder->has_failed) {
        return false;
    }
    sort_in_newest(s);
    return true;
}

/* Whether the goal's key accepts fractions. Only the loader knows, so this tries to load one. */
static bool takes_fractions(experiment_state *s)
{
    const experiment_goal *goal = s->experiment->goal;
    fray_content *content = NULL;
    if (goal->low != floor(goal->low) || goal->high != floor(goal->high) ||
        !choose_value(s, goal->low + 0.5)) {
        return true;
    }
    fray_source source = source_of(s);
    fray_status status = fray_content_load(&source, &content);
    fray_content_destroy(content);
    return status == FRAY_OK;
}

static void add_probe(const experiment_state *s, json_t *solution, const char *key,
                      solve_probe probe)
{
    json_t *object = json_builder_add_object(s->builder, solution, key);
    json_builder_add_number(s->builder, object, "value", probe.value);
    json_builder_add_number(s->builder, object, "win_rate", probe.wins.rate);
}

static void add_solution(const experiment_state *s, const solve_result *result)
{
    const experiment_goal *goal = s->experiment->goal;
    bool is_found = result->outcome == SOLVE_FOUND;
    json_t *solution = json_builder_add_object(s->builder, s->builder->root, "solution");
    json_builder_add_text(s->builder, solution, "key", goal->key);
    json_builder_add_number(s->builder, solution, "low", goal->low);
    json_builder_add_number(s->builder, solution, "high", goal->high);
    json_builder_add_text(s->builder, solution, "faction", goal->faction);
    json_builder_add_number(s->builder, solution, "target", goal->target);
    json_builder_add_bool(s->builder, solution, "found", is_found);
    json_builder_add_number(s->builder, solution, "value", is_found ? result->best.value : NAN);
    add_probe(s, solution, "nearest", result->best);
    if (result->outcome == SOLVE_JUMPS) {
        add_probe(s, solution, "before", result->before);
        add_probe(s, solution, "after", result->after);
    }
}

static void run_search(experiment_state *s)
{
    const experiment_goal *goal = s->experiment->goal;
    s->planned = SOLVE_MAX_PROBES;
    if (!choose_value(s, goal->low) || !check_loads(s, false) || !choose_value(s, goal->high) ||
        !check_loads(s, true)) {
        return;
    }
    const solve_problem problem = {
        .low = goal->low,
        .high = goal->high,
        .is_integer = !takes_fractions(s),
        .target = goal->target,
        .measure = measure,
        .context = s,
    };
    solve_result result = solve(&problem);
    if (result.outcome != SOLVE_STOPPED) {
        add_solution(s, &result);
    }
}

fray_status experiment_run(const experiment *e, json_builder *report)
{
    if (e->sweep_count > EXPERIMENT_MAX_SWEEPS) {
        return FRAY_ERROR_LIMIT;
    }
    experiment_state s = {.experiment = e, .builder = report};
    json_builder_add_text(report, report->root, "scenario", e->path);
    s.factions = json_builder_add_array(report, report->root, "factions");
    s.variants = json_builder_add_array(report, report->root, "variants");
    if (e->goal) {
        run_search(&s);
    } else {
        run_sweep(&s);
    }
    clear_overrides(&s);
    return s.status == FRAY_OK && report->has_failed ? FRAY_ERROR_MEMORY : s.status;
}
