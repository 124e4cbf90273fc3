/* Sight, sweeps and sliding circles, against plain geometry on random maps. */
#include "space/circle.h"
#include "space/random_ground.h"
#include "support/test.h"

#include <math.h>

static const fray_allocator standard = {0};

static void make_grid(fr_grid *grid, random_ground *ground, fr_random *random)
{
    ground_make(ground, random, 3, 80);
    assert_true(fr_grid_create(grid, &standard, ground->width, ground->height, ground->wraps,
                               ground->tiles));
}

/* Narrows the share of a move during which one coordinate is between `low` and `high`. */
static void clip(double from, double offset, double low, double high, double *enters,
                 double *leaves)
{
    if (offset == 0) {
        *leaves = from >= low && from <= high ? *leaves : -1;
        return;
    }
    *enters = fmax(*enters, fmin((low - from) / offset, (high - from) / offset));
    *leaves = fmin(*leaves, fmax((low - from) / offset, (high - from) / offset));
}

static bool lane_meets_wall(const random_ground *ground, fr_point from, fr_point offset,
                            double radius)
{
    fr_cell middle = fr_cell_of(from);
    for (int32_t y = middle.y - 14; y <= middle.y + 14; y++) {
        for (int32_t x = middle.x - 14; x <= middle.x + 14; x++) {
            double enters = 0;
            double leaves = ground_tile(ground, x, y) == FRAY_TILE_WALL ? 1 : -1;
            clip(from.x, offset.x, x * 65536.0 - radius, (x + 1) * 65536.0 + radius, &enters,
                 &leaves);
            clip(from.y, offset.y, y * 65536.0 - radius, (y + 1) * 65536.0 + radius, &enters,
                 &leaves);
            if (enters <= leaves) {
                return true;
            }
        }
    }
    return false;
}

static fr_point random_offset(fr_random *random, fr_length most)
{
    fr_length x = random_between(random, -most, most);
    fr_length y = random_between(random, -most, most);
    return (fr_point){fr_random_below(random, 8) ? x : 0, fr_random_below(random, 8) ? y : 0};
}

TEST(a_sweep_is_open_when_it_meets_no_wall)
{
    fr_random random = {1};
    int open = 0;
    for (int map = 0; map < 40; map++) {
        random_ground ground;
        fr_grid grid;
        make_grid(&grid, &ground, &random);
        for (int i = 0; i < 150; i++) {
            fr_point from = ground_random_point(&ground, &random);
            fr_point offset = random_offset(&random, (i % 10 + 1) * FR_TILE);
            fr_length radius = i % 3 ? random_between(&random, 0, FR_TILE) : 0;
            bool is_open = fr_sweep_is_open(&grid.walls, from, offset, radius);
            assert_true(is_open !=
                        lane_meets_wall(&ground, from, offset, radius + (is_open ? -3 : 3)));
            assert_true(is_open || !fr_sweep_bounds_are_open(&grid.walls, from, offset, radius));
            open += is_open;
        }
        fr_grid_destroy(&grid, &standard);
    }
    assert_in_range(open, 1000, 5000);
}

TEST(sight_is_the_same_both_ways_and_stops_at_corners)
{
    fr_random random = {2};
    for (int map = 0; map < 40; map++) {
        random_ground ground;
        fr_grid grid;
        make_grid(&grid, &ground, &random);
        for (int i = 0; i < 100; i++) {
            fr_point from = fr_footprint_center(ground_random_cell(&ground, &random), 1);
            fr_cell way = fr_cell_of(random_offset(&random, 6 * FR_TILE));
            fr_point to = fr_grid_shift(&grid, from, (fr_point){way.x * FR_TILE, way.y * FR_TILE});
            bool has_sight = fr_grid_has_sight(&grid, from, to);
            assert_true(has_sight == fr_grid_has_sight(&grid, to, from));
            assert_true(has_sight !=
                        lane_meets_wall(&ground, from, fr_grid_offset(&grid, from, to), 1));
        }
        fr_grid_destroy(&grid, &standard);
    }
}

