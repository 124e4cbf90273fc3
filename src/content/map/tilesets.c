/* Tilesets, embedded or in files of their own: which tiles block, and where their pictures are. */
#include "content/base/path.h"
#include "content/base/text.h"
#include "content/map/reader.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_PIXELS = 1 << 20
};

/* The tile's own value of a property, or else its class's. */
static bool is_true_of(const fr_map_reader *reader, const fr_node *tile, fr_name_list property)
{
    const char *type = fr_tiled_type(tile);
    const fr_node *value = fr_tiled_property(tile, property);
    if (!value && type) {
        value = fr_tiled_property(fr_dict_find(reader->classes, type), property);
    }
    return fr_tiled_is_true(value);
}

static fray_tile obstacle_of(const fr_map_reader *reader, const fr_node *tile)
{
    const fr_map_names *names = reader->names;
    if (is_true_of(reader, tile, names->low_properties)) {
        return FRAY_TILE_LOW;
    }
    fray_tile by_type = fr_tiled_obstacle(names->low_types, names->wall_types, fr_tiled_type(tile));
    bool has_shapes = fr_node_count(fr_node_get(fr_node_get(tile, "objectgroup"), "objects")) > 0;
    bool is_wall = has_shapes || is_true_of(reader, tile, names->wall_properties);
    return by_type == FRAY_TILE_OPEN && is_wall ? FRAY_TILE_WALL : by_type;
}

/* Before Tiled 1.2, JSON kept tiles in tables by id, and their properties apart. */
static void add_tiles(fr_map_reader *reader, fr_tileset *tileset, const fr_node *tiles,
                      bool are_properties)
{
    for (size_t i = 0; i < fr_node_count(tiles); i++) {
        fr_entry entry = tiles->entries.items[i];
        fr_node *tile = entry.node;
        if (are_properties) {
            tile = fr_node_create(reader->arena, FR_NODE_TABLE, entry.place);
            fr_node_append(reader->arena, tile, (fr_entry){"properties", entry.place, entry.node});
        }
        const fr_node *id = entry.key ? fr_node_create_string(reader->arena, entry.key, entry.place)
                                      : fr_node_get(tile, "id");
        double number = fr_tiled_number(reader->loader, id, "id", -1);
        if (number >= 0 && number <= FRAY_CELL_TILE_MASK) {
            *FR_ARENA_PUSH(reader->arena, &tileset->tiles) =
                (fr_tile_info){(uint32_t)number, tile, obstacle_of(reader, tile)};
        }
    }
}

