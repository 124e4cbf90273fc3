/* What is recognised in a Tiled map. Its tiles are 10 pixels square. */
#include "content/loading.h"

#include <string.h>

#define PROPERTY(name, value) \
    "<properties><property name='" name "' value='" value "'/></properties>"

/* Tile 1 is plain, 2 collides, 3 has a collision shape and 4 is low. */
#define TILESET                                                                                 \
    "<tileset firstgid='1'>"                                                                    \
    "<tile id='1'>" PROPERTY(                                                                   \
        "Collides",                                                                             \
        "true") "</tile>"                                                                       \
                "<tile id='2'><objectgroup><object width='2' height='2'/></objectgroup></tile>" \
                "<tile id='3'>" PROPERTY("low_obstacle", "true") "</tile></tileset>"

static const char *map_text(int width, int height, const char *layers)
{
    return text_of("<map width='%d' height='%d' tilewidth='10' tileheight='10'>" TILESET
                   "\n%s</map>",
                   width, height, layers);
}

static const fray_content *load_map(const char *text)
{
    return load_files("m.tmx", LIST("m.tmx", text));
}

static const fray_map *clean_map(const char *text)
{
    const fray_content *content = load_map(text);
    clean_defs(content);
    return fray_content_map(content, 1);
}

static void assert_map(const char *layers, const char *picture)
{
    int width = (int)strcspn(picture, " ");
    int height = (int)strlen(picture) / (width + 1);
    assert_tiles(clean_map(map_text(width, height, layers))->tiles, width, height, picture);
}

static const char *layer(const char *name, const char *cells)
{
    return text_of("<layer name='%s' visible='0'><data encoding='csv'>%s</data></layer>", name,
                   cells);
}

static const char *objects(const char *name, const char *list)
{
    return text_of("<objectgroup name='%s'>%s</objectgroup>", name, list);
}

TEST(layers_and_tiles_make_obstacles)
{
    assert_map(layer("ground", "0,1,2,3,4"), "..##~ ");
    assert_map(layer("My COLLISIONS", "0,1,4"), ".## ");
    assert_map(layer("Blocking", "0,1"), ".# ");
    assert_map(layer("unblocking", "0,1"), ".. ");
    assert_map(layer("Low Obstacles", "0,1,2"), ".~~ ");
    assert_map(text_of("<group name='collision'><group>%s</group></group>", layer("a", "1,0")),
               "#. ");
    assert_map(text_of("%s%s", layer("collision", "1,0"), layer("low-obstacle", "1,1")), "#~ ");
    assert_map(text_of("<group offsetx='10'>%s</group>", layer("collision", "1,0,1")), ".#. ");
}

TEST(a_flipped_tile_is_still_that_tile)
{
    for (int bit = 28; bit < 32; bit++) {
        uint32_t flip = UINT32_C(1) << bit;
        assert_map(layer("ground", text_of("%u,%u", flip | 2, flip | 1)), "#. ");
        assert_map(layer("collision", text_of("%u,%u", flip | 1, flip)), "#. ");
        const char *two = text_of("<object gid='%u' x='0' y='20' width='10' height='10'/><object "
                                  "gid='%u' x='10' y='10'/>",
                                  flip | 2, flip | 1);
        assert_map(objects("things", two), ".. #. ");
    }
}

