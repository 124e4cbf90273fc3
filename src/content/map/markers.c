/* Finds the objects that mean something to the game: the start, spawners, warps and doors. */
#include "content/map/reader.h"
#include "fray/world.h"

#include <math.h>

/* The polylines and polygons, by name and by object id. */
typedef struct route_index {
    fr_dict by_name, by_id;
} route_index;

static fray_place place_of(const fr_map_object *object)
{
    return object->sources[FR_SOURCE_OWN]->place;
}

static const char *text_property(fr_map_reader *reader, const fr_map_object *object,
                                 fr_name_list names)
{
    return fr_tiled_text(reader->arena, fr_object_property(object, names));
}

/* NAN if it has none, or an empty one. */
static double number_property(fr_map_reader *reader, const fr_map_object *object,
                              fr_name_list names)
{
    const fr_node *value = fr_object_property(object, names);
    if (!value || (value->text && !*value->text)) {
        return NAN;
    }
    return fr_tiled_number(reader->loader, value, names.items[0], NAN);
}

static route_index index_routes(fr_map_reader *reader)
{
    route_index routes = {0};
    for (size_t i = reader->objects.count; i-- > 0;) {
        fr_map_object *object = &reader->objects.items[i];
        if (object->outline.type == FR_OUTLINE_POLYGON ||
            object->outline.type == FR_OUTLINE_POLYLINE) {
            const char *id =
                fr_tiled_text(reader->arena, fr_node_get(object->sources[FR_SOURCE_OWN], "id"));
            fr_dict_put(reader->arena, &routes.by_name, object->name, object);
            fr_dict_put(reader->arena, &routes.by_id, id ? id : "", object);
        }
    }
    return routes;
}

static void add_patrol(fr_map_reader *reader, fray_map_spawn *spawn, const route_index *routes,
                       const char *name)
{
    const fr_map_object *route = fr_dict_find(&routes->by_name, name);
    route = route ? route : fr_dict_find(&routes->by_id, name);
    if (!route) {
        fr_report_warning(reader->loader, spawn->place,
                          "this spawner does not patrol: there is no polyline or polygon `%s`",
                          name)
            ->suggestion = fr_suggest_name(reader->loader, &routes->by_name, name);
        return;
    }
    size_t count = route->outline.points.count;
    bool turns_back = route->outline.type == FR_OUTLINE_POLYLINE && count > 2;
    spawn->patrol_count = turns_back ? 2 * count - 2 : count;
    fray_point *patrol = FR_ARENA_NEW(reader->arena, fray_point, spawn->patrol_count);
    for (size_t i = 0; i < spawn->patrol_count; i++) {
        patrol[i] = route->outline.points.items[i < count ? i : spawn->patrol_count - i];
    }
    spawn->patrol = patrol;
}

static void read_amounts(fr_map_reader *reader, fray_map_spawn *spawn, const fr_map_object *object)
{
    double count = number_property(reader, object, reader->names->count);
    double respawn = number_property(reader, object, reader->names->respawn);
    count = isnan(count) ? 1 : count;
    if (count < 0 || count > FRAY_MAX_ENTITIES || count != floor(count)) {
        fr_report_error(
            reader->loader, spawn->place,
            "a spawner's count must be a whole number from 0 to the limit of %d, not %.15g",
            FRAY_MAX_ENTITIES, count);
        count = 0;
    }
    if (respawn < 0) {
        fr_report_error(reader->loader, spawn->place, "`respawn` must be at least 0, not %.15g",
                        respawn);
    }
    spawn->count = (int32_t)count;
    spawn->respawn = isnan(respawn) ? FRAY_UNSET : respawn * reader->names->respawn_scale;
}

static fray_map_spawn read_spawn(fr_map_reader *reader, const fr_map_object *object,
                                 const route_index *routes)
{
    const fray_map *map = reader->map;
    const char *mob = text_property(reader, object, reader->names->mob);
    const char *patrol = text_property(reader, object, reader->names->patrol);
    fray_map_spawn spawn = {.name = object->name,
                            .mob = mob ? mob : object->name,
                            .region = object->is_whole_map
                                          ? (fray_rect){0, 0, map->width, map->height}
                                          : fr_outline_bounds(&object->outline),
                            .is_whole_map = object->is_whole_map,
                            .group = text_property(reader, object, reader->names->group),
                            .place = place_of(object)};
    read_amounts(reader, &spawn, object);
    /* Tiled writes 0 for a reference to no object. */
    if (patrol && fray_id_compare(patrol, "0") != 0) {
        add_patrol(reader, &spawn, routes, patrol);
    }
    return spawn;
}