static int compare_ids(const void *left, const void *right)
{
    const fr_tile_info *a = left;
    const fr_tile_info *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

/* The pre-1.2 format can list an id twice. The entry that blocks is kept. */
static void sort_tiles(fr_tileset *tileset)
{
    fr_tile_info *tiles = tileset->tiles.items;
    if (!tiles) {
        return;
    }
    qsort(tiles, tileset->tiles.count, sizeof *tiles, compare_ids);
    size_t kept = 1;
    for (size_t i = 1; i < tileset->tiles.count; i++) {
        if (tiles[i].id != tiles[kept - 1].id) {
            tiles[kept++] = tiles[i];
        } else if (tiles[i].obstacle > tiles[kept - 1].obstacle) {
            tiles[kept - 1] = tiles[i];
        }
    }
    tileset->tiles.count = kept;
}

static fray_point anchor_of(const fray_map *map, const char *alignment)
{
    if (!alignment || fray_id_compare(alignment, "unspecified") == 0) {
        return (fray_point){map->is_isometric ? 0.5 : 0, 1};
    }
    fray_point anchor = {0.5, 0.5};
    anchor.x += 0.5 * (fr_text_contains(alignment, "right") - fr_text_contains(alignment, "left"));
    anchor.y += 0.5 * (fr_text_contains(alignment, "bottom") - fr_text_contains(alignment, "top"));
    return anchor;
}

static int32_t pixels(fr_loader *loader, const fr_node *table, const char *key)
{
    return fr_tiled_integer(loader, table, key, -MAX_PIXELS, MAX_PIXELS, 0);
}

static fray_tileset drawing_of(fr_loader *loader, const fr_node *body)
{
    const char *name = fr_node_get_text(body, "name");
    const char *image = fr_tiled_text(&loader->arena, fr_node_get(body, "image"));
    fray_tileset drawing = {.name = name ? name : ""};
    drawing.image = image ? fr_path_resolve(&loader->arena, body->place.file, image) : NULL;
    drawing.image_width = pixels(loader, body, "imagewidth");
    drawing.image_height = pixels(loader, body, "imageheight");
    drawing.tile_width = pixels(loader, body, "tilewidth");
    drawing.tile_height = pixels(loader, body, "tileheight");
    drawing.columns = pixels(loader, body, "columns");
    drawing.margin = pixels(loader, body, "margin");
    drawing.spacing = pixels(loader, body, "spacing");
    drawing.offset_x = pixels(loader, fr_node_get(body, "tileoffset"), "x");
    drawing.offset_y = pixels(loader, fr_node_get(body, "tileoffset"), "y");
    return drawing;
}

static fr_tileset *read_body(fr_map_reader *reader, const fr_node *body)
{
    fr_tileset *tileset = FR_ARENA_NEW(reader->arena, fr_tileset, 1);
    tileset->drawing = drawing_of(reader->loader, body);
    tileset->anchor = anchor_of(reader->map, fr_node_get_text(body, "objectalignment"));
    add_tiles(reader, tileset, fr_node_get(body, "tiles"), false);
    add_tiles(reader, tileset, fr_node_get(body, "tileproperties"), true);
    sort_tiles(tileset);
    tileset->art_index = fr_art_add_tileset(reader, tileset, body);
    return tileset;
}

/* Each file is read once, however many templates use it. */
static const fr_tileset *read_file(fr_map_reader *reader, const char *source, fray_place wanted_at)
{
    const char *path = fr_path_resolve(reader->arena, wanted_at.file, source);
    fr_tileset *tileset = fr_dict_find(&reader->tileset_files, path);
    if (!tileset) {
        tileset = read_body(reader, fr_tiled_read(reader->loader, path, "tileset", wanted_at));
        tileset->path = path;
        fr_dict_put(reader->arena, &reader->tileset_files, path, tileset);
    }
    return tileset;
}

fr_tileset fr_tileset_read(fr_map_reader *reader, const fr_node *reference)
{
    const char *source = fr_node_get_text(reference, "source");
    /* Tiled's own automapping tiles are inside the editor, at a path that begins with ':'. */
    fr_tileset tileset = source && *source != ':' ? *read_file(reader, source, reference->place)
                                                  : *read_body(reader, reference);
    tileset.drawing.first_id = (uint32_t)fr_tiled_integer(reader->loader, reference, "firstgid", 1,
                                                          FRAY_CELL_TILE_MASK, 1);
    return tileset;
}

static int compare_first_ids(const void *left, const void *right)
{
    const fray_tileset *a = &((const fr_tileset *)left)->drawing;
    const fray_tileset *b = &((const fr_tileset *)right)->drawing;
    return (a->first_id > b->first_id) - (a->first_id < b->first_id);
}

/* Puts the art of the map's tilesets in the same order as they are, each with its first id. */
static void order_art(fr_map_reader *reader, size_t count)
{
    const fray_art_tileset *as_read = reader->art_tilesets.items;
    memset(&reader->art_tilesets, 0, sizeof reader->art_tilesets);
    for (size_t i = 0; i < count; i++) {
        fr_tileset *tileset = &reader->tilesets[i];
        fray_art_tileset *art = FR_ARENA_PUSH(reader->arena, &reader->art_tilesets);
        *art = as_read[tileset->art_index];
        art->grid.first_id = tileset->drawing.first_id;
        tileset->art_index = i;
        if (tileset->path) {
            fr_dict_put(reader->arena, &reader->tileset_files, tileset->path, tileset);
        }
    }
}

void fr_tilesets_read(fr_map_reader *reader, const fr_node *list)
{
    size_t count = fr_node_count(list);
    reader->tilesets = FR_ARENA_NEW(reader->arena, fr_tileset, count);
    for (size_t i = 0; i < count; i++) {
        reader->tilesets[i] = fr_tileset_read(reader, fr_node_at(list, i));
    }
    qsort(reader->tilesets, count, sizeof(fr_tileset), compare_first_ids);
    fray_tileset *drawings = FR_ARENA_NEW(reader->arena, fray_tileset, count);
    for (size_t i = 0; i < count; i++) {
        drawings[i] = reader->tilesets[i].drawing;
    }
    order_art(reader, count);
    reader->map->tilesets = drawings;
    reader->map->tileset_count = count;
}

const fr_tileset *fr_tilesets_find(const fr_map_reader *reader, uint32_t cell)
{
    size_t low = 0;
    size_t high = reader->map->tileset_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (reader->tilesets[middle].drawing.first_id <= (cell & FRAY_CELL_TILE_MASK)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &reader->tilesets[low - 1] : NULL;
}

const fr_tile_info *fr_tileset_tile(const fr_tileset *tileset, uint32_t cell)
{
    if (!tileset || !tileset->tiles.items) {
        return NULL;
    }
    fr_tile_info wanted = {.id = (cell & FRAY_CELL_TILE_MASK) - tileset->drawing.first_id};
    return bsearch(&wanted, tileset->tiles.items, tileset->tiles.count, sizeof wanted, compare_ids);
}
