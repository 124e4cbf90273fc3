/* fray-bench: runs the benchmarks that are named, or all of them. */
#include "benchmarks.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(const bench_options *options);
} benchmarks[] = {
    {"battle", bench_battle}, {"paths", bench_paths}, {"snapshots", bench_snapshots},
    {"server", bench_server}, {"sim", bench_sim},
};

enum {
    BENCHMARK_COUNT = sizeof benchmarks / sizeof *benchmarks
};

static int usage(FILE *stream)
{
    (void)fputs("Usage: ./dev bench [NAME...] [--json] [--alone] [--maps DIR]\n\n"
                "  --json      One object a line\n"
                "  --alone     Fray's main workload without its peer, for profiling\n"
                "  --maps DIR  The maps and scenario files for `paths`\n\nBenchmarks:",
                stream);
    for (size_t i = 0; i < BENCHMARK_COUNT; i++) {
        (void)fprintf(stream, " %s", benchmarks[i].name);
    }
    (void)fputc('\n', stream);
    return stream == stdout ? 0 : 2;
}

static bool choose(const char *name, bool chosen[BENCHMARK_COUNT])
{
    for (size_t i = 0; i < BENCHMARK_COUNT; i++) {
        if (strcmp(benchmarks[i].name, name) == 0) {
            chosen[i] = true;
            return true;
        }
    }
    return false;
}

int main(int argc, char **argv)
{
    bench_options options = {0};
    bool chosen[BENCHMARK_COUNT] = {false};
    bool runs_all = true;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--json") == 0) {
            options.json = true;
        } else if (strcmp(argv[i], "--alone") == 0) {
            options.alone = true;
        } else if (strcmp(argv[i], "--maps") == 0 && i + 1 < argc) {
            options.maps = argv[++i];
        } else if (choose(argv[i], chosen)) {
            runs_all = false;
        } else {
            return usage(strcmp(argv[i], "--help") == 0 ? stdout : stderr);
        }
    }
    for (size_t i = 0; i < BENCHMARK_COUNT; i++) {
        if (runs_all || chosen[i]) {
            bench_pin(true);
            benchmarks[i].run(&options);
            bench_pin(false);
        }
    }
    return 0;
}
