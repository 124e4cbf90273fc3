/* Many runs of one scenario, on many threads, with a result that does not depend on how many. */
#ifndef TOOLS_SIM_BATCH_H
#define TOOLS_SIM_BATCH_H

#include "tools/sim/bout.h"

enum {
    BATCH_MAX_RUNS = 10000000,
    BATCH_MAX_THREADS = 256
};

typedef struct batch_options {
    uint32_t runs;
    uint32_t threads;
    int32_t tick_rate; /* 0 is the world's own */
    bool has_seed;     /* or else it is the scenario's */
    uint64_t seed;
    /* May be null. It is called on the caller's thread, with how many runs have begun. */
    void (*on_progress)(void *context, uint32_t runs);
    void *context;
} batch_options;

/* The runs that ended in one way. */
typedef struct batch_ending {
    uint32_t count;
    uint64_t first_seed; /* of the first of them */
} batch_ending;

typedef struct batch {
    matchup matchup;
    uint32_t runs;
    uint64_t seed;
    tally sums;
    batch_ending wins[MATCHUP_MAX_SIDES];
    batch_ending draws;
    batch_ending timeouts;
    uint64_t ticks;          /* of all the runs */
    uint32_t *decided_ticks; /* the lengths of the runs that were decided, shortest first */
    uint32_t decided_count;
} batch;

/* Of a run, from 0. Batches of different seeds have no run in common. */
uint64_t batch_seed_of(uint64_t seed, uint32_t run);

/* Call batch_free even if this fails. The result must not outlive the scenario. */
fray_status batch_run(batch *result, const fray_scenario *scenario, const batch_options *options);
void batch_free(batch *result);

#endif
