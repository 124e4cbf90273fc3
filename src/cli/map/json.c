/* A map as JSON, for scripts. */
#include "cli/map/views.h"

#include <jansson.h>
#include <math.h>

/* Whole numbers are written without a fraction. */
static json_t *number(double value)
{
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *point(const fray_point *at)
{
    return at ? json_pack("{s:o, s:o}", "x", number(at->x), "y", number(at->y)) : json_null();
}

static json_t *marker(const char *name, fray_rect region, json_t *details)
{
    json_t *entry =
        json_pack("{s:s, s:o, s:o, s:o, s:o}", "name", name, "x", number(region.x_min), "y",
                  number(region.y_min), "width", number(region.x_max - region.x_min), "height",
                  number(region.y_max - region.y_min));
    json_object_update_new(entry, details);
    return entry;
}

static json_t *spawn_json(const fray_map_spawn *spawn)
{
    json_t *patrol = json_array();
    for (size_t i = 0; i < spawn->patrol_count; i++) {
        json_array_append_new(patrol, point(&spawn->patrol[i]));
    }
    json_t *respawn = spawn->respawn == FRAY_UNSET ? json_null() : number(spawn->respawn);
    return marker(spawn->name, spawn->region,
                  json_pack("{s:s, s:i, s:o, s:s?, s:o}", "mob", spawn->mob, "count", spawn->count,
                            "respawn", respawn, "group", spawn->group, "patrol", patrol));
}

static json_t *warp_json(const fray_map_warp *warp)
{
    return marker(warp->name, warp->region,
                  json_pack("{s:s?, s:o, s:o, s:s?, s:s?}", "dest_map", warp->destination, "dest_x",
                            warp->to ? number(warp->to->x) : json_null(), "dest_y",
                            warp->to ? number(warp->to->y) : json_null(), "condition",
                            warp->condition, "refusal", warp->refusal));
}

static json_t *door_json(const fray_map_door *door)
{
    return marker(door->name, door->region,
                  json_pack("{s:b, s:o, s:s?, s:s?}", "open", door->open, "closes_after",
                            number(door->closes_after), "condition", door->condition, "refusal",
                            door->refusal));
}

bool map_write_json(const fray_map *map, FILE *out)
{
    json_t *spawns = json_array();
    for (size_t i = 0; i < map->spawn_count; i++) {
        json_array_append_new(spawns, spawn_json(&map->spawns[i]));
    }
    json_t *warps = json_array();
    for (size_t i = 0; i < map->warp_count; i++) {
        json_array_append_new(warps, warp_json(&map->warps[i]));
    }
    json_t *doors = json_array();
    for (size_t i = 0; i < map->door_count; i++) {
        json_array_append_new(doors, door_json(&map->doors[i]));
    }
    json_t *report = json_pack(
        "{s:i, s:i, s:s, s:o, s:I, s:I, s:I, s:o, s:o, s:o, s:o}", "width", map->width, "height",
        map->height, "orientation", map->is_isometric ? "isometric" : "orthogonal", "origin",
        point(&(fray_point){map->origin_x, map->origin_y}), "blocked",
        (json_int_t)map->wall_count + (json_int_t)map->low_count, "walls",
        (json_int_t)map->wall_count, "low_obstacles", (json_int_t)map->low_count, "start",
        point(map->start), "spawns", spawns, "warps", warps, "doors", doors);
    bool is_written = report &&
                      json_dumpf(report, out, JSON_INDENT(2) | JSON_REAL_PRECISION(10)) == 0 &&
                      fputc('\n', out) != EOF;
    json_decref(report);
    return is_written;
}
