/* Which parts of a map are drawn, what `fray check` says of the rest, and Tiled projects. */
#include "content/scratch.h"
#include "fray/art.h"

#include <math.h>

/* Tiles 1 to 4 are art, and tile 5 is a marker. */
#define TILESETS                                                             \
    "<tileset firstgid='1' name='town'><image source='town.png'/></tileset>" \
    "<tileset firstgid='5' name='Collision'/>"

static const char *map_text(const char *attributes, const char *layers)
{
    return text_of("<map width='3' height='1' tilewidth='20' tileheight='10' %s>" TILESETS
                   "\n%s</map>",
                   attributes, layers);
}

static const fray_content *load_zone(const char *keys, const char *map)
{
    const char *world = text_of("[mob.rat]\n[zone.a]\nmap = 'm.tmx'\n%s", keys);
    const fray_content *content = load_files(NULL, LIST("w.toml", world, "m.tmx", map));
    clean_defs(content);
    return content;
}

static const fray_map_art *art_of(const char *keys, const char *layers)
{
    return fray_content_map_art(load_zone(keys, map_text("", layers)), 1);
}

static const char *layer(const char *name, const char *cells)
{
    return text_of("<layer name='%s'><data encoding='csv'>%s</data></layer>", name, cells);
}

static bool is_drawn(const char *keys, const char *name, const char *cells)
{
    return art_of(keys, layer(name, cells))->layer_count == 1;
}

static const fray_content *check(const char *path)
{
    fray_source source = fray_source_defaults();
    source.path = path;
    source.advise = true;
    return load_source(source, (const char *const[]){NULL});
}

TEST(only_layers_of_collision_markers_are_hidden)
{
    assert_true(is_drawn("", "walls-collisions", "1,1,1"));
    assert_true(is_drawn("", "Collisions", "1,2,3"));
    assert_true(is_drawn("", "Meta", "5,5,1"));
    assert_false(is_drawn("", "Collision", "1,0,2"));
    assert_false(is_drawn("", "Low_Obstacles", "1,0,1"));
    assert_false(is_drawn("", "Meta", "5,0,5"));
    assert_int_equal(art_of("", "<objectgroup><object gid='5'/></objectgroup>")->layer_count, 0);
}

TEST(a_zone_overrides_which_layers_are_drawn)
{
    assert_true(is_drawn("map_names.shown_layers = ['coll*']", "Collision", "1,0,5"));
    assert_true(is_drawn("map_names.marker_tilesets = []", "Meta", "5,0,5"));
    assert_false(is_drawn("map_names.hidden_layers = ['*notes']", "My notes", "1,2,3"));
}

TEST(layers_are_overhead_by_their_own_name_or_their_groups)
{
    const fray_map_art *art = art_of(
        "", text_of("%s<group name='Above Player'>%s</group>%s", layer("ground-over", "1,1,1"),
                    layer("leaves", "1,1,1"), layer("walls-over-player", "1,1,1")));
    assert_false(art->layers[0].is_overhead);
    assert_true(art->layers[1].is_overhead && art->layers[2].is_overhead);
    art = art_of("map_names.overhead_layers = ['sky']", layer("Sky", "1,1,1"));
    assert_true(art->layers[0].is_overhead);
}

TEST(a_spawners_tile_is_not_drawn_and_a_templates_tileset_is_added)
{
    const char *post_template = "<template><tileset firstgid='1' source='s.tsx'/>"
                                "<object gid='2147483651' width='8'/></template>";
    const char *map = map_text("", "<objectgroup><object gid='1' type='spawn' name='rat'/>"
                                   "<object template='t.tx' x='4' y='6'/></objectgroup>");
    const fray_content *content = load_files(
        "m.tmx", LIST("m.tmx", map, "s.tsx", "<tileset name='posts'/>", "t.tx", post_template));
    const fray_map_art *art = fray_content_map_art(content, 1);
    assert_int_equal(art->layers[0].object_count, 1);
    const fray_art_object *post = art->layers[0].objects;
    assert_string_equal(art->tilesets[post->tileset].grid.name, "posts");
    assert_int_equal(post->tile, 2 | FRAY_CELL_FLIPPED_HORIZONTALLY);
    assert_true(post->width == 8 && post->position.x == 4);
}

/* A line 20 pixels long on the grid runs right and down the screen by 20 and 10. */
TEST(an_isometric_object_is_rotated_on_the_screen)
{
    const char *objects =
        "<objectgroup><object name='way' x='0' y='0' rotation='90'><polyline points='0,0 20,0'/>"
        "</object><object type='spawn' name='rat' x='1' y='1'><properties>"
        "<property name='patrol' value='way'/></properties></object></objectgroup>";
    const char *map = map_text("orientation='isometric'", objects);
    fray_point end =
        fray_content_map(load_files("m.tmx", LIST("m.tmx", map)), 1)->spawns->patrol[1];
    assert_true(end.x == 1.5 && end.y == 2.5);
}

