/* Loads each variant's content, runs its batch, and adds its summary to the report. */
#include "tools/sim/experiment.h"

#include "tools/sim/solve.h"
#include "tools/sim/summary.h"
#include "tools/sim/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct session {
    const experiment *experiment;
    document *doc;
    json_t *factions;
    json_t *variants;
    size_t planned; /* how many variants there will be, at most */
    char *overrides[EXPERIMENT_MAX_SWEEPS + 1];
    size_t override_count;
    fray_status status;
} session;

static void clear_overrides(session *s)
{
    while (s->override_count > 0) {
        free(s->overrides[--s->override_count]);
    }
}

static bool choose_variant(session *s, size_t variant)
{
    const experiment *e = s->experiment;
    clear_overrides(s);
    s->override_count = e->sweep_count;
    if (!sweep_variant(e->sweeps, e->sweep_count, variant, s->overrides)) {
        s->status = FRAY_ERROR_MEMORY;
    }
    return s->status == FRAY_OK;
}

/* The one variant of the sweeps, with this value for the question's key. */
static bool choose_value(session *s, double value)
{
    const char *key = s->experiment->question->key;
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

static fray_source source_of(const session *s)
{
    fray_source source = fray_source_defaults();
    source.path = s->experiment->path;
    source.overrides = (const char *const *)s->overrides;
    source.override_count = s->override_count;
    return source;
}

static const fray_scenario *load(session *s, bool is_quiet, fray_content **content)
{
    fray_source source = source_of(s);
    const fray_scenario *scenario = s->experiment->load(&source, is_quiet, content);
    s->status = scenario ? s->status : FRAY_ERROR_CONTENT;
    return scenario;
}

static bool check_loads(session *s, bool is_quiet)
{
    fray_content *content = NULL;
    load(s, is_quiet, &content);
    fray_content_destroy(content);
    return s->status == FRAY_OK;
}

static void add_overrides(const session *s, json_t *variant)
{
    json_t *set = document_add_object(s->doc, variant, "set");
    for (size_t i = 0; i < s->override_count; i++) {
        char *separator = strchr(s->overrides[i], '=');
        const char *value = separator + 1;
        char *end = NULL;
        double number = strtod(value, &end);
        *separator = 0;
        if (end != value && !*end && isfinite(number)) {
            document_add_number(s->doc, set, s->overrides[i], number);
        } else {
            document_add_text(s->doc, set, s->overrides[i], value);
        }
        *separator = '=';
    }
}

static void add_factions(const session *s, const matchup *m)
{
    for (size_t side = 0; side < m->side_count; side++) {
        size_t known = 0;
        while (known < json_array_size(s->factions) &&
               strcmp(json_string_value(json_array_get(s->factions, known)), m->sides[side]) != 0) {
            known++;
        }
        if (known == json_array_size(s->factions)) {
            document_add_text(s->doc, s->factions, NULL, m->sides[side]);
        }
    }
}

static void relay_progress(void *context, uint32_t runs)
{
    const session *s = context;
    const experiment *e = s->experiment;
    double done = (double)json_array_size(s->variants) + (double)runs / e->batch.runs;
    e->on_progress(e->context, done / (double)s->planned);
}

static void read_wins(session *s, const batch *b, estimate *wins)
{
    for (size_t side = 0; side < b->matchup.side_count; side++) {
        if (fray_id_compare(b->matchup.sides[side], s->experiment->question->faction) == 0) {
            *wins = summary_estimate(b->wins[side].count, b->runs);
            return;
        }
    }
    s->status = FRAY_ERROR_NOT_FOUND;
}

/* The chosen one. Unless `wins` is null, it receives those of the question's faction. */
static bool run_variant(session *s, estimate *wins)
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
        json_t *variant = document_add_object(s->doc, s->variants, NULL);
        add_overrides(s, variant);
        add_factions(s, &b.matchup);
        summary_add(s->doc, variant, &b);
    }
    if (s->status == FRAY_OK && wins) {
        read_wins(s, &b, wins);
    }
    batch_free(&b);
    fray_content_destroy(content);
    return s->status == FRAY_OK;
}