static fray_map_warp read_warp(fr_map_reader *reader, const fr_map_object *object)
{
    fray_point *to = FR_ARENA_NEW(reader->arena, fray_point, 1);
    to->x = number_property(reader, object, reader->names->dest_x);
    to->y = number_property(reader, object, reader->names->dest_y);
    return (fray_map_warp){.name = object->name,
                           .region = fr_outline_bounds(&object->outline),
                           .destination = text_property(reader, object, reader->names->dest_map),
                           .to = isnan(to->x) || isnan(to->y) ? NULL : to,
                           .place = place_of(object),
                           .condition = text_property(reader, object, reader->names->condition),
                           .refusal = text_property(reader, object, reader->names->refusal)};
}

static bool has_door_property(const fr_map_names *names, const fr_map_object *object)
{
    return fr_object_property(object, names->open) ||
           fr_object_property(object, names->condition) ||
           fr_object_property(object, names->refusal) ||
           fr_object_property(object, names->closes_after);
}

/* Maps also use the type for pictures of gates and for walls, so those must say that they open. */
static bool is_door(const fr_map_names *names, const fr_map_object *object)
{
    bool is_bare_shape = *object->name && !object->cell && object->obstacle == FRAY_TILE_OPEN &&
                         !fr_object_attribute(object, "text");
    return fr_tiled_matches(names->door_types, object->type) &&
           (is_bare_shape || has_door_property(names, object));
}

/* As for a wall, an overlap of an eighth of a tile does not count. A thin shape has its middle's.
 */
static void snap_to_tiles(double *min, double *max)
{
    double middle = floor((*min + *max) / 2);
    *min = fmin(floor(*min + 0.125), middle);
    *max = fmax(ceil(*max - 0.125), middle + 1);
}

static fray_map_door read_door(fr_map_reader *reader, const fr_map_object *object)
{
    fray_rect region = fr_outline_bounds(&object->outline);
    snap_to_tiles(&region.x_min, &region.x_max);
    snap_to_tiles(&region.y_min, &region.y_max);
    double closes_after = number_property(reader, object, reader->names->closes_after);
    return (fray_map_door){.name = object->name,
                           .region = region,
                           .open =
                               fr_tiled_is_true(fr_object_property(object, reader->names->open)),
                           .condition = text_property(reader, object, reader->names->condition),
                           .refusal = text_property(reader, object, reader->names->refusal),
                           .closes_after = isnan(closes_after) ? 0 : closes_after,
                           .place = place_of(object)};
}

static void read_start(fr_map_reader *reader, const fr_map_object *object)
{
    fray_map *map = reader->map;
    fray_rect bounds = fr_outline_bounds(&object->outline);
    fray_point *start = FR_ARENA_NEW(reader->arena, fray_point, 1);
    *start = (fray_point){(bounds.x_min + bounds.x_max) / 2, (bounds.y_min + bounds.y_max) / 2};
    if (start->x < 0 || start->y < 0 || start->x > map->width || start->y > map->height) {
        fr_report_warning(reader->loader, place_of(object),
                          "this start lies outside the map, and is left out");
    } else if (map->start) {
        fr_report_warning(reader->loader, place_of(object),
                          "this start is left out: the map already has one");
    } else {
        map->start = start;
    }
}

void fr_markers_find(fr_map_reader *reader)
{
    route_index routes = index_routes(reader);
    FR_ARENA_LIST(fray_map_spawn) spawns = {0};
    FR_ARENA_LIST(fray_map_warp) warps = {0};
    FR_ARENA_LIST(fray_map_door) doors = {0};
    for (size_t i = 0; i < reader->objects.count; i++) {
        const fr_map_object *object = &reader->objects.items[i];
        if (object->role == FR_OBJECT_SPAWNER) {
            fray_map_spawn spawn = read_spawn(reader, object, &routes);
            *FR_ARENA_PUSH(reader->arena, &spawns) = spawn;
        } else if (object->role == FR_OBJECT_WARP) {
            fray_map_warp warp = read_warp(reader, object);
            *FR_ARENA_PUSH(reader->arena, &warps) = warp;
        } else if (object->role == FR_OBJECT_START) {
            read_start(reader, object);
        } else if (is_door(reader->names, object)) {
            fray_map_door door = read_door(reader, object);
            *FR_ARENA_PUSH(reader->arena, &doors) = door;
        }
    }
    reader->map->spawns = spawns.items;
    reader->map->spawn_count = spawns.count;
    reader->map->warps = warps.items;
    reader->map->warp_count = warps.count;
    reader->map->doors = doors.items;
    reader->map->door_count = doors.count;
}