TEST(shapes_make_obstacles)
{
    static const char *const shapes[][2] = {
        {"<object x='10' y='0' width='20' height='20'/>", ".##. .##. .... "},
        {"<object x='9' y='-1' width='22' height='12'/>", ".##. .... "},
        {"<object x='10' y='0' width='3' height='20'/>", ".#.. .#.. .... "},
        {"<object x='10' y='0' width='1' height='20'/>", ".#.. .#.. .... "},
        {"<object x='20' y='0' width='30' height='10' rotation='90'/>", ".#. .#. .#. ... "},
        {"<object x='-1e8' y='10' width='2e8' height='1e8'/>", "... ### "},
        {"<object x='0' y='0'><polygon points='0,0 30,0 0,30'/></object>", "###. ##.. #... .... "},
        {"<object x='5' y='5'><polyline points='0,0 20,0 20,20'/></object>", "### ..# ..# "},
        {"<object width='70' height='70'><ellipse/></object>",
         "..###.. .#####. ####### ####### ####### .#####. ..###.. "},
        {"<object x='15' y='5'><point/></object>", ".#. "},
        {"<object width='20' height='10'><text>a note</text></object>", ".. "},
    };
    for (size_t i = 0; i < COUNT(shapes); i++) {
        assert_map(objects("Collision", shapes[i][0]), shapes[i][1]);
    }
    assert_map(
        objects("a",
                "<object class='Collision' width='10' height='10'/><object type='low obstacle' "
                "x='10' width='10' height='10'/><object x='20' width='10' height='10'/>"),
        "#~. ");
}

static const char markers[] =
    "<objectgroup offsety='10'>"
    "<object name='Wolf' class='SPAWN' x='10' y='0' width='20' height='10'>" PROPERTY("max_beings",
                                                                                      "3")
        PROPERTY("Respawn", "2.5") PROPERTY(
            "patrol",
            "beat") "</object>\n"
                    "<object name='den' type='spawn' x='0' y='0'>" PROPERTY("mob", "wolf") PROPERTY(
                        "patrol",
                        "9") "</object>\n"
                             "<object name='beat' x='0' y='0'><polyline points='0,0 10,0 "
                             "10,10'/></object>"
                             "<object id='9' x='0' y='0'><polygon points='0,0 10,0 "
                             "10,10'/></object>"
                             "<object name='player-start' x='30' y='10' width='10' height='10'/>\n"
                             "<object type='Door' x='45' y='5'>" PROPERTY("dest_map",
                                                                          "maps/cave.tmx")
                                 PROPERTY("dest_x", "-2") PROPERTY("dest_y", "-3") "</object>"
                                                                                   "</objectgroup>";

static const char cave[] =
    "<map infinite='1' width='1' height='1' tilewidth='1' tileheight='1'><layer><data "
    "encoding='csv'>"
    "<chunk x='-3' y='-3' width='2' height='1'>1,1</chunk></data></layer></map>";

TEST(objects_furnish_the_zone)
{
    const char *world = "mob.wolf = {}\nzone.a.map = 'm.tmx'\nzone.a.spawners = [{ mob = 'wolf' "
                        "}]\nzone.b.map = 'cave.tmx'";
    const fray_zone_def *zone =
        zone_named(clean_defs(load_files(NULL, LIST("w.toml", world, "m.tmx",
                                                    map_text(6, 4, markers), "cave.tmx", cave))),
                   "a");
    assert_true(zone->start->x == 3.5 && zone->start->y == 2.5);
    assert_int_equal(zone->spawner_count, 3);
    const fray_spawner_def *pack = &zone->spawners[1];
    assert_true(pack->count == 3 && pack->respawn == 2.5);
    assert_memory_equal(pack->region, (&(fray_rect){1, 1, 3, 2}), sizeof(fray_rect));
    const fray_point there_and_back[] = {{0, 1}, {1, 1}, {1, 2}, {1, 1}};
    assert_int_equal(pack->patrol_count, 4);
    assert_memory_equal(pack->patrol, there_and_back, sizeof there_and_back);
    const fray_spawner_def *den = &zone->spawners[2];
    assert_true(den->count == 1 && !den->region && den->patrol_count == 3 &&
                den->respawn == FRAY_UNSET);
    assert_memory_equal(zone->warps->region, (&(fray_rect){4, 1, 5, 2}), sizeof(fray_rect));
    assert_string_equal(zone->warps->to->zone, "b");
    assert_true(zone->warps->to->x == 1.5 && zone->warps->to->y == 0.5);
}

