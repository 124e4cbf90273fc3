/* Many runs of one scenario, on many threads, with a result that does not depend on how many. */
#ifndef TOOLS_SIM_BATCH_H
#define TOOLS_SIM_BATCH_H

#include "tools/sim/fight.h"

enum {
    BATCH_MAX_RUNS = 10000000,
    BATCH_MAX_THREADS = 256
};

typedef struct batch_options {
    uint32_t runs;
    uint32_t threads;
    int32_t tick_rate; /* 0 is the world's own */
    bool has_seed;     /* if false, the scenario's seed is used */
    uint64_t seed;
    /* May be null. It is called on the caller's thread, with how many runs have begun. */
    void (*on_progress)(void *context, uint32_t runs);
    void *context;
} batch_options;

/* How many runs had one outcome, such as a draw. */
typedef struct outcome_count {
    uint32_t count;
    uint64_t first_seed; /* the seed of the first such run, for watching it */
} outcome_count;

typedef struct batch {
    matchup matchup;
    uint32_t runs;
    uint64_t seed;
    tally sums;
    outcome_count wins[MATCHUP_MAX_SIDES];
    outcome_count draws;
    outcome_count timeouts;
    uint64_t ticks;          /* of all the runs */
    uint32_t *decided_ticks; /* the lengths of the runs that were decided, shortest first */
    uint32_t decided_count;
} batch;

/* The seed of run number `run`, counted from 0. Batches with different seeds share no run. */
uint64_t batch_seed_of(uint64_t seed, uint32_t run);

/* Call batch_free even if this fails. The result must not outlive the scenario. */
fray_status batch_run(batch *result, const fray_scenario *scenario, const batch_options *options);
void batch_free(batch *result);

#endif
