/* Doors, and warps with conditions, from a Tiled map. It is one row of six tiles of 10 pixels. */
#include "content/loading.h"

#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define OBJECT(attributes, properties) \
    "<object " attributes "><properties>" properties "</properties></object>\n"
#define IN_TILE(x) " x='" #x "0' width='10' height='10'"
#define TO_THE_FIRST_TILE PROPERTY("dest_x", "0") PROPERTY("dest_y", "0")

/* The first object is on line 2. */
static const fray_content *load_zone(const char *keys, const char *layer, const char *objects)
{
    const char *map =
        text_of("<map width='6' height='1' tilewidth='10' tileheight='10'>"
                "<tileset firstgid='1'/><objectgroup name='%s'>\n%s</objectgroup></map>",
                layer, objects);
    const char *world = text_of("item.key = {}\n[zone.z]\nmap = 'm.tmx'\n%s", keys);
    return load_files("w.toml", LIST("w.toml", world, "m.tmx", map));
}

static const fray_zone_def *zone_of(const fray_content *content, const char *picture)
{
    assert_non_null(fray_content_defs(content));
    const fray_zone_def *zone = zone_named(fray_content_defs(content), "z");
    assert_tiles(zone->tiles, 6, 1, picture);
    return zone;
}

TEST(a_gate_is_a_door)
{
    const fray_content *content =
        load_zone("doors = [{ id = 'hatch', region = [5, 0, 6, 1] }]", "things",
                  OBJECT("name='Vault' type='gate' x='9.5' width='21' height='10'",
                         PROPERTY("condition", "has(\"key\")") PROPERTY("refusal", "Locked.")
                             PROPERTY("closes_after", "2.5"))
                      OBJECT("name='wicket' class='Gate' x='45' y='5'", PROPERTY("open", "true")));
    clean_defs(content);
    const fray_zone_def *zone = zone_of(content, ".##..# ");
    assert_int_equal(zone->door_count, 3);
    const fray_door_def *vault = &zone->doors[1];
    assert_string_equal(vault->id, "Vault");
    assert_string_equal(vault->condition, "has(\"key\")");
    assert_string_equal(vault->refusal, "Locked.");
    assert_true(vault->closes_after == 2.5 && !vault->open);
    assert_true(zone->doors[2].open && zone->doors[2].region->x_min == 4);
}

TEST(map_names_say_what_a_door_is)
{
    const char *objects = OBJECT("name='a' type='gate'" IN_TILE(1), "")
        OBJECT("name='b' type='portcullis'" IN_TILE(3), PROPERTY("needs", "hp > 1"));
    const fray_zone_def *zone =
        zone_of(load_zone("map_names = { door_types = ['portcullis'], condition = ['needs'] }",
                          "things", objects),
                "...#.. ");
    assert_string_equal(zone->doors[0].condition, "hp > 1");
    zone_of(load_zone("map_names.door_types = []", "things", objects), "...... ");
}

static void assert_no_door(const fray_content *content, const char *picture)
{
    clean_defs(content);
    assert_int_equal(zone_of(content, picture)->door_count, 0);
}

TEST(a_gate_with_another_meaning_keeps_it)
{
    const char *named = OBJECT("name='a' type='gate'" IN_TILE(1), TO_THE_FIRST_TILE);
    assert_no_door(load_zone("", "collision", named), ".#.... ");
    assert_no_door(load_zone("map_names.low_types = ['gate']", "things", named), ".~.... ");
    assert_no_door(load_zone("map_names.warp_types = ['gate']", "things", named), "...... ");
    assert_no_door(load_zone("", "things", OBJECT("type='gate'" IN_TILE(1), "")), "...... ");
    assert_no_door(load_zone("", "gate", OBJECT("name='gate'" IN_TILE(1), "")), "...... ");
    assert_no_door(
        load_zone("", "things", OBJECT("name='a' type='gate' gid='1' y='10'" IN_TILE(1), "")),
        "...... ");
}

TEST(a_wall_that_says_that_it_opens_is_a_door)
{
    const char *object = OBJECT("name='a' type='gate'" IN_TILE(1), PROPERTY("open", "true"));
    assert_int_equal(zone_of(load_zone("", "collision", object), "...... ")->door_count, 1);
}

TEST(a_door_with_a_mistake_is_left_out)
{
    const fray_content *content = load_zone(
        "", "things",
        OBJECT("name='a' type='gate'" IN_TILE(1), "") OBJECT("name='a' type='gate'" IN_TILE(2), "")
            OBJECT("name='b' type='gate'" IN_TILE(3), PROPERTY("condition", "has(\"kee\")"))
                OBJECT("type='gate'" IN_TILE(4), PROPERTY("open", "false"))
                    OBJECT("name='c' type='gate'" IN_TILE(6), ""));
    assert_said(content,
                LIST("3:1: warning: this door is left out: this zone has another door `a`",
                     "did you mean `key`?", "5:1: warning: this door is left out: give it a name",
                     "6:1: warning: this door lies outside the map"));
    assert_int_equal(zone_of(content, ".#.... ")->door_count, 1);
    zone_of(load_zone("", "things",
                      OBJECT("name='a' type='gate'" IN_TILE(1), PROPERTY("closes_after", "-1"))),
            "...... ");
}

TEST(a_warp_has_a_condition_unless_it_is_for_another_engine)
{
    const fray_content *content = load_zone(
        "", "things",
        OBJECT("type='warp'" IN_TILE(2),
               TO_THE_FIRST_TILE PROPERTY("condition", "has(\"key\")") PROPERTY("refusal", "No."))
            OBJECT("type='warp'" IN_TILE(4),
                   TO_THE_FIRST_TILE PROPERTY("condition", "$switch[3]")));
    assert_said(content, LIST("3:1: warning: this warp's condition is left out"));
    const fray_zone_def *zone = zone_of(content, "...... ");
    assert_int_equal(zone->warp_count, 2);
    assert_string_equal(zone->warps[0].condition, "has(\"key\")");
    assert_string_equal(zone->warps[0].refusal, "No.");
    assert_null(zone->warps[1].condition);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gate_is_a_door),
        cmocka_unit_test(map_names_say_what_a_door_is),
        cmocka_unit_test(a_gate_with_another_meaning_keeps_it),
        cmocka_unit_test(a_wall_that_says_that_it_opens_is_a_door),
        cmocka_unit_test(a_door_with_a_mistake_is_left_out),
        cmocka_unit_test(a_warp_has_a_condition_unless_it_is_for_another_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