TEST(what_the_world_lacks_is_a_warning)
{
    const fray_content *content =
        load_files(NULL, LIST("w.toml", "mob.wolff = {}\nzone.a.map = 'm.tmx'", "m.tmx",
                              map_text(6, 4, markers)));
    assert_said(
        content,
        LIST("m.tmx:2:27: warning: this spawner is left out: there is no mob `Wolf`; did you mean "
             "`wolff`?",
             "m.tmx:3:1: warning: this spawner",
             "m.tmx:5:1: warning: this warp is left out: there is no zone `maps/cave.tmx`"));
    const fray_zone_def *zone = zone_named(fray_content_defs(content), "a");
    assert_true(zone->spawner_count == 0 && zone->warp_count == 0);
    assert_int_equal(clean_map(map_text(6, 4, markers))->spawn_count, 2);
}

TEST(a_zone_can_use_other_names)
{
    const char *world = "mob.rat = {}\n"
                        "[zone.a]\n"
                        "map = 'm.tmx'\n"
                        "map_names = { wall_layers = ['wall*'], spawn_types = ['Location'], mob = "
                        "['spawntype'] }\n";
    const char *nest = objects("a", "<object type='location' x='1'>" PROPERTY("spawntype", "rat")
                                        PROPERTY("spawncount", "5") "</object>");
    const char *layers = text_of("%s%s%s", layer("collision", "1,0"), layer("Walls", "0,1"), nest);
    const fray_zone_def *zone = zone_named(
        clean_defs(load_files(NULL, LIST("w.toml", world, "m.tmx", map_text(2, 1, layers)))), "a");
    assert_tiles(zone->tiles, 2, 1, ".# ");
    assert_true(zone->spawner_count == 1 && zone->spawners->count == 5);
}

TEST(templates_lend_what_an_object_lacks)
{
    const char *list = "<object template='t/nest.tj' x='10'>" PROPERTY(
        "count", "4") "</object><object template='t/rock.tx' x='0' y='10'/>";
    const fray_content *content = load_files(
        "m.tmx",
        LIST("m.tmx", map_text(3, 1, objects("a", list)), "t/nest.tj",
             "{\"type\": \"template\", \"object\": {\"type\": \"spawn\", \"name\": \"rat\", "
             "\"width\": 20, \"height\": 10,\n"
             "\"properties\": [{\"name\": \"count\", \"value\": 2}, {\"name\": \"respawn\", "
             "\"value\": 7}]}}",
             "t/rock.tx",
             "<template><tileset firstgid='1' source='rocks.tsj'/><object gid='1'/></template>",
             "t/rocks.tsj",
             "{\"tiles\": [{\"id\": 0, \"properties\": [{\"name\": \"collides\", \"value\": "
             "true}]}]}"));
    clean_defs(content);
    const fray_map *map = fray_content_map(content, 1);
    assert_tiles(map->tiles, 3, 1, "#.. ");
    assert_string_equal(map->spawns->mob, "rat");
    assert_true(map->spawns->count == 4 && map->spawns->respawn == 7 &&
                map->spawns->region.x_max == 3);
}

TEST(json_has_places_and_may_be_old)
{
    const fray_content *content =
        load_map("{\"width\": \"2\", \"height\": 1, \"tilewidth\": 10, \"tileheight\": 10, "
                 "\"note\": \"{\\\"{\",\n"
                 " \"tilesets\": [{\"firstgid\": 1, \"tileproperties\": {\"0\": {\"collides\": "
                 "\"true\"}}}],\n"
                 " \"layers\": [{\"type\": \"tilelayer\", \"name\": \"é\", \"opacity\": 0.5, "
                 "\"data\": [0, 2147483649]},\n"
                 "   {\"type\": \"objectgroup\", \"objects\": [{\"type\": \"spawn\", \"x\": 5, "
                 "\"properties\": {\"count\": \"2\"}}]}]}\n");
    clean_defs(content);
    const fray_map *map = fray_content_map(content, 1);
    assert_tiles(map->tiles, 2, 1, ".# ");
    assert_true(map->spawns->count == 2 && map->spawns->place.line == 4 &&
                map->spawns->place.column == 40);
    assert_true(map->layers->opacity == 0.5 && map->layers->is_visible);
    assert_int_equal(map->layers->cells[1], FRAY_CELL_FLIPPED_HORIZONTALLY | 1);
}

