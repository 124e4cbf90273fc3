/* Paths against Dijkstra's algorithm, and against published lengths. */
#include "space/heap.h"
#include "space/moving_ai.h"
#include "space/pathfinder.h"
#include "space/random_ground.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define TILES (GROUND_MAX_SIDE * GROUND_MAX_SIDE)
#define TILE_BITS 16

static const fray_allocator standard = {0};

typedef struct trial {
    random_ground ground;
    fr_pathfinder pathfinder;
    int32_t size;
    bool is_flying;
    int64_t costs[TILES]; /* from the start; -1 where it cannot get */
    uint64_t frontier[8 * TILES];
} trial;

static int32_t tile_number(const trial *run, fr_cell cell)
{
    cell = fr_grid_wrap_cell(&run->pathfinder.grid, cell);
    return cell.y * run->ground.width + cell.x;
}

static fr_cell numbered_tile(const trial *run, int32_t tile)
{
    return (fr_cell){tile % run->ground.width, tile / run->ground.width};
}

static void run_dijkstra(trial *run, fr_cell start)
{
    memset(run->costs, 0xFF, sizeof run->costs);
    run->frontier[0] = (uint64_t)tile_number(run, start);
    for (uint32_t count = 1; count > 0;) {
        uint64_t key = fr_heap_pop(run->frontier, count--);
        int32_t tile = (int32_t)(key % (1 << TILE_BITS));
        if (run->costs[tile] >= 0) {
            continue;
        }
        run->costs[tile] = (int64_t)(key >> TILE_BITS);
        fr_cell cell = numbered_tile(run, tile);
        for (int32_t i = 0; i < 9; i++) {
            fr_cell step = {i % 3 - 1, i / 3 - 1};
            if (i != 4 && ground_allows_step(&run->ground, cell, run->size, run->is_flying, step)) {
                int64_t cost = run->costs[tile] + (i % 2 ? FR_STRAIGHT_COST : FR_DIAGONAL_COST);
                int64_t next = cost << TILE_BITS | tile_number(run, fr_cell_add(cell, step));
                fr_heap_push(run->frontier, count++, (uint64_t)next);
            }
        }
    }
}

/* Walks the path a step at a time. */
static int64_t legal_cost(const trial *run, const fr_path *path)
{
    fr_cell at = path->start;
    int64_t cost = 0;
    for (uint32_t i = path->leg_count; i > 0; i--) {
        fr_cell leg = path->legs[i - 1];
        fr_cell step = {fr_sign(leg.x), fr_sign(leg.y)};
        assert_true(leg.x == 0 || leg.y == 0 || fr_abs(leg.x) == fr_abs(leg.y));
        for (int64_t left = fr_max(fr_abs(leg.x), fr_abs(leg.y)); left > 0; left--) {
            assert_true(ground_allows_step(&run->ground, at, run->size, run->is_flying, step));
            at = fr_cell_add(at, step);
            cost += step.x && step.y ? FR_DIAGONAL_COST : FR_STRAIGHT_COST;
        }
    }
    assert_int_equal(tile_number(run, at), tile_number(run, path->end));
    return cost;
}

static int64_t squared_gap(const trial *run, fr_cell a, fr_cell b)
{
    fr_cell offset = fr_grid_cell_offset(&run->pathfinder.grid, a, b);
    return fr_squared(offset.x) + fr_squared(offset.y);
}

static int64_t least_squared_gap(const trial *run, fr_cell goal)
{
    int64_t least = INT64_MAX;
    for (int32_t tile = 0; tile < run->ground.width * run->ground.height; tile++) {
        if (run->costs[tile] >= 0) {
            least = fr_min(least, squared_gap(run, numbered_tile(run, tile), goal));
        }
    }
    return least;
}

static void check_paths_from(trial *run, fr_cell start, fr_random *random)
{
    fr_layer *layer = fr_pathfinder_layer(&run->pathfinder, run->size, run->is_flying);
    run_dijkstra(run, start);
    for (int i = 0; i < 25; i++) {
        fr_cell goal = ground_random_cell(&run->ground, random);
        fr_path path;
        assert_true(fr_pathfinder_find_path(&run->pathfinder, layer, start, goal, &path));
        assert_true(fr_cell_equal(path.start, start));
        assert_int_equal(path.is_partial, run->costs[tile_number(run, goal)] < 0);
        assert_int_equal(legal_cost(run, &path), run->costs[tile_number(run, path.end)]);
        assert_int_equal(squared_gap(run, path.end, goal),
                         path.is_partial ? least_squared_gap(run, goal) : 0);
    }
}

