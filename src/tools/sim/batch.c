/* Workers take runs from one counter, and their tallies are merged at the end. */
#include "tools/sim/batch.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct worker {
    const batch *batch;
    fight_outcome *outcomes; /* by run; shared, but each is written by one worker */
    atomic_uint *next_run;
    const batch_options *reporting; /* set only for the worker on the caller's thread */
    pthread_t thread;
    tally sums;
    fray_status status;
} worker;

uint64_t batch_seed_of(uint64_t seed, uint32_t run)
{
    return (seed * BATCH_MAX_RUNS + run) & INT64_MAX; /* TOML and JSON hold no greater number */
}

static void *work(void *context)
{
    worker *w = context;
    const batch *b = w->batch;
    for (uint32_t run; (run = atomic_fetch_add(w->next_run, 1)) < b->runs;) {
        w->status =
            fight_run(&b->matchup, batch_seed_of(b->seed, run), &w->sums, &w->outcomes[run]);
        if (w->status != FRAY_OK) {
            atomic_store(w->next_run, b->runs);
            break;
        }
        if (w->reporting && w->reporting->on_progress) {
            w->reporting->on_progress(w->reporting->context, run + 1);
        }
    }
    return NULL;
}

/* If a thread cannot be started, the others do its share. */
static fray_status run_workers(batch *b, const batch_options *options, fight_outcome *outcomes)
{
    worker workers[BATCH_MAX_THREADS];
    uint32_t count = options->threads < b->runs ? options->threads : b->runs;
    atomic_uint next_run = 0;
    workers[0] = (worker){.batch = b, .outcomes = outcomes, .next_run = &next_run};
    for (uint32_t i = 1; i < count; i++) {
        workers[i] = workers[0];
    }
    uint32_t started = 1;
    while (started < count &&
           pthread_create(&workers[started].thread, NULL, work, &workers[started]) == 0) {
        started++;
    }
    workers[0].reporting = options;
    work(&workers[0]);
    fray_status status = FRAY_OK;
    for (uint32_t i = 0; i < started; i++) {
        if (i > 0) {
            pthread_join(workers[i].thread, NULL);
        }
        status = status != FRAY_OK ? status : workers[i].status;
        tally_merge(&b->sums, &workers[i].sums);
        tally_free(&workers[i].sums);
    }
    return status == FRAY_OK && b->sums.has_failed ? FRAY_ERROR_MEMORY : status;
}

static int compare_ticks(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a;
    uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static void count_outcome(outcome_count *counter, bool applies, uint64_t seed)
{
    if (applies && counter->count++ == 0) {
        counter->first_seed = seed;
    }
}

static void count_outcomes(batch *b, const fight_outcome *outcomes)
{
    for (uint32_t run = 0; run < b->runs; run++) {
        fight_outcome outcome = outcomes[run];
        uint64_t seed = batch_seed_of(b->seed, run);
        for (size_t side = 0; side < b->matchup.side_count; side++) {
            count_outcome(&b->wins[side], outcome.winners >> side & 1, seed);
        }
        count_outcome(&b->draws, outcome.is_decided && !outcome.winners, seed);
        count_outcome(&b->timeouts, !outcome.is_decided, seed);
        b->ticks += outcome.ticks;
        if (outcome.is_decided) {
            b->decided_ticks[b->decided_count++] = outcome.ticks;
        }
    }
    qsort(b->decided_ticks, b->decided_count, sizeof *b->decided_ticks, compare_ticks);
}

fray_status batch_run(batch *result, const fray_scenario *scenario, const batch_options *options)
{
    *result = (batch){
        .runs = options->runs,
        .seed = options->has_seed ? options->seed : scenario->seed,
    };
    if (options->runs < 1 || options->runs > BATCH_MAX_RUNS || options->threads < 1 ||
        options->threads > BATCH_MAX_THREADS) {
        return FRAY_ERROR_ARGUMENT;
    }
    fight_outcome *outcomes = calloc(options->runs, sizeof *outcomes);
    result->decided_ticks = calloc(options->runs, sizeof *result->decided_ticks);
    fray_status status = outcomes && result->decided_ticks
                             ? matchup_create(&result->matchup, scenario, options->tick_rate)
                             : FRAY_ERROR_MEMORY;
    if (status == FRAY_OK) {
        status = run_workers(result, options, outcomes);
    }
    if (status == FRAY_OK) {
        count_outcomes(result, outcomes);
    }
    free(outcomes);
    return status;
}

void batch_free(batch *result)
{
    matchup_free(&result->matchup);
    tally_free(&result->sums);
    free(result->decided_ticks);
    *result = (batch){0};
}