TEST(isometric_objects_are_measured_in_tile_heights)
{
    const fray_map *map = clean_map(
        "<map orientation='isometric' width='3' height='2' tilewidth='64' tileheight='32'>\n"
        "<objectgroup name='collision'><object x='64' y='32' width='32' height='32'/>\n"
        "<object gid='1' x='32' y='32' width='64' height='96'/></objectgroup></map>\n");
    assert_true(map->is_isometric);
    assert_tiles(map->tiles, 3, 2, "#.. ..# ");
}

TEST(what_is_not_a_usable_map_says_why)
{
    static const char *const refusals[][2] = {
        {"", "it is empty"},
        {"\x89PNG", "neither XML nor a JSON object"},
        {"<map>\n<layer></map>", "m.tmx:2:10: error: syntax error in XML: mismatched tag"},
        {"<map>\n<lay", "the file ends too soon"},
        {"{\n\"a\": ]", "m.tmx:2:6: error: syntax error in JSON"},
        {"{}", "this is not a Tiled map"},
        {"<tileset/>", "this is a `tileset`, where a Tiled map was expected"},
        {"<map width='4097' height='1' tilewidth='1' tileheight='1'/>", "the limit of 4096"},
        {"<map width='1' height='1' tilewidth='0' tileheight='1'/>", "`tilewidth` must be"},
        {"<map width='1' height='1' tilewidth='1' tileheight='1' orientation='hexagonal'/>",
         "hexagonal maps are not supported"},
    };
    for (size_t i = 0; i < COUNT(refusals); i++) {
        assert_said(load_map(refusals[i][0]), LIST(refusals[i][1]));
    }
    assert_said(load_map(map_text(1, 1, "<tileset firstgid='9' source='gone.tsx'/>")),
                LIST("m.tmx:2:1: error: cannot read `gone.tsx`"));
    assert_said(load_map(map_text(1, 1, objects("a", "<object x='nan'/>"))),
                LIST("`x` must be a number, not `nan`"));
    assert_said(
        load_map(map_text(
            1, 1, objects("a", "<object type='spawn'>" PROPERTY("count", "-1") "</object>"))),
        LIST("a spawner's count must be"));
}

TEST(groups_nest_64_deep)
{
    const char *layers = layer("collision", "1");
    for (int depth = 2; depth <= 100; depth++) {
        layers = text_of("<group>%s</group>", layers);
        if (depth == 64) {
            assert_map(layers, "# ");
        } else if (depth == 65 || depth == 100) {
            assert_said(load_map(map_text(1, 1, layers)),
                        LIST("nested deeper than the limit of 64"));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_and_tiles_make_obstacles),
        cmocka_unit_test(a_flipped_tile_is_still_that_tile),
        cmocka_unit_test(shapes_make_obstacles),
        cmocka_unit_test(objects_furnish_the_zone),
        cmocka_unit_test(what_the_world_lacks_is_a_warning),
        cmocka_unit_test(a_zone_can_use_other_names),
        cmocka_unit_test(templates_lend_what_an_object_lacks),
        cmocka_unit_test(json_has_places_and_may_be_old),
        cmocka_unit_test(isometric_objects_are_measured_in_tile_heights),
        cmocka_unit_test(what_is_not_a_usable_map_says_why),
        cmocka_unit_test(groups_nest_64_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
