/* Gives each zone its tiles, from `size`, `rows` or `map`. */
#include "content/world/terrain.h"

#include "content/base/path.h"
#include "content/base/text.h"
#include "content/map/map.h"
#include "content/schema/zone_keys.h"
#include "content/world/map_objects.h"
#include "fray/world_defs.h"

#include <string.h>

typedef struct row {
    const char *text;
    size_t length;
} row;

typedef FR_ARENA_LIST(row) row_list;

/* Blank lines do not count, nor does the space at either end of a line. */
static row_list split_rows(fr_arena *arena, const char *text)
{
    row_list rows = {0};
    while (*(text += strspn(text, " \t\r\n"))) {
        row next = {text, strcspn(text, "\r\n")};
        text += next.length;
        while (strchr(" \t", next.text[next.length - 1])) {
            next.length--;
        }
        *FR_ARENA_PUSH(arena, &rows) = next;
    }
    return rows;
}

static bool check_row(fr_loader *loader, const fr_node *rows, row line, size_t width)
{
    size_t offset = (size_t)(line.text - rows->text);
    size_t valid = strspn(line.text, ".#~");
    if (valid < line.length) {
        const char *stray = line.text + valid;
        fr_report_error(loader, fr_node_place_within(rows, offset + valid),
                        "`%.*s` is no tile: use . for open, # for a wall or ~ for a low obstacle",
                        (int)fr_text_character_size(stray, line.length - valid), stray);
    } else if (line.length != width) {
        fr_report_error(loader, fr_node_place_within(rows, offset),
                        "this row has %zu tiles, and the first has %zu", line.length, width);
    }
    return valid == width && line.length == width;
}

static bool load_rows(fr_loader *loader, fr_node *node, fray_zone_def *def)
{
    row_list rows = split_rows(&loader->arena, node->text);
    if (rows.count == 0) {
        fr_read_reject(loader, node, "`rows` is empty");
        return false;
    }
    size_t width = fr_text_character_count(rows.items[0].text, rows.items[0].length);
    if (width > FRAY_MAX_ZONE_SIDE || rows.count > FRAY_MAX_ZONE_SIDE) {
        fr_read_reject(loader, node, "`rows` is %zu by %zu tiles, and the limit is %d by %d", width,
                       rows.count, FRAY_MAX_ZONE_SIDE, FRAY_MAX_ZONE_SIDE);
        return false;
    }
    bool is_valid = true;
    for (size_t y = 0; y < rows.count; y++) {
        is_valid &= check_row(loader, node, rows.items[y], width);
    }
    uint8_t *tiles = fr_arena_allocate(&loader->arena, is_valid ? rows.count : 0, width);
    for (size_t i = 0; is_valid && i < rows.count * width; i++) {
        char tile = rows.items[i / width].text[i % width];
        tiles[i] = tile == '#' ? FRAY_TILE_WALL : tile == '~' ? FRAY_TILE_LOW : FRAY_TILE_OPEN;
    }
    def->tiles = tiles;
    def->width = (int32_t)width;
    def->height = (int32_t)rows.count;
    return is_valid;
}

static bool load_map(fr_loader *loader, fr_definition *zone, const fr_terrain_keys *keys)
{
    fray_place place = fr_node_get(zone->table, "map")->place;
    /* An override is in no file, so its path starts from the zone's. */
    const char *from = place.line ? place.file : zone->place.file;
    zone->art = fr_map_load(loader, fr_path_resolve(&loader->arena, from, keys->map), keys, place);
    zone->map = zone->art ? zone->art->map : NULL;
    if (zone->map) {
        fray_zone_def *def = zone->def;
        def->width = zone->map->width;
        def->height = zone->map->height;
        def->tiles = zone->map->tiles;
    }
    return zone->map != NULL;
}

/* Returns the one key that gives the terrain, or null. */
static const fr_entry *find_source(fr_loader *loader, const fr_definition *zone,
                                   const fr_node *keys)
{
    const fr_entry *source = NULL;
    for (size_t i = 0; i < keys->entries.count; i++) {
        const fr_entry *entry = &keys->entries.items[i];
        if (strcmp(entry->key, "map_names") == 0 || strcmp(entry->key, "generate_terrain") == 0) {
            if (!fr_node_get(keys, "map")) {
                fr_report_error(loader, entry->place, "a zone without a `map` takes no `%s`",
                                entry->key);
            }
        } else if (source) {
            fr_report_error(loader, entry->place, "a zone has `%s` or `%s`, not both", source->key,
                            entry->key);
        } else {
            source = entry;
        }
    }
    if (!source && !zone->is_broken) {
        fr_report_error(loader, zone->place, "this zone needs a `map`, a `size` or `rows`");
    }
    return source;
}

static bool is_host_zone(const fr_definition *zone)
{
    const fr_node *movement = fr_node_get(zone->table, "movement");
    return movement && movement->type == FR_NODE_STRING &&
           fray_id_compare(movement->text, "host") == 0;
}

static bool load_terrain(fr_loader *loader, fr_definition *zone)
{
    fr_node *table = fr_read_select(&loader->arena, zone->table, &fr_terrain_schema.base);
    if (is_host_zone(zone)) {
        for (size_t i = 0; i < table->entries.count; i++) {
            fr_report_error(loader, table->entries.items[i].place,
                            "a host zone takes no `%s`: the game has the level",
                            table->entries.items[i].key);
        }
        return true;
    }
    const fr_terrain_keys *keys = fr_read_struct(loader, table, &fr_terrain_schema.base);
    const fr_entry *source = find_source(loader, zone, table);
    if (!source || source->node->has_error) {
        return false;
    }
    if (strcmp(source->key, "size") != 0) {
        return strcmp(source->key, "map") == 0 ? load_map(loader, zone, keys)
                                               : load_rows(loader, source->node, zone->def);
    }
    fray_zone_def *def = zone->def;
    def->width = keys->size->width;
    def->height = keys->size->height;
    return true;
}

void fr_terrain_load_all(fr_registry *registry)
{
    fr_definition *first = registry->by_kind[FRAY_KIND_ZONE].first;
    for (fr_definition *zone = first; zone; zone = zone->next) {
        if (!load_terrain(registry->loader, zone)) {
            /* As large as can be, so that no place in it is also called outside. */
            fray_zone_def *def = zone->def;
            def->width = def->height = FRAY_MAX_ZONE_SIDE;
            def->tiles = NULL;
        }
    }
    for (fr_definition *zone = first; zone; zone = zone->next) {
        if (zone->map && !registry->is_map_only) {
            fr_map_objects_add(registry, zone);
        }
    }
}