static void make_atlas(fr_pathfinder *pathfinder, const random_ground *ground)
{
    assert_true(fr_pathfinder_create(pathfinder, &standard, ground->width, ground->height,
                                     ground->wraps, ground->tiles));
}

static void change_a_tile(trial *run, fr_random *random)
{
    fr_cell cell = ground_random_cell(&run->ground, random);
    fray_tile tile = (fray_tile)fr_random_below(random, 3);
    run->ground.tiles[tile_number(run, cell)] = (uint8_t)tile;
    fr_pathfinder_set_tile(&run->pathfinder, cell, tile);
}

static void check_random_maps(uint64_t seed, int maps, int32_t least_side, int32_t most_side)
{
    trial *run = test_malloc(sizeof *run);
    fr_random random = {seed};
    for (int map = 0; map < maps; map++) {
        ground_make(&run->ground, &random, least_side, most_side);
        make_atlas(&run->pathfinder, &run->ground);
        for (int round = 0; round < 6; round++) {
            run->size = round % 2 ? 1 + map % 3 : 1;
            run->is_flying = round % 3 == 2;
            fr_cell start = ground_random_cell(&run->ground, &random);
            if (ground_is_open(&run->ground, start, run->size, run->is_flying)) {
                check_paths_from(run, start, &random);
            }
            change_a_tile(run, &random);
        }
        fr_pathfinder_destroy(&run->pathfinder);
    }
    test_free(run);
}

TEST(paths_are_shortest_for_any_body_across_wrapping_edges_and_after_doors)
{
    check_random_maps(1, 600, 1, 12);
    check_random_maps(2, 200, 8, 40);
    check_random_maps(3, 25, 60, GROUND_MAX_SIDE);
}

TEST(a_path_does_not_depend_on_those_before_it)
{
    fr_random random = {4};
    for (int map = 0; map < 20; map++) {
        random_ground ground;
        fr_pathfinder used;
        ground_make(&ground, &random, 20, 60);
        make_atlas(&used, &ground);
        for (int i = 0; i < 30; i++) {
            fr_cell from = ground_random_cell(&ground, &random);
            fr_cell to = ground_random_cell(&ground, &random);
            fr_pathfinder fresh;
            fr_path paths[2];
            make_atlas(&fresh, &ground);
            assert_true(fr_pathfinder_find_path(&used, fr_pathfinder_layer(&used, 1, false), from,
                                                to, paths));
            assert_true(fr_pathfinder_find_path(&fresh, fr_pathfinder_layer(&fresh, 1, false), from,
                                                to, paths + 1));
            assert_int_equal(paths[0].leg_count, paths[1].leg_count);
            assert_memory_equal(paths[0].legs, paths[1].legs, paths[0].leg_count * sizeof(fr_cell));
            fr_pathfinder_destroy(&fresh);
        }
        fr_pathfinder_destroy(&used);
    }
}

static double path_length(const fr_path *path)
{
    double length = 0;
    for (uint32_t i = 0; i < path->leg_count; i++) {
        length += hypot(path->legs[i].x, path->legs[i].y);
    }
    return length;
}

static void check_published(const char *name)
{
    char file[1024];
    (void)snprintf(file, sizeof file, "%s/movingai/%s.map", FRAY_TEST_DATA, name);
    moving_ai_map map;
    fr_pathfinder pathfinder;
    assert_true(moving_ai_read(&map, file));
    assert_true(
        fr_pathfinder_create(&pathfinder, &standard, map.width, map.height, false, map.tiles));
    for (const moving_ai_row *row = map.rows; row < map.rows + map.row_count; row++) {
        fr_path path;
        assert_true(fr_pathfinder_find_path(&pathfinder, fr_pathfinder_layer(&pathfinder, 1, false),
                                            (fr_cell){row->from_x, row->from_y},
                                            (fr_cell){row->to_x, row->to_y}, &path));
        assert_false(path.is_partial);
        assert_true(fabs(path_length(&path) - row->length) <= 0.02);
    }
    fr_pathfinder_destroy(&pathfinder);
    moving_ai_free(&map);
}

TEST(every_published_length_is_matched)
{
    if (access(FRAY_TEST_DATA "/movingai", R_OK) != 0) {
        skip();
    }
    const char *const names[] = {"16room_000", "Aftershock", "arena", "brc202d", "den520d"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        check_published(names[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_shortest_for_any_body_across_wrapping_edges_and_after_doors),
        cmocka_unit_test(a_path_does_not_depend_on_those_before_it),
        cmocka_unit_test(every_published_length_is_matched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