/* Sweeping. */

static void run_sweep(session *s)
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

static double value_of_variant(const session *s, size_t index)
{
    const json_t *set = json_object_get(json_array_get(s->variants, index), "set");
    return json_number_value(json_object_get(set, s->experiment->question->key));
}

/* Moves the newest variant to its place in the order of values. */
static void sort_in_newest(const session *s)
{
    size_t last = json_array_size(s->variants) - 1;
    size_t place = 0;
    while (place < last && value_of_variant(s, place) < value_of_variant(s, last)) {
        place++;
    }
    if (json_array_insert(s->variants, place, json_array_get(s->variants, last)) == 0) {
        json_array_remove(s->variants, last + 1);
    } else {
        s->doc->has_failed = true;
    }
}

static bool measure(void *context, double value, estimate *wins)
{
    session *s = context;
    if (!choose_value(s, value) || !run_variant(s, wins) || s->doc->has_failed) {
        return false;
    }
    sort_in_newest(s);
    return true;
}

/* Found by trying one, since only the loader knows what a key takes. */
static bool takes_fractions(session *s)
{
    const experiment_question *question = s->experiment->question;
    fray_content *content = NULL;
    if (question->low != floor(question->low) || question->high != floor(question->high) ||
        !choose_value(s, question->low + 0.5)) {
        return true;
    }
    fray_source source = source_of(s);
    fray_status status = fray_content_load(&source, &content);
    fray_content_destroy(content);
    return status == FRAY_OK;
}

static void add_probe(const session *s, json_t *solution, const char *key, solve_probe probe)
{
    json_t *object = document_add_object(s->doc, solution, key);
    document_add_number(s->doc, object, "value", probe.value);
    document_add_number(s->doc, object, "win_rate", probe.wins.rate);
}

static void add_solution(const session *s, const solve_result *result)
{
    const experiment_question *question = s->experiment->question;
    bool is_found = result->outcome == SOLVE_FOUND;
    json_t *solution = document_add_object(s->doc, s->doc->root, "solution");
    document_add_text(s->doc, solution, "key", question->key);
    document_add_number(s->doc, solution, "low", question->low);
    document_add_number(s->doc, solution, "high", question->high);
    document_add_text(s->doc, solution, "faction", question->faction);
    document_add_number(s->doc, solution, "target", question->target);
    document_add_bool(s->doc, solution, "found", is_found);
    document_add_number(s->doc, solution, "value", is_found ? result->best.value : NAN);
    add_probe(s, solution, "nearest", result->best);
    if (result->outcome == SOLVE_JUMPS) {
        add_probe(s, solution, "before", result->before);
        add_probe(s, solution, "after", result->after);
    }
}

static void run_search(session *s)
{
    const experiment_question *question = s->experiment->question;
    s->planned = SOLVE_MAX_PROBES;
    if (!choose_value(s, question->low) || !check_loads(s, false) ||
        !choose_value(s, question->high) || !check_loads(s, true)) {
        return;
    }
    const solve_problem problem = {
        .low = question->low,
        .high = question->high,
        .is_whole = !takes_fractions(s),
        .target = question->target,
        .measure = measure,
        .context = s,
    };
    solve_result result = solve(&problem);
    if (result.outcome != SOLVE_STOPPED) {
        add_solution(s, &result);
    }
}

fray_status experiment_run(const experiment *e, document *report)
{
    if (e->sweep_count > EXPERIMENT_MAX_SWEEPS) {
        return FRAY_ERROR_LIMIT;
    }
    session s = {.experiment = e, .doc = report};
    document_add_text(report, report->root, "scenario", e->path);
    s.factions = document_add_array(report, report->root, "factions");
    s.variants = document_add_array(report, report->root, "variants");
    if (e->question) {
        run_search(&s);
    } else {
        run_sweep(&s);
    }
    clear_overrides(&s);
    return s.status == FRAY_OK && report->has_failed ? FRAY_ERROR_MEMORY : s.status;
}
