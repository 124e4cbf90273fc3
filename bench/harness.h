/* What every benchmark uses: a clock, statistics, a counting allocator and its report. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "fray/base.h"

FRAY_BEGIN_DECLS

typedef struct bench_options {
    bool json;
    bool alone;       /* leave out the peer and the variants, for profiling */
    const char *maps; /* a folder of maps for `paths` and `war`, or null */
} bench_options;

/* The CPU time of this thread, in seconds. */
double bench_clock(void);

/* Seconds since some moment. */
double bench_wall_clock(void);

/* Keeps this thread on one core, or frees it again. */
void bench_pin(bool is_pinned);

/* Sorts the samples. A `share` of 0.5 gives the median. */
double bench_percentile(double *samples, size_t count, double share);

/* The benchmarks' own random numbers, from 0 to under 1. */
double bench_random(uint64_t *state);

/* The last six digits of a hash, which a report shows exactly. */
static inline double bench_digits(uint64_t hash)
{
    return (double)(hash % 1000000);
}

/* Like calloc, but exits without memory. */
void *bench_allocate(size_t count, size_t size);

/* A benchmark checks its own results: unless this holds, it says what went wrong and exits. */
void bench_require(bool holds, const char *what);

typedef struct bench_memory {
    size_t bytes; /* in use */
    size_t calls;
} bench_memory;

fray_allocator bench_counting_allocator(bench_memory *memory);

typedef enum bench_goal {
    BENCH_NO_TARGET,
    BENCH_AT_LEAST,
    BENCH_AT_MOST
} bench_goal;

typedef struct bench_figure {
    const char *key;
    const char *meaning;
    double value;
    bench_goal goal;
    double target;
} bench_figure;

/* Prints a table that says which targets were missed, or one line of JSON. */
void bench_report(const bench_options *options, const char *name, const bench_figure *figures,
                  size_t count);

FRAY_END_DECLS

#endif
