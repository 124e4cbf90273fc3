/* Moves what was found in a map into its zone's table. */
#include "content/world/map_objects.h"

#include "content/base/path.h"
#include "fray/world_defs.h"

#include <math.h>

/* Makes nodes that all have the place of one object in the map. */
typedef struct node_factory {
    fr_arena *arena;
    fray_place place;
} node_factory;

static void put(node_factory factory, fr_node *container, const char *key, fr_node *node)
{
    fr_node_append(factory.arena, container, (fr_entry){key, factory.place, node});
}

static fr_node *number(node_factory factory, double value)
{
    fr_node *node = fr_node_create(factory.arena, FR_NODE_NUMBER, factory.place);
    node->number = value;
    return node;
}

/* Nothing for null. */
static void put_text(node_factory factory, fr_node *table, const char *key, const char *text)
{
    if (text) {
        put(factory, table, key, fr_node_create_string(factory.arena, text, factory.place));
    }
}

static fr_node *point(node_factory factory, fray_point at)
{
    fr_node *node = fr_node_create(factory.arena, FR_NODE_ARRAY, factory.place);
    put(factory, node, NULL, number(factory, at.x));
    put(factory, node, NULL, number(factory, at.y));
    return node;
}

static fr_node *rectangle(node_factory factory, const fray_map *map, fray_rect region)
{
    fr_node *node = point(factory, (fray_point){fmax(region.x_min, 0), fmax(region.y_min, 0)});
    put(factory, node, NULL, number(factory, fmin(region.x_max, map->width)));
    put(factory, node, NULL, number(factory, fmin(region.y_max, map->height)));
    return node;
}

/* Gives the zone a private copy of a list to append to. Null if the key is not a list. */
static fr_node *own_list(fr_arena *arena, const fr_definition *zone, const char *key)
{
    const fr_node *written = fr_node_get(zone->table, key);
    if (written && written->type != FR_NODE_ARRAY) {
        return NULL;
    }
    fr_node *list =
        written ? fr_node_copy(arena, written) : fr_node_create(arena, FR_NODE_ARRAY, zone->place);
    fr_node_set(arena, zone->table, (fr_entry){key, list->place, list});
    return list;
}

static bool check_inside(fr_loader *loader, const fray_map *map, fray_rect region, fray_place place,
                         const char *what)
{
    bool is_inside = region.x_max >= 0 && region.y_max >= 0 && region.x_min <= map->width &&
                     region.y_min <= map->height;
    if (!is_inside) {
        fr_report_warning(loader, place, "this %s lies outside the map, and is left out", what);
    }
    return is_inside;
}

static fr_node *spawner_table(node_factory factory, const fray_map *map,
                              const fray_map_spawn *spawn)
{
    fr_node *table = fr_node_create(factory.arena, FR_NODE_TABLE, factory.place);
    put_text(factory, table, "mob", spawn->mob);
    put(factory, table, "count", number(factory, spawn->count));
    if (!spawn->is_whole_map) {
        put(factory, table, "region", rectangle(factory, map, spawn->region));
    }
    if (spawn->respawn != FRAY_UNSET) {
        put(factory, table, "respawn", number(factory, spawn->respawn));
    }
    put_text(factory, table, "group", spawn->group);
    fr_node *patrol = fr_node_create(factory.arena, FR_NODE_ARRAY, factory.place);
    for (size_t i = 0; i < spawn->patrol_count; i++) {
        put(factory, patrol, NULL, point(factory, spawn->patrol[i]));
    }
    put(factory, table, "patrol", patrol);
    return table;
}

static void add_spawner(fr_registry *registry, const fray_map *map, const fray_map_spawn *spawn,
                        fr_node *list)
{
    fr_loader *loader = registry->loader;
    node_factory factory = {&loader->arena, spawn->place};
    if (!*spawn->mob) {
        fr_report_warning(loader, factory.place,
                          "this spawner is left out: give it a mob's name, or a property `mob`");
    } else if (!fr_registry_find(registry, FRAY_KIND_MOB, spawn->mob)) {
        fr_report_warning(loader, factory.place, "this spawner is left out: there is no mob `%s`",
                          spawn->mob)
            ->suggestion =
            fr_suggest_name(loader, &registry->by_kind[FRAY_KIND_MOB].by_id, spawn->mob);
    } else if (check_inside(loader, map, spawn->region, factory.place, "spawner")) {
        put(factory, list, NULL, spawner_table(factory, map, spawn));
    }
}

/* By its id, or else by the name of its map's file. */
static const fr_definition *find_destination(fr_registry *registry, const char *name)
{
    fr_arena *arena = &registry->loader->arena;
    const fr_definition *zone = fr_registry_find(registry, FRAY_KIND_ZONE, name);
    const char *stem = fr_path_stem(arena, name);
    for (const fr_definition *at = registry->by_kind[FRAY_KIND_ZONE].first; at && !zone;
         at = at->next) {
        if (at->map && fray_id_compare(fr_path_stem(arena, at->map->path), stem) == 0) {
            zone = at;
        }
    }
    return zone;
}

