/* Regions that are updated as tiles change, against a flood fill of the whole map. */
#include "base/random.h"
#include "space/pathfinder.h"
#include "support/test.h"

#include <stdlib.h>

enum {
    MAX_SIDE = 330,
    MAX_TILES = MAX_SIDE * MAX_SIDE,
    MAX_DOORS = 64
};

static const fray_allocator standard = {0};

typedef struct trial {
    fr_pathfinder pathfinder;
    fr_layer *layer;
    fr_cell doors[MAX_DOORS];
    uint32_t door_count;
    bool is_filled[MAX_TILES];
    fr_cell frontier[MAX_TILES];
    fr_region seen[MAX_TILES]; /* one for each component */
} trial;

static int32_t below(fr_random *random, int32_t limit)
{
    return (int32_t)fr_random_below(random, (uint32_t)limit);
}

static fr_cell random_cell(const trial *run, fr_random *random)
{
    int32_t x = below(random, run->pathfinder.grid.width);
    return (fr_cell){x, below(random, run->pathfinder.grid.height)};
}

static void set_tile(trial *run, fr_cell cell, fray_tile tile)
{
    const fr_grid *grid = &run->pathfinder.grid;
    fr_pathfinder_set_tile(&run->pathfinder, (fr_cell){cell.x % grid->width, cell.y % grid->height},
                           tile);
}

static fr_region region_at(trial *run, fr_cell cell)
{
    return fr_pathfinder_region(&run->pathfinder, run->layer, cell);
}

/* Right across the map, and often along the border of two blocks, with a doorway in it. */
static void add_wall(trial *run, fr_random *random)
{
    fr_cell step = below(random, 2) ? (fr_cell){1, 0} : (fr_cell){0, 1};
    fr_cell at = random_cell(run, random);
    if (below(random, 2)) {
        at = (fr_cell){at.x | (FR_BLOCK_SIDE - 1), at.y | (FR_BLOCK_SIDE - 1)};
        at = fr_cell_add(at, (fr_cell){below(random, 2), below(random, 2)});
    }
    run->doors[run->door_count++] = at;
    for (int32_t i = 0; i < MAX_SIDE; i++) {
        set_tile(run, (fr_cell){at.x + i * step.x, at.y + i * step.y}, FRAY_TILE_WALL);
    }
}

static void make_map(trial *run, fr_random *random)
{
    int32_t width = 1 + below(random, MAX_SIDE);
    int32_t height = MAX_SIDE - below(random, 200);
    assert_true(
        fr_pathfinder_create(&run->pathfinder, &standard, width, height, below(random, 2), NULL));
    run->door_count = 0;
    for (int32_t walls = 1 + below(random, 12); walls > 0; walls--) {
        add_wall(run, random);
    }
    /* At the most, so many that the open tiles barely hang together. */
    for (int32_t i = width * height * below(random, 3) / 4; i > 0; i--) {
        set_tile(run, random_cell(run, random), FRAY_TILE_WALL);
    }
    run->layer = fr_pathfinder_layer(&run->pathfinder, 1 + below(random, 2), false);
}

static void change_something(trial *run, fr_random *random)
{
    bool is_door = below(random, 4) != 0;
    fr_cell at =
        is_door ? run->doors[below(random, (int32_t)run->door_count)] : random_cell(run, random);
    fray_tile tile = below(random, 2) ? FRAY_TILE_OPEN : FRAY_TILE_WALL;
    for (int32_t i = 0; i < run->layer->size * run->layer->size; i++) {
        set_tile(run, (fr_cell){at.x + i % 2, at.y + i / 2}, tile);
    }
}

static bool claim(trial *run, fr_cell cell)
{
    const fr_grid *grid = &run->pathfinder.grid;
    if (!fr_footprint_is_open(&grid->obstacles, cell, run->layer->size)) {
        return false;
    }
    bool *is_filled = &run->is_filled[cell.y * grid->width + cell.x];
    bool is_new = !*is_filled;
    *is_filled = true;
    return is_new;
}

static void check_component(trial *run, fr_cell start, fr_region region)
{
    static const fr_cell steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    run->frontier[0] = start;
    for (uint32_t count = 1; count > 0;) {
        fr_cell at = run->frontier[--count];
        if (region_at(run, at) != region) {
            fail_msg("%d, %d is connected to %d, %d", at.x, at.y, start.x, start.y);
        }
        for (size_t i = 0; i < 4; i++) {
            fr_cell next = fr_grid_wrap_cell(&run->pathfinder.grid, fr_cell_add(at, steps[i]));
            if (claim(run, next)) {
                run->frontier[count++] = next;
            }
        }
    }
}

static int compare_regions(const void *a, const void *b)
{
    fr_region left = *(const fr_region *)a;
    fr_region right = *(const fr_region *)b;
    return (left > right) - (left < right);
}

static void check_regions(trial *run)
{
    const fr_grid *grid = &run->pathfinder.grid;
    memset(run->is_filled, 0, sizeof run->is_filled);
    size_t count = 0;
    for (int32_t tile = 0; tile < grid->width * grid->height; tile++) {
        fr_cell cell = {tile % grid->width, tile / grid->width};
        if (claim(run, cell)) {
            run->seen[count] = region_at(run, cell);
            assert_int_not_equal(run->seen[count], FR_NO_REGION);
            check_component(run, cell, run->seen[count++]);
        }
    }
    qsort(run->seen, count, sizeof *run->seen, compare_regions);
    for (size_t i = 1; i < count; i++) {
        assert_int_not_equal(run->seen[i - 1], run->seen[i]);
    }
}

TEST(regions_match_a_flood_fill_after_any_changes)
{
    trial *run = test_malloc(sizeof *run);
    fr_random random = {1};
    for (int map = 0; map < 24; map++) {
        make_map(run, &random);
        for (int round = 0; round < 40; round++) {
            for (int32_t changes = 1 + below(&random, 2); changes > 0; changes--) {
                change_something(run, &random);
            }
            (void)region_at(run, (fr_cell){0, 0});
            if (round % 5 == 0) {
                check_regions(run);
            }
        }
        fr_pathfinder_destroy(&run->pathfinder);
    }
    test_free(run);
}

TEST(a_door_labels_one_block_again_and_renumbers_the_smaller_side)
{
    enum {
        SIDE = 1024,
        WALL = 100
    };
    trial *run = test_malloc(sizeof *run);
    assert_true(fr_pathfinder_create(&run->pathfinder, &standard, SIDE, SIDE, false, NULL));
    for (int32_t y = 1; y < SIDE; y++) {
        set_tile(run, (fr_cell){WALL, y}, FRAY_TILE_WALL);
    }
    run->layer = fr_pathfinder_layer(&run->pathfinder, 1, false);
    const fr_cell door = {WALL, 0};
    const fr_cell inside = {0, SIDE - 1};
    const fr_cell outside = {SIDE - 1, SIDE - 1};
    fr_region large = region_at(run, outside);
    fr_region numbers_used = run->layer->regions.next_region;

    set_tile(run, door, FRAY_TILE_WALL);
    assert_int_equal(region_at(run, outside), large);
    assert_int_not_equal(region_at(run, inside), large);
    set_tile(run, door, FRAY_TILE_OPEN);
    assert_int_equal(region_at(run, outside), large);
    assert_int_equal(region_at(run, inside), large);
    assert_in_range(run->layer->regions.next_region - numbers_used, 1, 4);
    fr_pathfinder_destroy(&run->pathfinder);
    test_free(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_match_a_flood_fill_after_any_changes),
        cmocka_unit_test(a_door_labels_one_block_again_and_renumbers_the_smaller_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
