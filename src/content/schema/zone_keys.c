/* The keys that say where a zone's terrain comes from. */
#include "content/schema/zone_keys.h"

#include "fray/world_defs.h"

#define NAMES(...)                                                                       \
    {                                                                                    \
        (const char *const[]){__VA_ARGS__}, FR_COUNT_OF(((const char *[]){__VA_ARGS__})) \
    }

const fr_map_names fr_default_map_names = {
    .wall_layers = NAMES("*collision*", "blocking"),
    .wall_types = NAMES("collision"),
    .wall_properties = NAMES("collides"),
    .low_layers = NAMES("*low_obstacle*"),
    .low_types = NAMES("low_obstacle"),
    .low_properties = NAMES("low_obstacle"),
    .spawn_types = NAMES("spawn"),
    .mob = NAMES("mob"),
    .count = NAMES("count", "max_beings", "spawncount"),
    .respawn = NAMES("respawn"),
    .group = NAMES("group"),
    .patrol = NAMES("patrol"),
    .start_types = NAMES("start"),
    .start_names = NAMES("spawn point", "spawnpoint", "start", "start point", "player start",
                         "playerstart", "player spawn", "playerspawn"),
    .warp_types = NAMES("warp", "portal", "door", "exit"),
    .dest_map = NAMES("dest_map"),
    .dest_x = NAMES("dest_x"),
    .dest_y = NAMES("dest_y"),
    .door_types = NAMES("gate"),
    .open = NAMES("open"),
    .closes_after = NAMES("closes_after"),
    .condition = NAMES("condition"),
    .refusal = NAMES("refusal"),
    .overhead_layers = NAMES("*overhead*", "above*", "*above player*", "*over player*",
                             "*foreground*", "roof*", "over", "over1", "over2", "over3"),
    .marker_tilesets = NAMES("*collision*"),
    .respawn_scale = 1,
};

#define NAME_LIST(member, text)                                                            \
    {                                                                                      \
        FR_LOADER_FIELD(fr_map_names, member, NAME, text),                                 \
            .flags = FRAY_FIELD_LIST,                                                      \
            .count_offset = offsetof(fr_map_names, member) + offsetof(fr_name_list, count) \
    }

static const fray_field map_names_fields[] = {
    NAME_LIST(wall_layers, "Layers whose cells and shapes are walls."),
    NAME_LIST(wall_types, "Types of objects that are walls."),
    NAME_LIST(wall_properties, "Properties that make a tile a wall when they are true."),
    NAME_LIST(low_layers, "Layers whose cells and shapes are low obstacles."),
    NAME_LIST(low_types, "Types of objects that are low obstacles."),
    NAME_LIST(low_properties, "Properties that make a tile a low obstacle when they are true."),
    NAME_LIST(spawn_types, "Types of objects that are spawners."),
    NAME_LIST(mob, "The property that names a spawner's mob. Without it, the object's name does."),
    NAME_LIST(count, "The property that says how many mobs a spawner keeps."),
    NAME_LIST(respawn, "The property that gives a spawner's delay, in seconds."),
    NAME_LIST(group, "The property that puts a spawner's mobs in a group."),
    NAME_LIST(patrol,
              "The property that names the polyline or polygon that a spawner's mobs walk."),
    NAME_LIST(start_types, "Types of the object where players start."),
    NAME_LIST(start_names, "Names of the object where players start."),
    NAME_LIST(warp_types, "Types of objects that are warps."),
    NAME_LIST(dest_map, "The property that names a warp's zone, or that zone's map file."),
    NAME_LIST(dest_x, "The property that gives the column of the tile that a warp leads to."),
    NAME_LIST(dest_y, "The property that gives its row."),
    NAME_LIST(door_types, "Types of objects that are doors."),
    NAME_LIST(open, "The property that makes a door start open."),
    NAME_LIST(closes_after, "The property that gives the seconds until a door closes again."),
    NAME_LIST(condition, "The property that gives a door's or a warp's condition."),
    NAME_LIST(refusal, "The property that says what a player who fails it is told."),
    NAME_LIST(overhead_layers, "Layers and groups that are drawn over creatures."),
    NAME_LIST(hidden_layers, "Layers and groups that are never drawn."),
    NAME_LIST(shown_layers,
              "Layers and groups that are drawn even if they seem to hold only collision markers."),
    NAME_LIST(marker_tilesets,
              "Tilesets of collision markers. A layer that uses only these is not drawn."),
    {FR_LOADER_FIELD(fr_map_names, respawn_scale, NUMBER,
                     "Multiplies the map's respawn times: 0.001 if they are in milliseconds."),
     .min = 0, .max = 1e6},
};

const fr_loader_schema fr_map_names_schema = {
    FR_LOADER_SCHEMA("map_names", fr_map_names, map_names_fields),
    .base.defaults = &fr_default_map_names,
    .base.doc = "The names by which things are recognised in a Tiled map. Each list replaces "
                "the usual one. A `*` at either end of a name stands for any text.",
};

static const fray_field size_fields[] = {
    {FR_LOADER_FIELD(fr_size, width, INTEGER, "In tiles."), .flags = FRAY_FIELD_REQUIRED, .min = 1,
     .max = FRAY_MAX_ZONE_SIDE},
    {FR_LOADER_FIELD(fr_size, height, INTEGER, "In tiles."), .flags = FRAY_FIELD_REQUIRED, .min = 1,
     .max = FRAY_MAX_ZONE_SIDE},
};

const fr_loader_schema fr_size_schema = {FR_LOADER_SCHEMA("size", fr_size, size_fields),
                                         .base.is_positional = true};

static const fray_field terrain_fields[] = {
    {FR_LOADER_FIELD(fr_terrain_keys, map, TEXT,
                     "A Tiled map, TMX or JSON, by its path from this file. A zone has exactly one "
                     "of `map`, `size` and `rows`, but a host zone has none.")},
    {FR_LOADER_FIELD(fr_terrain_keys, size, STRUCT, "Open ground of this size."),
     .schema = &fr_size_schema.base},
    {FR_LOADER_FIELD(
        fr_terrain_keys, rows, TEXT,
        "The terrain as lines of text: `.` is open, `#` a wall and `~` a low obstacle.")},
    {FR_LOADER_FIELD(fr_terrain_keys, map_names, STRUCT,
                     "Other names to recognise in the `map` than the usual ones."),
     .schema = &fr_map_names_schema.base},
    {FR_LOADER_FIELD(fr_terrain_keys, generate_terrain, BOOL,
                     "The client ignores the `map`'s images, and draws terrain of its own.")},
};

const fr_loader_schema fr_terrain_schema = {
    FR_LOADER_SCHEMA("zone", fr_terrain_keys, terrain_fields)};
