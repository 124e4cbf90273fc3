/* Fray's side of the paths benchmark, through fray_world_find_path. */
#include "fray/fray.h"
#include "harness.h"
#include "paths.h"

#include <math.h>
#include <stdlib.h>

#define MAX_POINTS 4096
#define PASSES 5
#define CHASE_DISTANCE 20
#define TOLERANCE 0.02
#define WALLS 200
#define LARGE_SIDE 4096
#define ROOM_SIDE 16
#define DOORWAY 8
#define MAX_TRIES 10000000

typedef struct path_run {
    const moving_ai_map *map;
    fray_world *world;
    uint64_t random;
    fray_point points[MAX_POINTS];
} path_run;

static fray_defs *make_defs(const moving_ai_map *map)
{
    fray_zone_def zone = fray_zone_defaults();
    zone.id = "map";
    zone.width = map->width;
    zone.height = map->height;
    zone.tiles = map->tiles;
    fray_catalog catalog = fray_catalog_defaults();
    catalog.zones = &zone;
    catalog.zone_count = 1;
    fray_defs *defs = NULL;
    bench_require(fray_defs_create(&catalog, &defs) == FRAY_OK, "the map was refused");
    return defs;
}

static fray_path find(path_run *run, const moving_ai_row *row)
{
    fray_path path = fray_path_defaults();
    path.from = (fray_point){row->from_x + 0.5, row->from_y + 0.5};
    path.to = (fray_point){row->to_x + 0.5, row->to_y + 0.5};
    path.points = run->points;
    path.capacity = MAX_POINTS;
    bench_require(fray_world_find_path(run->world, &path) == FRAY_OK, "finding a path failed");
    return path;
}

static double time_once(path_run *run, const moving_ai_row *rows, size_t count, size_t stride)
{
    size_t asked = 0;
    double start = bench_clock();
    for (size_t i = 0; i < count; i += stride, asked++) {
        find(run, &rows[i]);
    }
    return (bench_clock() - start) / (double)asked;
}

static double time_rows(path_run *run, const moving_ai_row *rows, size_t count, size_t stride)
{
    double passes[PASSES];
    for (int i = 0; i < PASSES; i++) {
        passes[i] = time_once(run, rows, count, stride);
    }
    return bench_percentile(passes, PASSES, 0.5);
}

static bool is_open(const moving_ai_map *map, int32_t x, int32_t y)
{
    return x >= 0 && y >= 0 && x < map->width && y < map->height &&
           map->tiles[y * map->width + x] == FRAY_TILE_OPEN;
}

/* Walks the path a tile at a time. */
static bool is_right(path_run *run, const moving_ai_row *row)
{
    fray_path path = find(run, row);
    int32_t x = row->from_x;
    int32_t y = row->from_y;
    double length = 0;
    for (size_t i = 0; i < path.count && i < MAX_POINTS; i++) {
        int32_t to_x = (int32_t)run->points[i].x;
        int32_t to_y = (int32_t)run->points[i].y;
        while (x != to_x || y != to_y) {
            int32_t next_x = x + (to_x > x) - (to_x < x);
            int32_t next_y = y + (to_y > y) - (to_y < y);
            if (!is_open(run->map, next_x, next_y) || !is_open(run->map, next_x, y) ||
                !is_open(run->map, x, next_y)) {
                return false;
            }
            length += hypot(next_x - x, next_y - y);
            x = next_x;
            y = next_y;
        }
    }
    return x == row->to_x && y == row->to_y && fabs(length - row->length) <= TOLERANCE &&
           fabs(path.length - row->length) <= TOLERANCE;
}

static int32_t random_below(path_run *run, int32_t count)
{
    return (int32_t)(bench_random(&run->random) * count);
}

/* From an open tile to one nearby: one that can be reached, or else a wall. */
static moving_ai_row pick_pair(path_run *run, bool is_reachable)
{
    for (int tries = 0;; tries++) {
        bench_require(tries < MAX_TRIES, "the map has no pair of tiles for a chase");
        moving_ai_row row = {.from_x = random_below(run, run->map->width)};
        row.from_y = random_below(run, run->map->height);
        int32_t across = random_below(run, 2 * CHASE_DISTANCE + 1) - CHASE_DISTANCE;
        int32_t down = random_below(run, 2 * CHASE_DISTANCE + 1) - CHASE_DISTANCE;
        row.to_x = row.from_x + across;
        row.to_y = row.from_y + down;
        if ((across || down) && hypot(across, down) <= CHASE_DISTANCE &&
            is_open(run->map, row.from_x, row.from_y) &&
            is_open(run->map, row.to_x, row.to_y) == is_reachable &&
            find(run, &row).is_partial != is_reachable) {
            return row;
        }
    }
}

static void set_tile(path_run *run, int32_t x, int32_t y, fray_tile tile)
{
    fray_order order = {.type = FRAY_ORDER_SET_TILE, .point = {x, y}, .value = tile};
    bench_require(fray_world_submit(run->world, &order) == FRAY_OK &&
                      fray_world_step(run->world) == FRAY_OK,
                  "changing a tile failed");
}

