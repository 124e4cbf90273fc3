/* libtcod's A*. It may cut corners, so only its times are used and not its lengths. */
#include "fray/types.h"
#include "harness.h"
#include "paths.h"

#include <libtcod/fov.h>
#include <libtcod/path.h>

#define DIAGONAL_COST 1.41421356F

static double time_rows(TCOD_path_t path, const moving_ai_row *rows, size_t count, size_t stride)
{
    size_t asked = 0;
    double start = bench_clock();
    for (size_t i = 0; i < count; i += stride, asked++) {
        bench_require(
            TCOD_path_compute(path, rows[i].from_x, rows[i].from_y, rows[i].to_x, rows[i].to_y),
            "libtcod found no path");
    }
    return (bench_clock() - start) / (double)asked;
}

paths_result paths_run_peer(const moving_ai_map *map, const moving_ai_row *chases)
{
    TCOD_Map *ground = TCOD_map_new(map->width, map->height);
    bench_require(ground != NULL, "libtcod has no memory for the map");
    for (int32_t i = 0; i < map->width * map->height; i++) {
        bool is_open = map->tiles[i] == FRAY_TILE_OPEN;
        TCOD_map_set_properties(ground, i % map->width, i / map->width, is_open, is_open);
    }
    TCOD_path_t path = TCOD_path_new_using_map(ground, DIAGONAL_COST);
    bench_require(path != NULL, "libtcod has no memory for a path");
    paths_result result = {0};
    result.sampled_row = time_rows(path, map->rows, map->row_count, PATHS_SAMPLE_STRIDE);
    result.chase = time_rows(path, chases, PATHS_CHASES, 1);
    TCOD_path_delete(path);
    TCOD_map_delete(ground);
    return result;
}