static bool circle_overlaps(const random_ground *ground, fr_point center, fr_length radius)
{
    fr_cell middle = fr_cell_of(center);
    for (int32_t y = middle.y - 3; y <= middle.y + 3; y++) {
        for (int32_t x = middle.x - 3; x <= middle.x + 3; x++) {
            double across = fmax(fabs(center.x - (x + 0.5) * FR_TILE) - 0.5 * FR_TILE, 0);
            double down = fmax(fabs(center.y - (y + 0.5) * FR_TILE) - 0.5 * FR_TILE, 0);
            if (ground_tile(ground, x, y) != FRAY_TILE_OPEN &&
                across * across + down * down < (double)radius * radius) {
                return true;
            }
        }
    }
    return false;
}

static void roam(const fr_grid *grid, const random_ground *ground, fr_random *random)
{
    fr_length radius = random_between(random, FR_MIN_RADIUS, FR_TILE);
    fr_point at = ground_random_point(ground, random);
    bool fits = fr_circle_fits(&grid->obstacles, at, radius);
    assert_true(fits != circle_overlaps(ground, at, radius));
    for (int i = 0; fits && i < 40; i++) {
        fr_point wanted = random_offset(random, i % 4 ? FR_HALF_TILE : 3 * FR_TILE);
        fr_point moved = i % 5 ? fr_circle_slide(&grid->obstacles, at, wanted, radius)
                               : fr_circle_advance(&grid->obstacles, at, wanted, radius);
        assert_true(fr_length_squared(moved) <= fr_length_squared(wanted));
        at = fr_grid_shift(grid, at, moved);
        assert_false(circle_overlaps(ground, at, radius));
    }
}

TEST(a_circle_never_ends_in_a_wall_or_gains_speed)
{
    fr_random random = {3};
    for (int map = 0; map < 60; map++) {
        random_ground ground;
        fr_grid grid;
        make_grid(&grid, &ground, &random);
        for (int i = 0; i < 30; i++) {
            roam(&grid, &ground, &random);
        }
        fr_grid_destroy(&grid, &standard);
    }
}

TEST(a_circle_slides_along_a_wall_and_does_not_tunnel)
{
    const fr_length radius = FR_TILE * 2 / 5;
    fr_grid grid;
    assert_true(fr_grid_create(&grid, &standard, 40, 40, false, NULL));
    for (int32_t i = 0; i < 40; i++) {
        fr_grid_set_tile(&grid, (fr_cell){30, i}, FRAY_TILE_WALL);
        fr_grid_set_tile(&grid, (fr_cell){i / 2, 19 - i / 2}, FRAY_TILE_LOW);
    }
    fr_point moved = fr_circle_slide(&grid.obstacles, (fr_point){29 * FR_TILE, 5 * FR_TILE},
                                     (fr_point){9 * FR_TILE, 2 * FR_TILE}, radius);
    assert_true(fr_point_equal(moved, (fr_point){FR_TILE - radius, 2 * FR_TILE}));

    /* Not even a tiny one gets between two tiles that meet at a corner, unless it flies. */
    fr_point start = fr_footprint_center((fr_cell){9, 9}, 1);
    fr_point through = {3 * FR_TILE, 3 * FR_TILE};
    assert_true(fr_circle_slide(&grid.obstacles, start, through, 1).x < FR_HALF_TILE);
    assert_true(fr_point_equal(fr_circle_slide(&grid.walls, start, through, 1), through));
    fr_grid_destroy(&grid, &standard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_is_open_when_it_meets_no_wall),
        cmocka_unit_test(sight_is_the_same_both_ways_and_stops_at_corners),
        cmocka_unit_test(a_circle_never_ends_in_a_wall_or_gains_speed),
        cmocka_unit_test(a_circle_slides_along_a_wall_and_does_not_tunnel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