TEST(respawn_times_can_be_in_milliseconds)
{
    const char *map = map_text("", "<objectgroup><object type='spawn' name='rat'><properties>"
                                   "<property name='respawn' value='2500'/></properties>"
                                   "</object></objectgroup>");
    const fray_content *content = load_zone("map_names.respawn_scale = 0.001", map);
    assert_true(fabs(fray_content_map(content, 1)->spawns->respawn - 2.5) < 1e-9);
}

static void assert_class_defaults_apply(const fray_content *content)
{
    clean_defs(content);
    const fray_map *map = fray_content_map(content, 1);
    assert_int_equal(map->spawns[0].count, 4);
    assert_int_equal(map->spawns[1].count, 2);
    assert_tiles(map->tiles, 2, 1, ".# ");
}

TEST(objects_and_tiles_take_defaults_from_their_class_in_the_project)
{
    scratch_append("game/maps/m.tmx",
                   "<map width='2' height='1' tilewidth='8' tileheight='8'>"
                   "<tileset firstgid='1'><tile id='0' type='Rock'/></tileset>"
                   "<layer><data encoding='csv'>0,1</data></layer><objectgroup>"
                   "<object class='Spawn' name='rat'/><object class='Spawn' name='rat'><properties>"
                   "<property name='count' value='2'/></properties></object></objectgroup></map>");
    scratch_append("game/game.tiled-project",
                   "{\"objectTypesFile\": \"types.xml\", \"propertyTypes\": [{\"name\": \"Spawn\","
                   "\"type\": \"class\", \"members\": [{\"name\": \"count\", \"value\": 4}]}]}");
    const fray_content *content = load_path("game/maps/m.tmx");
    assert_int_equal(fray_content_map(content, 1)->spawns[0].count, 4);
    scratch_append("game/types.xml",
                   "<objecttypes><objecttype name='Rock'><property name='collides'"
                   " default='true'/></objecttype></objecttypes>");
    content = load_path("game/maps/m.tmx");
    assert_class_defaults_apply(content);

    /* A recording carries these files, and must load the same map from them. */
    fray_source source = fray_source_defaults();
    source.path = "game/maps/m.tmx";
    source.files = fray_content_files(content, &source.file_count);
    fray_content *again = NULL;
    assert_int_equal(fray_content_load(&source, &again), FRAY_OK);
    assert_class_defaults_apply(again);
    fray_content_destroy(again);
}

TEST(a_check_warns_of_all_that_is_not_drawn)
{
    scratch_append("Town.png", "a picture");
    scratch_append("sky.tga", "a picture");
    scratch_append(
        "m.tmx",
        map_text("",
                 "<imagelayer><image source='sky.tga'/></imagelayer>\n"
                 "<imagelayer><image format='png'><data>AA</data></image></imagelayer>\n"
                 "<objectgroup><object><text>Hello</text></object></objectgroup>\n"
                 "<group parallaxx='0.5'/>\n<group mode='multiply'/>\n"
                 "<layer offsetx='20'><data encoding='csv'>1,1,1</data></layer>\n"
                 "<objectgroup visible='0' parallaxx='2'><object><text/></object></objectgroup>"));
    assert_said(check("m.tmx"),
                LIST("warning: the image `town.png` is missing",
                     "`sky.tga` is not drawn: browsers need PNG", "embedded", "text objects",
                     "parallax", "blend modes", "moves off the map"));
    clean_defs(load_path("m.tmx"));
    scratch_append("w.toml", "[zone.a]\nmap = 'm.tmx'\ngenerate_terrain = true\n");
    clean_defs(check("w.toml"));
}

TEST(an_image_that_is_added_or_edited_makes_the_content_stale)
{
    scratch_append("m.tmx", map_text("", layer("ground", "1,2,3")));
    const fray_content *content = load_path("m.tmx");
    assert_false(fray_content_map_art(content, 1)->has_images);
    scratch_append("town.png", "a picture");
    assert_true(fray_content_is_stale(content));

    content = load_path("m.tmx");
    uint64_t version = fray_content_image(content, 0)->version;
    assert_true(fray_content_map_art(content, 1)->has_images);
    assert_false(fray_content_is_stale(content));
    scratch_append("town.png", ", touched up");
    assert_true(fray_content_is_stale(content));
    assert_true(fray_content_image(load_path("m.tmx"), 0)->version != version);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_layers_of_collision_markers_are_hidden),
        cmocka_unit_test(a_zone_overrides_which_layers_are_drawn),
        cmocka_unit_test(layers_are_overhead_by_their_own_name_or_their_groups),
        cmocka_unit_test(a_spawners_tile_is_not_drawn_and_a_templates_tileset_is_added),
        cmocka_unit_test(an_isometric_object_is_rotated_on_the_screen),
        cmocka_unit_test(respawn_times_can_be_in_milliseconds),
        SCRATCH_TEST(objects_and_tiles_take_defaults_from_their_class_in_the_project),
        SCRATCH_TEST(a_check_warns_of_all_that_is_not_drawn),
        SCRATCH_TEST(an_image_that_is_added_or_edited_makes_the_content_stale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
