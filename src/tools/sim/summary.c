/* Rates, averages and percentiles. docs/simulator.md defines each. */
#include "tools/sim/summary.h"

#include "fray/defs.h"

#include <math.h>

enum {
    HISTOGRAM_BINS = 30 /* at most */
};

typedef struct summary {
    json_builder *builder;
    const batch *batch;
    const fray_scenario *scenario;
    json_t *actors, *abilities, *auras, *outcomes, *resources;
} summary;

estimate summary_estimate(uint64_t successes, uint32_t runs)
{
    const double z = 1.959964;
    double n = runs;
    double rate = (double)successes / n;
    double center = (rate + z * z / (2 * n)) / (1 + z * z / n);
    double margin = z * sqrt(rate * (1 - rate) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    return (estimate){rate, successes == 0 ? 0 : center - margin,
                      successes == runs ? 1 : center + margin};
}

static void add_outcomes(const summary *s, json_t *variant)
{
    const batch *b = s->batch;
    json_t *rates = json_builder_add_object(s->builder, variant, "win_rate");
    json_t *intervals = json_builder_add_object(s->builder, variant, "win_interval");
    for (size_t side = 0; side < b->matchup.side_count; side++) {
        estimate wins = summary_estimate(b->wins[side].count, b->runs);
        json_builder_add_number(s->builder, rates, b->matchup.sides[side], wins.rate);
        json_t *interval = json_builder_add_array(s->builder, intervals, b->matchup.sides[side]);
        json_builder_add_number(s->builder, interval, NULL, wins.low);
        json_builder_add_number(s->builder, interval, NULL, wins.high);
    }
    json_builder_add_number(s->builder, variant, "draw_rate", (double)b->draws.count / b->runs);
    json_builder_add_number(s->builder, variant, "timeout_rate",
                            (double)b->timeouts.count / b->runs);
    json_builder_add_bool(s->builder, variant, "contested", matchup_is_contested(&b->matchup));
}

static void add_example(const summary *s, json_t *examples, const char *outcome,
                        const char *faction, outcome_count counter)
{
    if (counter.count > 0) {
        json_t *example = json_builder_add_object(s->builder, examples, NULL);
        json_builder_add_text(s->builder, example, "outcome", outcome);
        json_builder_add_text(s->builder, example, "faction", faction);
        json_builder_add_integer(s->builder, example, "seed", (int64_t)counter.first_seed);
    }
}

static void add_examples(const summary *s, json_t *variant)
{
    const batch *b = s->batch;
    json_t *examples = json_builder_add_array(s->builder, variant, "examples");
    for (size_t side = 0; side < b->matchup.side_count; side++) {
        add_example(s, examples, "win", b->matchup.sides[side], b->wins[side]);
    }
    add_example(s, examples, "draw", NULL, b->draws);
    add_example(s, examples, "timeout", NULL, b->timeouts);
}

/* Bins are whole ticks wide, so that none looks fuller for covering one tick more. */
static void add_histogram(const summary *s, json_t *times)
{
    const batch *b = s->batch;
    uint32_t first = b->decided_ticks[0];
    uint32_t span = b->decided_ticks[b->decided_count - 1] - first;
    uint32_t width = span / HISTOGRAM_BINS + 1;
    uint32_t counts[HISTOGRAM_BINS] = {0};
    for (uint32_t i = 0; i < b->decided_count; i++) {
        counts[(b->decided_ticks[i] - first) / width]++;
    }
    json_t *histogram = json_builder_add_object(s->builder, times, "histogram");
    json_builder_add_number(s->builder, histogram, "start", (double)first / b->matchup.tick_rate);
    json_builder_add_number(s->builder, histogram, "width", (double)width / b->matchup.tick_rate);
    json_t *list = json_builder_add_array(s->builder, histogram, "counts");
    for (uint32_t bin = 0; bin <= span / width; bin++) {
        json_builder_add_integer(s->builder, list, NULL, counts[bin]);
    }
}

static void add_time_to_kill(const summary *s, json_t *variant)
{
    static const struct {
        const char *key;
        uint64_t percent;
    } percentiles[] = {{"min", 0}, {"p10", 10}, {"median", 50}, {"p90", 90}, {"max", 100}};
    const batch *b = s->batch;
    if (b->decided_count == 0) {
        json_builder_add_text(s->builder, variant, "time_to_kill", NULL);
        return;
    }
    json_t *times = json_builder_add_object(s->builder, variant, "time_to_kill");
    double total = 0;
    for (uint32_t i = 0; i < b->decided_count; i++) {
        total += b->decided_ticks[i];
    }
    json_builder_add_number(s->builder, times, "mean",
                            total / b->decided_count / b->matchup.tick_rate);
    for (size_t i = 0; i < sizeof percentiles / sizeof *percentiles; i++) {
        uint32_t ticks =
            b->decided_ticks[((b->decided_count - 1) * percentiles[i].percent + 50) / 100];
        json_builder_add_number(s->builder, times, percentiles[i].key,
                                (double)ticks / b->matchup.tick_rate);
    }
    add_histogram(s, times);
}

/* NaN, which is reported as null, where there is nothing to divide by. */
static double ratio(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : NAN;
}

static void add_per_run(const summary *s, json_t *line, const char *key, uint64_t sum, double unit)
{
    json_builder_add_number(s->builder, line, key, (double)sum / unit / s->batch->runs);
}

static json_t *add_line(const summary *s, json_t *list, const char *key, uint32_t row)
{
    json_t *line = json_builder_add_object(s->builder, list, NULL);
    if (row < s->scenario->actor_count) {
        json_builder_add_text(s->builder, line, key, s->scenario->actors[row].id);
        return line;
    }
    fray_def mob = row - (uint32_t)s->scenario->actor_count;
    const char *id = fray_defs_id(s->scenario->defs, FRAY_KIND_MOB, mob);
    json_t *label = json_sprintf("%s#", id ? id : "creature");
    s->builder->has_failed |= json_object_set_new(line, key, label) != 0;
    return line;
}

static void add_actor(const summary *s, const tally_entry *own)
{
    const uint64_t *sums = own->sums;
    double tick_rate = s->batch->matchup.tick_rate;
    bool is_actor = own->key.row < s->scenario->actor_count;
    json_t *line = add_line(s, s->actors, "id", own->key.row);
    json_builder_add_text(s->builder, line, "faction",
                          is_actor ? s->batch->matchup.factions[own->key.row] : NULL);
    json_builder_add_number(s->builder, line, "fall_rate",
                            ratio(sums[TALLY_FALLS], sums[TALLY_APPEARANCES]));
    json_builder_add_number(s->builder, line, "fall_time",
                            ratio(sums[TALLY_FALL_TICKS], sums[TALLY_FALLS]) / tick_rate);
    add_per_run(s, line, "damage", sums[TALLY_DAMAGE], TALLY_UNIT);
    add_per_run(s, line, "healing", sums[TALLY_HEALING], TALLY_UNIT);
    add_per_run(s, line, "damage_taken", sums[TALLY_DAMAGE_TAKEN], TALLY_UNIT);
    add_per_run(s, line, "absorbed", sums[TALLY_ABSORBED], TALLY_UNIT);
    add_per_run(s, line, "mp_starved", sums[TALLY_MP_STARVED_TICKS], tick_rate);
    add_per_run(s, line, "ep_starved", sums[TALLY_EP_STARVED_TICKS], tick_rate);
}

static void add_ability(const summary *s, const tally_entry *own, const tally_entry *entry)
{
    const uint64_t *sums = entry->sums;
    json_t *line = add_line(s, s->abilities, "actor", entry->key.row);
    json_builder_add_text(s->builder, line, "id",
                          fray_defs_id(s->scenario->defs, entry->key.kind, entry->key.def));
    json_builder_add_text(s->builder, line, "kind", fray_kind_name(entry->key.kind));
    add_per_run(s, line, "casts", sums[TALLY_CASTS], 1);
    add_per_run(s, line, "hits", sums[TALLY_HITS], 1);
    add_per_run(s, line, "crits", sums[TALLY_CRITS], 1);
    add_per_run(s, line, "misses", sums[TALLY_MISSES], 1);
    add_per_run(s, line, "damage", sums[TALLY_DAMAGE], TALLY_UNIT);
    json_builder_add_number(s->builder, line, "damage_share",
                            ratio(sums[TALLY_DAMAGE], own->sums[TALLY_DAMAGE]));
    add_per_run(s, line, "healing", sums[TALLY_HEALING], TALLY_UNIT);
}

static void add_aura(const summary *s, const tally_entry *own, const tally_entry *entry)
{
    json_t *line = add_line(s, s->auras, "actor", entry->key.row);
    json_builder_add_text(s->builder, line, "id",
                          fray_defs_id(s->scenario->defs, FRAY_KIND_AURA, entry->key.def));
    json_builder_add_number(s->builder, line, "uptime",
                            ratio(entry->sums[TALLY_TICKS], own->sums[TALLY_TICKS]));
    add_per_run(s, line, "seconds", entry->sums[TALLY_TICKS], s->batch->matchup.tick_rate);
}

static void add_attack_outcome(const summary *s, const tally_entry *own, const tally_entry *entry)
{
    json_t *line = add_line(s, s->outcomes, "actor", entry->key.row);
    json_builder_add_text(s->builder, line, "id",
                          fray_defs_outcome_id(s->scenario->defs, entry->key.def));
    add_per_run(s, line, "count", entry->sums[TALLY_HITS], 1);
    json_builder_add_number(
        s->builder, line, "rate",
        ratio(entry->sums[TALLY_HITS], own->sums[TALLY_HITS] + own->sums[TALLY_MISSES]));
    add_per_run(s, line, "damage", entry->sums[TALLY_DAMAGE], TALLY_UNIT);
}

static void add_resource(const summary *s, const tally_entry *entry)
{
    const uint64_t *sums = entry->sums;
    json_t *line = add_line(s, s->resources, "actor", entry->key.row);
    json_builder_add_text(s->builder, line, "id",
                          fray_defs_id(s->scenario->defs, FRAY_KIND_RESOURCE, entry->key.def));
    json_builder_add_number(s->builder, line, "average",
                            ratio(sums[TALLY_LEVEL], sums[TALLY_TICKS]) / TALLY_UNIT);
    add_per_run(s, line, "gained", sums[TALLY_GAINED], TALLY_UNIT);
    add_per_run(s, line, "full", sums[TALLY_FULL_TICKS], s->batch->matchup.tick_rate);
    add_per_run(s, line, "starved", sums[TALLY_STARVED_TICKS], s->batch->matchup.tick_rate);
}

static bool was_used(const tally_entry *entry)
{
    const uint64_t *sums = entry->sums;
    return sums[TALLY_CASTS] || sums[TALLY_HITS] || sums[TALLY_MISSES] || sums[TALLY_HEALING];
}

static void add_entries(const summary *s)
{
    const tally *sums = &s->batch->sums;
    const tally_entry *own = sums->entries;
    for (size_t i = 0; i < sums->count; i++) {
        const tally_entry *entry = &sums->entries[i];
        if (!entry->key.def) {
            own = entry;
            add_actor(s, own);
            continue;
        }
        if (entry->key.kind == FRAY_KIND_WORLD) {
            add_attack_outcome(s, own, entry);
            continue;
        }
        if (entry->key.kind == FRAY_KIND_RESOURCE) {
            add_resource(s, entry);
            continue;
        }
        if (was_used(entry)) {
            add_ability(s, own, entry);
        }
        if (entry->sums[TALLY_TICKS]) {
            add_aura(s, own, entry);
        }
    }
}

void summary_add(json_builder *builder, json_t *variant, const batch *b)
{
    summary s = {.builder = builder, .batch = b, .scenario = b->matchup.scenario};
    json_builder_add_integer(builder, variant, "runs", b->runs);
    json_builder_add_integer(builder, variant, "seed", (int64_t)b->seed);
    json_builder_add_integer(builder, variant, "tick_rate", b->matchup.tick_rate);
    add_outcomes(&s, variant);
    add_examples(&s, variant);
    add_time_to_kill(&s, variant);
    s.actors = json_builder_add_array(builder, variant, "actors");
    s.abilities = json_builder_add_array(builder, variant, "abilities");
    s.auras = json_builder_add_array(builder, variant, "auras");
    s.outcomes = json_builder_add_array(builder, variant, "outcomes");
    s.resources = json_builder_add_array(builder, variant, "resources");
    add_entries(&s);
}
