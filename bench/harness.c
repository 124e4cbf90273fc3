#include "harness.h"

#include "memory/huge_pages.h"

#include <jansson.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_clock(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double bench_wall_clock(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

void bench_pin(bool is_pinned)
{
    cpu_set_t cores;
    CPU_ZERO(&cores);
    int here = sched_getcpu();
    for (int core = 0; core < sysconf(_SC_NPROCESSORS_CONF); core++) {
        if (!is_pinned || core == here) {
            CPU_SET((size_t)core, &cores);
        }
    }
    if (sched_setaffinity(0, sizeof cores, &cores) != 0) {
        perror("warning: could not choose a core");
    }
}

static int compare_samples(const void *a, const void *b)
{
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

double bench_percentile(double *samples, size_t count, double share)
{
    qsort(samples, count, sizeof *samples, compare_samples);
    return samples[(size_t)lround(share * (double)(count - 1))];
}

double bench_random(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(*state >> 11) * 0x1p-53;
}

void bench_require(bool holds, const char *what)
{
    if (!holds) {
        (void)fprintf(stderr, "error: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

void *bench_allocate(size_t count, size_t size)
{
    void *block = calloc(count > 0 ? count : 1, size);
    bench_require(block != NULL, "out of memory");
    return block;
}

static void *count_resize(void *context, void *block, size_t old_size, size_t new_size)
{
    bench_memory *memory = context;
    memory->bytes += new_size - old_size;
    memory->calls++;
    return huge_pages_resize(NULL, block, old_size, new_size);
}

fray_allocator bench_counting_allocator(bench_memory *memory)
{
    return (fray_allocator){count_resize, memory};
}

static void print_figure(const bench_figure *figure)
{
    printf("  %-26s %12.6g  %s", figure->key, figure->value, figure->meaning);
    if (figure->goal != BENCH_NO_TARGET) {
        bool is_floor = figure->goal == BENCH_AT_LEAST;
        bool is_met = is_floor ? figure->value >= figure->target : figure->value <= figure->target;
        printf(" [target %s %g: %s]", is_floor ? ">=" : "<=", figure->target,
               is_met ? "met" : "MISSED");
    }
    putchar('\n');
}

/* A figure that is infinite or not a number is left out. */
static void print_json(const char *name, const bench_figure *figures, size_t count)
{
    json_t *report = json_pack("{s:s}", "name", name);
    for (size_t i = 0; i < count; i++) {
        double value = figures[i].value;
        bool is_integer = value == floor(value) && fabs(value) < 1e15;
        json_object_set_new(report, figures[i].key,
                            is_integer ? json_integer((json_int_t)value) : json_real(value));
    }
    bench_require(json_dumpf(report, stdout, JSON_REAL_PRECISION(6)) == 0,
                  "cannot write the report");
    json_decref(report);
}

void bench_report(const bench_options *options, const char *name, const bench_figure *figures,
                  size_t count)
{
    if (options->json) {
        print_json(name, figures, count);
    } else {
        puts(name);
        for (size_t i = 0; i < count; i++) {
            print_figure(&figures[i]);
        }
    }
    putchar('\n');
    (void)fflush(stdout);
}
