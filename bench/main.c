/* fray-bench: runs the benchmarks that are named, or all of them. */
#include "benchmarks.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(const bench_options *options);
} benchmarks[] = {
    {"war", bench_war},       {"battle", bench_battle},   {"million", bench_million},
    {"hosted", bench_hosted}, {"paths", bench_paths},     {"snapshots", bench_snapshots},
    {"server", bench_server}, {"cluster", bench_cluster}, {"sim", bench_sim},
};

enum {
    BENCHMARK_COUNT = sizeof benchmarks / sizeof *benchmarks
};

static int usage(FILE *stream)
{
    (void)fputs("Usage: ./dev bench [NAME...] [--json] [--alone] [--maps DIR]\n\n"
                "  --json      One object a line\n"
                "  --alone     Fray's main workload without its peer, for profiling\n"
                "  --maps DIR  The maps and scenario files for `paths` and `war`\n\nBenchmarks:",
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
    static const struct option names[] = {
        {"json", no_argument, NULL, 'j'},
        {"alone", no_argument, NULL, 'a'},
        {"maps", required_argument, NULL, 'm'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    for (int code; (code = getopt_long(argc, argv, "", names, NULL)) != -1;) {
        if (code == 'h' || code == '?') {
            return usage(code == 'h' ? stdout : stderr);
        }
        options.json |= code == 'j';
        options.alone |= code == 'a';
        options.maps = code == 'm' ? optarg : options.maps;
    }
    bool runs_all = optind == argc;
    for (int i = optind; i < argc; i++) {
        if (!choose(argv[i], chosen)) {
            return usage(stderr);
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
