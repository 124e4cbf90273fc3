/* fray/terrain.h, and the path that a creature reports. */
#include "movement/field.h"
#include "support/test.h"

#include <math.h>

static const char picture[] = "..#...~."
                              "..#...~."
                              "..#...~."
                              "......~.";

static test_field open_picture(bool on_tiles, bool wraps)
{
    uint8_t tiles[sizeof picture - 1];
    for (size_t i = 0; i < sizeof tiles; i++) {
        tiles[i] = picture[i] == '#' ? FRAY_TILE_WALL : picture[i] == '~' ? FRAY_TILE_LOW : 0;
    }
    fray_zone_def zone = field_zone(8, 4, on_tiles);
    zone.tiles = tiles;
    zone.wrap = wraps;
    return field_open(&zone, 10);
}

static fray_path path_to(double x, double y)
{
    fray_path path = fray_path_defaults();
    path.from = (fray_point){1.5, 0.5};
    path.to = (fray_point){x, y};
    return path;
}

TEST(tiles_and_sight)
{
    test_field field = open_picture(false, false);
    assert_int_equal(fray_world_tile(field.world, 6, 1), FRAY_TILE_LOW);
    assert_int_equal(fray_world_tile(field.world, -1, 0), FRAY_TILE_WALL);
    assert_point(fray_world_start(field.world), 4.5, 2.5);
    assert_true(fray_world_has_sight(field.world, (fray_point){3.5, 0.5}, (fray_point){7.5, 2.5}));
    assert_false(fray_world_has_sight(field.world, (fray_point){3.5, 0.5}, (fray_point){0.5, 0.5}));

    field_order(&field, (fray_order){.type = FRAY_ORDER_SET_TILE, .point = {2, 0}});
    field_step(&field, 1);
    assert_int_equal(field_events(&field, FRAY_EVENT_TILE), 1);
    assert_int_equal(fray_world_tiles(field.world)[2], FRAY_TILE_OPEN);
    assert_true(fray_world_has_sight(field.world, (fray_point){3.5, 0.5}, (fray_point){0.5, 0.5}));
    field_close(&field);
}

TEST(a_wrapping_zone_is_measured_the_short_way)
{
    test_field field = open_picture(false, true);
    fray_point east = {7.5, 0.5};
    fray_point west = {0.5, 0.5};
    assert_point(fray_world_offset(field.world, east, (fray_point){0.5, 3.5}), 1, -1);
    assert_true(fray_world_distance(field.world, west, east) == 1);
    assert_true(fray_world_has_sight(field.world, west, east));
    assert_int_equal(fray_world_tile(field.world, -2, 400), FRAY_TILE_LOW);

    fray_entity found[2];
    field_player(&field, FIELD_PLAIN, east);
    assert_int_equal(fray_world_find_near(field.world, west, 1, found, 2), 1);
    fray_path path = path_to(7.5, 0.5);
    assert_int_equal(fray_world_find_path(field.world, &path), FRAY_OK);
    assert_true(path.length == 2 && !path.is_partial);
    field_close(&field);
}

TEST(a_path_gives_its_turning_points_and_length)
{
    test_field field = open_picture(true, false);
    uint64_t hash = fray_world_hash(field.world);
    fray_point points[2];
    fray_path path = path_to(4.5, 2.5);
    path.points = points;
    path.capacity = 2;
    assert_int_equal(fray_world_find_path(field.world, &path), FRAY_OK);
    assert_int_equal(path.count, 3);
    assert_point(points[0], 1.5, 3.5);
    assert_point(points[1], 3.5, 3.5);
    assert_true(fabs(path.length - 5 - sqrt(2)) < 1e-9);
    assert_true(fray_world_hash(field.world) == hash);
    field_close(&field);
}

TEST(a_path_depends_on_the_body)
{
    test_field field = open_picture(true, false);
    fray_path path = path_to(7.5, 3.5);
    assert_int_equal(fray_world_find_path(field.world, &path), FRAY_OK);
    assert_true(path.is_partial && path.length == 7);
    path.flying = true;
    assert_int_equal(fray_world_find_path(field.world, &path), FRAY_OK);
    assert_true(!path.is_partial && path.length == 9);
    path.size = 2;
    assert_int_equal(fray_world_find_path(field.world, &path), FRAY_OK);
    assert_true(path.is_partial && path.length == 2);
    path.size = FRAY_MAX_BODY_SIZE;
    assert_int_equal(fray_world_find_path(field.world, &path), FRAY_OK);
    assert_true(path.is_partial && path.count == 0);
    field_close(&field);
}

TEST(a_bad_query_is_refused_and_a_distant_one_answered)
{
    test_field field = open_picture(false, false);
    fray_path path = path_to(INFINITY, 0);
    assert_int_equal(fray_world_find_path(field.world, &path), FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_world_find_path(field.world, &(fray_path){0}), FRAY_ERROR_ARGUMENT);
    path = path_to(-1e30, 1e30);
    assert_int_equal(fray_world_find_path(field.world, &path), FRAY_OK);
    assert_true(path.is_partial && fabs(path.length - 2 - sqrt(2)) < 1e-9);
    path.size = 0;
    assert_int_equal(fray_world_find_path(field.world, &path), FRAY_ERROR_ARGUMENT);
    field_close(&field);
}

TEST(a_creature_lists_its_route_and_then_its_queued_points)
{
    test_field field = open_picture(true, false);
    fray_order walk = {.type = FRAY_ORDER_WALK_TO, .point = {3.5, 3.5}};
    walk.actor = field_player(&field, FIELD_PLAIN, (fray_point){1.5, 0.5});
    field_order(&field, walk);
    walk.flags = FRAY_ORDER_APPEND;
    walk.point = (fray_point){5.5, 0.5};
    field_order(&field, walk);
    field_step(&field, 1);
    fray_point points[4];
    assert_int_equal(fray_creature_path(field.world, walk.actor, points, 4), 3);
    assert_point(points[0], 1.5, 3.5);
    assert_point(points[2], 5.5, 0.5);
    assert_int_equal(fray_creature_path(field.world, (fray_entity){0}, points, 4), 0);
    field_close(&field);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_and_sight),
        cmocka_unit_test(a_wrapping_zone_is_measured_the_short_way),
        cmocka_unit_test(a_path_gives_its_turning_points_and_length),
        cmocka_unit_test(a_path_depends_on_the_body),
        cmocka_unit_test(a_bad_query_is_refused_and_a_distant_one_answered),
        cmocka_unit_test(a_creature_lists_its_route_and_then_its_queued_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
