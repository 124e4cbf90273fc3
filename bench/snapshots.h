/* The snapshots benchmark's workload, which Fray and its peer both run. */
#ifndef BENCH_SNAPSHOTS_H
#define BENCH_SNAPSHOTS_H

#include "harness.h"

enum {
    SNAPSHOTS_CLIENTS = 1000,
    SNAPSHOTS_SEEN = 100 /* entities in a client's view */
};

typedef struct snapshots_load {
    size_t entities;
    bool views_move; /* or else each client sees the same entities throughout */
    size_t warm_up_ticks, timed_ticks;
} snapshots_load;

typedef struct snapshots_result {
    double nanoseconds, bytes; /* for one entity in one client's view, in one tick */
    double seen, entries;      /* in one view, and coming into it in one tick */
} snapshots_result;

snapshots_result snapshots_run_fray(snapshots_load load);

#endif
