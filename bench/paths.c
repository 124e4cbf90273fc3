/* Shortest paths on Sturtevant's maps, beside libtcod's A*. */
#include "paths.h"

#include "benchmarks.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MICROSECONDS 1e6

/* Sums of logarithms, for geometric means over the maps. */
typedef struct totals {
    double ratio, chase_ratio;
    double row, first_row, chase, unreachable, door, setup, bytes_per_tile;
    size_t maps, rows, wrong;
} totals;

static void add_map(totals *sum, const moving_ai_map *map, paths_result fray, paths_result peer)
{
    sum->ratio += log(peer.sampled_row / fray.sampled_row);
    sum->chase_ratio += log(peer.chase / fray.chase);
    sum->row += log(fray.row * MICROSECONDS);
    sum->first_row += log(fray.first_row * MICROSECONDS);
    sum->chase += log(fray.chase * MICROSECONDS);
    sum->unreachable += log(fray.unreachable * MICROSECONDS);
    sum->door += log(fray.door * MICROSECONDS);
    sum->setup += log(fray.setup * MICROSECONDS);
    sum->bytes_per_tile += log((double)fray.bytes / map->width / map->height);
    sum->maps++;
    sum->rows += map->row_count;
    sum->wrong += fray.wrong;
}

static void print_map(FILE *stream, const char *path, paths_result fray, paths_result peer)
{
    (void)fprintf(stream, "%-20s %9.2f %9.0f %7.2f %7.1f %11.2f %7.0f %7.0f %7zu\n",
                  strrchr(path, '/') + 1, fray.sampled_row * MICROSECONDS,
                  peer.sampled_row * MICROSECONDS, fray.chase * MICROSECONDS,
                  peer.chase * MICROSECONDS, fray.unreachable * MICROSECONDS,
                  fray.door * MICROSECONDS, fray.setup * MICROSECONDS, fray.bytes / 1024);
}

static void run_map(const bench_options *options, const char *path, FILE *stream, totals *sum)
{
    moving_ai_map map;
    if (!moving_ai_read(&map, path)) {
        (void)fprintf(stderr, "%s: cannot read this map and its .scen file\n", path);
        bench_require(false, "a map is malformed");
    }
    moving_ai_row *chases = bench_allocate(PATHS_CHASES, sizeof *chases);
    paths_result fray = paths_run_fray(&map, chases);
    paths_result peer = options->alone ? (paths_result){0} : paths_run_peer(&map, chases);
    print_map(stream, path, fray, peer);
    add_map(sum, &map, fray, peer);
    free(chases);
    moving_ai_free(&map);
}

static void report(const bench_options *options, const totals *sum)
{
    double maps = (double)sum->maps;
    paths_toggles large = paths_toggle_doors();
    const bench_figure figures[] = {
        {"rows", "of the scenario files", .value = (double)sum->rows},
        {"wrong", "of those, illegal or not the listed length", (double)sum->wrong, BENCH_AT_MOST,
         0},
        {"row_us", "a row; this and the rest are geometric means over the maps",
         .value = exp(sum->row / maps)},
        {"first_row_us", "a row, the first time through, while jumps are being cached",
         .value = exp(sum->first_row / maps)},
        {"chase_us", "a reachable pair within 20 tiles", .value = exp(sum->chase / maps)},
        {"unreachable_us", "a wall within 20 tiles, to the nearest point",
         .value = exp(sum->unreachable / maps)},
        {"door_us", "opening a door, and the first row after it", .value = exp(sum->door / maps)},
        {"setup_us", "making the world", .value = exp(sum->setup / maps)},
        {"bytes_per_tile", "the whole world, after every path",
         .value = exp(sum->bytes_per_tile / maps)},
        {"large_door_us", "toggling a door on a map of 4,096 by 4,096, and a path",
         .value = large.door * MICROSECONDS},
        {"large_gate_us", "the same for one that cuts that map in half",
         .value = large.gate * MICROSECONDS},
        {"ratio", "libtcod over Fray, on every tenth row", exp(sum->ratio / maps), BENCH_AT_LEAST,
         100},
        {"chase_ratio", "the same on chases", exp(sum->chase_ratio / maps), BENCH_AT_LEAST, 15},
    };
    bench_report(options, "paths", figures,
                 sizeof figures / sizeof *figures - (options->alone ? 2 : 0));
}

void bench_paths(const bench_options *options)
{
    const char *folder = options->maps ? options->maps : FRAY_TEST_DATA "/movingai";
    char pattern[4096];
    (void)snprintf(pattern, sizeof pattern, "%s/*.map", folder);
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) {
        (void)fprintf(stderr, "paths: no .map file in %s; name a folder with --maps\n", folder);
        bench_require(options->maps == NULL, "there are no maps");
        return;
    }
    FILE *stream = options->json ? stderr : stdout;
    (void)fprintf(stream, "%-20s %9s %9s %7s %7s %11s %7s %7s %7s\n", "microseconds", "row",
                  "libtcod", "chase", "libtcod", "unreachable", "door", "set-up", "KiB");
    totals sum = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        run_map(options, found.gl_pathv[i], stream, &sum);
    }
    globfree(&found);
    report(options, &sum);
}