/* The middle of the tile that it names, or else the start of the map that it leads to. */
static bool find_arrival(fr_loader *loader, const fray_map_warp *warp, const fr_definition *zone,
                         fray_point *arrival)
{
    const fray_map *map = zone->map;
    const fray_zone_def *def = zone->def;
    if (warp->to) {
        *arrival = (fray_point){floor(warp->to->x) + 0.5 - (map ? map->origin_x : 0),
                                floor(warp->to->y) + 0.5 - (map ? map->origin_y : 0)};
    } else if (map && map->start && warp->destination) {
        *arrival = *map->start;
    } else {
        fr_report_warning(loader, warp->place,
                          "this warp is left out: it needs the properties `dest_x` and `dest_y`");
        return false;
    }
    if (arrival->x < 0 || arrival->y < 0 || arrival->x > def->width || arrival->y > def->height) {
        fr_report_warning(loader, warp->place,
                          "this warp is left out: it leads outside `%s`, which is %d by %d",
                          zone->id, def->width, def->height);
        return false;
    }
    return true;
}

/* Nobody could walk into a point or a line, so such a warp covers the tiles that it touches. */
static fray_rect with_area(fray_rect region)
{
    if (region.x_min == region.x_max) {
        region.x_min = floor(region.x_min);
        region.x_max = region.x_min + 1;
    }
    if (region.y_min == region.y_max) {
        region.y_min = floor(region.y_min);
        region.y_max = region.y_min + 1;
    }
    return region;
}

static void add_warp(fr_registry *registry, const fr_definition *zone, const fray_map_warp *warp,
                     fr_node *list)
{
    fr_loader *loader = registry->loader;
    node_factory factory = {&loader->arena, warp->place};
    const fr_definition *to =
        warp->destination ? find_destination(registry, warp->destination) : zone;
    fray_point arrival;
    if (!to) {
        fr_report_warning(loader, factory.place, "this warp is left out: there is no zone `%s`",
                          warp->destination)
            ->suggestion =
            fr_suggest_name(loader, &registry->by_kind[FRAY_KIND_ZONE].by_id, warp->destination);
    } else if (find_arrival(loader, warp, to, &arrival) &&
               check_inside(loader, zone->map, warp->region, factory.place, "warp")) {
        fr_node *location = point(factory, arrival);
        put(factory, location, NULL, fr_node_create_string(factory.arena, to->id, factory.place));
        fr_node *table = fr_node_create(factory.arena, FR_NODE_TABLE, factory.place);
        put(factory, table, "region", rectangle(factory, zone->map, with_area(warp->region)));
        put(factory, table, "to", location);
        put_text(factory, table, "condition", warp->condition);
        put_text(factory, table, "refusal", warp->refusal);
        if (warp->condition) {
            fr_node_get(table, "condition")->optional_as = "this warp's condition";
        }
        put(factory, list, NULL, table);
    }
}

static void add_door(fr_loader *loader, const fray_map *map, const fray_map_door *door,
                     fr_node *list)
{
    node_factory factory = {&loader->arena, door->place};
    fray_rect region = door->region;
    /* Through the middles of its tiles, so that touching the map's edge is not being inside. */
    fray_rect middles = {region.x_min + 0.5, region.y_min + 0.5, region.x_max - 0.5,
                         region.y_max - 0.5};
    if (!*door->name) {
        fr_report_warning(loader, factory.place,
                          "this door is left out: give it a name, for its id");
    } else if (check_inside(loader, map, middles, factory.place, "door")) {
        fr_node *table = fr_node_create(factory.arena, FR_NODE_TABLE, factory.place);
        table->optional_as = "this door";
        fr_node *open = fr_node_create(factory.arena, FR_NODE_BOOLEAN, factory.place);
        open->number = door->open;
        put_text(factory, table, "id", door->name);
        put(factory, table, "region", rectangle(factory, map, region));
        put(factory, table, "open", open);
        put_text(factory, table, "condition", door->condition);
        put_text(factory, table, "refusal", door->refusal);
        put(factory, table, "closes_after", number(factory, door->closes_after));
        put(factory, list, NULL, table);
    }
}

void fr_map_objects_add(fr_registry *registry, fr_definition *zone)
{
    fr_arena *arena = &registry->loader->arena;
    const fray_map *map = zone->map;
    if (map->start && !fr_node_get(zone->table, "start")) {
        node_factory factory = {arena, {.file = map->path}};
        put(factory, zone->table, "start", point(factory, *map->start));
    }
    fr_node *spawners = own_list(arena, zone, "spawners");
    for (size_t i = 0; spawners && i < map->spawn_count; i++) {
        add_spawner(registry, map, &map->spawns[i], spawners);
    }
    fr_node *warps = own_list(arena, zone, "warps");
    for (size_t i = 0; warps && i < map->warp_count; i++) {
        add_warp(registry, zone, &map->warps[i], warps);
    }
    fr_node *doors = own_list(arena, zone, "doors");
    for (size_t i = 0; doors && i < map->door_count; i++) {
        add_door(registry->loader, map, &map->doors[i], doors);
    }
}

bool fr_map_objects_drop_rejected(fr_node *node)
{
    bool has_dropped = false;
    size_t count = fr_node_count(node);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        fr_entry entry = node->entries.items[i];
        if (entry.node->optional_as && entry.node->has_error) {
            has_dropped = true;
        } else {
            has_dropped |= fr_map_objects_drop_rejected(entry.node);
            node->entries.items[kept++] = entry;
        }
    }
    if (kept < count) {
        node->entries.count = kept;
    }
    return has_dropped;
}