/* The door is where a row starts, so that row needs it open. */
static double time_doors(path_run *run)
{
    double doors[WALLS];
    for (size_t i = 0; i < WALLS; i++) {
        const moving_ai_row *row = &run->map->rows[i * run->map->row_count / WALLS];
        set_tile(run, row->from_x, row->from_y, FRAY_TILE_WALL);
        find(run, row);
        double start = bench_clock();
        set_tile(run, row->from_x, row->from_y, FRAY_TILE_OPEN);
        fray_path path = find(run, row);
        doors[i] = bench_clock() - start;
        bench_require(!path.is_partial, "a door did not open");
    }
    return bench_percentile(doors, WALLS, 0.5);
}

static void time_short_paths(path_run *run, moving_ai_row *chases, paths_result *result)
{
    moving_ai_row walls[WALLS];
    for (size_t i = 0; i < PATHS_CHASES; i++) {
        chases[i] = pick_pair(run, true);
    }
    for (size_t i = 0; i < WALLS; i++) {
        walls[i] = pick_pair(run, false);
    }
    result->chase = time_rows(run, chases, PATHS_CHASES, 1);
    result->unreachable = time_rows(run, walls, WALLS, 1);
}

paths_result paths_run_fray(const moving_ai_map *map, moving_ai_row *chases)
{
    bench_memory memory = {0};
    fray_defs *defs = make_defs(map);
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    def.allocator = bench_counting_allocator(&memory);
    path_run *run = bench_allocate(1, sizeof *run);
    run->map = map;
    run->random = 1;

    paths_result result = {0};
    double start = bench_clock();
    bench_require(fray_world_create(&def, &run->world) == FRAY_OK, "the world was not made");
    result.setup = bench_clock() - start;
    result.first_row = time_once(run, map->rows, map->row_count, 1);
    result.row = time_rows(run, map->rows, map->row_count, 1);
    result.sampled_row = time_rows(run, map->rows, map->row_count, PATHS_SAMPLE_STRIDE);
    for (size_t i = 0; i < map->row_count; i++) {
        result.wrong += !is_right(run, &map->rows[i]);
    }
    time_short_paths(run, chases, &result);
    result.bytes = memory.bytes;
    result.door = time_doors(run);

    fray_world_destroy(run->world);
    fray_defs_destroy(defs);
    free(run);
    return result;
}

/* Rooms with a doorway in each wall, except that only one gate joins the two halves of the map. */
static moving_ai_map make_rooms(void)
{
    moving_ai_map map = {.width = LARGE_SIDE, .height = LARGE_SIDE};
    map.tiles = bench_allocate(LARGE_SIDE, LARGE_SIDE);
    for (int32_t y = 0; y < LARGE_SIDE; y++) {
        for (int32_t x = 0; x < LARGE_SIDE; x++) {
            bool is_wall = x % ROOM_SIDE == 0 || y % ROOM_SIDE == 0;
            bool is_doorway = x % ROOM_SIDE == DOORWAY || y % ROOM_SIDE == DOORWAY;
            bool is_shut = x == LARGE_SIDE / 2 && y != DOORWAY;
            map.tiles[y * LARGE_SIDE + x] =
                is_wall && (!is_doorway || is_shut) ? FRAY_TILE_WALL : FRAY_TILE_OPEN;
        }
    }
    return map;
}

/* The mean of shutting and of opening it, each with a path that must use it or go round. */
static double time_toggle(path_run *run, int32_t x, int32_t y, bool is_only_way)
{
    moving_ai_row across = {x - 1, y + 3, x + 1, y + 3, 0};
    double start = bench_clock();
    set_tile(run, x, y, FRAY_TILE_WALL);
    fray_path shut = find(run, &across);
    set_tile(run, x, y, FRAY_TILE_OPEN);
    fray_path open = find(run, &across);
    double elapsed = bench_clock() - start;
    bench_require(!open.is_partial && (is_only_way ? shut.is_partial : shut.length > open.length),
                  "a door did not open or shut");
    return elapsed / 2;
}

paths_toggles paths_toggle_doors(void)
{
    moving_ai_map map = make_rooms();
    fray_defs *defs = make_defs(&map);
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    path_run *run = bench_allocate(1, sizeof *run);
    run->random = 1;
    bench_require(fray_world_create(&def, &run->world) == FRAY_OK, "the world was not made");
    double doors[WALLS];
    double gates[WALLS];
    for (size_t i = 0; i < WALLS; i++) {
        int32_t x = (1 + random_below(run, LARGE_SIDE / 2 / ROOM_SIDE - 1)) * ROOM_SIDE;
        int32_t y = random_below(run, LARGE_SIDE / ROOM_SIDE) * ROOM_SIDE + DOORWAY;
        doors[i] = time_toggle(run, x, y, false);
        gates[i] = time_toggle(run, LARGE_SIDE / 2, DOORWAY, true);
    }
    fray_world_destroy(run->world);
    fray_defs_destroy(defs);
    free(run);
    moving_ai_free(&map);
    return (paths_toggles){bench_percentile(doors, WALLS, 0.5),
                           bench_percentile(gates, WALLS, 0.5)};
}
