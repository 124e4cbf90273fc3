/* Workers take runs from one counter, and their tallies are merged at the end. */
#include "tools/sim/batch.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct worker {
    batch *batch;
    atomic_uint *next_run;
    const batch_options *reporting; /* null but on the caller's thread */
    pthread_t thread;
    tally sums;
    fray_status status;
} worker;

static void *work(void *context)
{
    worker *w = context;
    batch *b = w->batch;
    for (uint32_t run; (run = atomic_fetch_add(w->next_run, 1)) < b->runs;) {
        w->status = bout_run(&b->matchup, b->seed + run, &w->sums, &b->decided_ticks[run]);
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
static fray_status share_out(batch *b, const batch_options *options, worker *workers,
                             uint32_t count)
{
    atomic_uint next_run = 0;
    for (uint32_t i = 0; i < count; i++) {
        workers[i] = (worker){.batch = b, .next_run = &next_run};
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

static void sort_decided(batch *b)
{
    for (uint32_t run = 0; run < b->runs; run++) {
        if (b->decided_ticks[run]) {
            b->decided_ticks[b->decided_count++] = b->decided_ticks[run];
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
    if (options->runs == 0 || options->threads == 0) {
        return FRAY_ERROR_ARGUMENT;
    }
    uint32_t count = options->threads < options->runs ? options->threads : options->runs;
    worker *workers = calloc(count, sizeof *workers);
    result->decided_ticks = calloc(options->runs, sizeof *result->decided_ticks);
    fray_status status = workers && result->decided_ticks
                             ? matchup_create(&result->matchup, scenario, options->tick_rate)
                             : FRAY_ERROR_MEMORY;
    if (status == FRAY_OK) {
        status = share_out(result, options, workers, count);
    }
    if (status == FRAY_OK) {
        sort_decided(result);
    }
    free(workers);
    return status;
}

void batch_free(batch *result)
{
    matchup_free(&result->matchup);
    tally_free(&result->sums);
    free(result->decided_ticks);
    *result = (batch){0};
}
