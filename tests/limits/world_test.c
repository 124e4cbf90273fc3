/* The limits on a world: its tiles, its creatures and a player's inputs. */
#include "limits/cap.h"
#include "support/rig.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = FRAY_MAX_ZONE_SIDE
};

static fray_status create_zone(int32_t side, const uint8_t *tiles, fray_defs **defs)
{
    fray_zone_def zone = fray_zone_defaults();
    zone.id = "vast";
    zone.width = zone.height = side;
    zone.tiles = tiles;
    fray_catalog catalog = fray_catalog_defaults();
    catalog.zones = &zone;
    catalog.zone_count = 1;
    return fray_defs_create(&catalog, defs);
}

/* Every other row is a wall with a gap at one end, so the only way passes every open tile. */
TEST(the_largest_zone_may_be_one_winding_path)
{
    cap(1024, 60);
    uint8_t *tiles = test_calloc(SIDE, SIDE);
    for (size_t y = 1; y < SIDE; y += 2) {
        memset(tiles + y * SIDE + (y % 4 == 3), FRAY_TILE_WALL, SIDE - 1);
    }
    fray_defs *defs = NULL;
    assert_int_equal(create_zone(SIDE + 1, NULL, &defs), FRAY_ERROR_CONTENT);
    assert_int_equal(create_zone(SIDE, tiles, &defs), FRAY_OK);
    test_free(tiles);
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    fray_world *world = NULL;
    assert_int_equal(fray_world_create(&def, &world), FRAY_OK);
    fray_path path = fray_path_defaults();
    path.from = (fray_point){0.5, 0.5};
    path.to = (fray_point){0.5, SIDE - 1.5};
    assert_int_equal(fray_world_find_path(world, &path), FRAY_OK);
    assert_false(path.is_partial);
    assert_int_equal((int64_t)path.length, SIDE / 2 * (SIDE - 1) + SIDE - 2);
    fray_world_destroy(world);
    fray_defs_destroy(defs);
}

TEST(a_zone_holds_1048576_creatures_and_not_one_more)
{
    cap(3072, 60);
    rig r = rig_open("[zone.vast]\nsize = [4096, 4096]\n"
                     "spawners = [{ mob = 'ant', count = 1048575 }]\n"
                     "[mob.ant]\nbehavior = 'wander'\n[class.hero]\n",
                     NULL);
    fray_entity hero = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 2000, 2000);
    assert_int_equal(fray_world_population(r.world), FRAY_MAX_ENTITIES);
    fray_spawn one_more = fray_spawn_defaults();
    assert_int_equal(fray_world_spawn(r.world, &one_more, NULL), FRAY_ERROR_LIMIT);
    rig_submit(&r, (fray_order){.type = FRAY_ORDER_DESPAWN, .actor = hero});
    rig_run(&r, 3);
    assert_int_equal(fray_world_spawn(r.world, &one_more, NULL), FRAY_OK);
    rig_close(&r);
}

TEST(spawners_that_ask_for_more_are_refused)
{
    cap(1024, 60);
    static const char text[] = "mob.ant = {}\n[zone.vast]\nsize = [99, 99]\nspawners = ["
                               "{ mob = 'ant', count = 1048576 }, { mob = 'ant' }]\n";
    fray_source source = fray_source_defaults();
    source.files = &(fray_file){"world.toml", text, sizeof text - 1};
    source.file_count = 1;
    fray_content *content = NULL;
    assert_int_equal(fray_content_load(&source, &content), FRAY_ERROR_CONTENT);
    assert_non_null(strstr(fray_content_diagnostic(content, 0)->message, "1048576"));
    fray_content_destroy(content);
}

TEST(a_seconds_inputs_wait_however_many_are_sent)
{
    cap(1024, 60);
    const uint32_t counts[] = {10, 11, 1000000};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        rig r = rig_open("zone.field.size = [40, 40]\nclass.hero = {}\n", NULL);
        fray_entity hero = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 5, 5);
        for (uint32_t sequence = 1; sequence <= counts[i]; sequence++) {
            rig_submit(&r, (fray_order){FRAY_ORDER_INPUT, .sequence = sequence, .actor = hero,
                                        .point = {1, 0}});
        }
        rig_run(&r, 1);
        assert_int_equal(rig_get(&r, hero).last_input, counts[i] - 9);
        rig_run(&r, 20);
        assert_near(rig_get(&r, hero).position.x, 10);
        rig_close(&r);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_zone_may_be_one_winding_path),
        cmocka_unit_test(a_zone_holds_1048576_creatures_and_not_one_more),
        cmocka_unit_test(spawners_that_ask_for_more_are_refused),
        cmocka_unit_test(a_seconds_inputs_wait_however_many_are_sent),
    };
    cmocka_set_test_filter(argc > 1 ? argv[1] : NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
