/* Walks a map's layers and groups, and brings the tile layers to one size. */
#include "content/map/reader.h"
#include "fray/world_defs.h"

#include <math.h>
#include <string.h>

enum {
    MAX_COORDINATE = 1 << 24 /* tiles from the origin of an infinite map */
};

static void add_chunk(fr_map_reader *reader, fr_tile_layer *layer, const fr_node *node,
                      const fr_node *holder, fray_point shift)
{
    fr_loader *loader = reader->loader;
    const fray_map *map = reader->map;
    size_t errors_before = loader->diagnostics.error_count;
    fr_chunk chunk = {0};
    chunk.x = fr_tiled_integer(loader, holder, "x", -MAX_COORDINATE, MAX_COORDINATE, 0) +
              (int32_t)shift.x;
    chunk.y = fr_tiled_integer(loader, holder, "y", -MAX_COORDINATE, MAX_COORDINATE, 0) +
              (int32_t)shift.y;
    chunk.width = fr_tiled_integer(loader, holder, "width", 1, FRAY_MAX_ZONE_SIDE, map->width);
    chunk.height = fr_tiled_integer(loader, holder, "height", 1, FRAY_MAX_ZONE_SIDE, map->height);
    if (loader->diagnostics.error_count == errors_before) {
        chunk.cells =
            fr_cells_decode(reader, node, holder, (size_t)chunk.width * (size_t)chunk.height);
    }
    if (chunk.cells) {
        *FR_ARENA_PUSH(reader->arena, &layer->chunks) = chunk;
    }
}

/* An infinite map's empty layer has no chunks, and nothing else either. */
static bool is_unchunked(const fr_map_reader *reader, const fr_node *node)
{
    const fr_node *data = fr_node_get(node, "data");
    bool is_blank = !data || (data->text && !data->text[strspn(data->text, " \t\r\n")]) ||
                    (data->type == FR_NODE_CELLS && data->cells.count == 0);
    return !fr_node_get(node, "chunks") && !(reader->is_infinite && is_blank);
}

static double whole_tiles(double offset)
{
    return fmin(fmax(nearbyint(offset), -MAX_COORDINATE), MAX_COORDINATE);
}

static void read_tile_layer(fr_map_reader *reader, const fr_node *node,
                            const fr_layer_context *context)
{
    const char *name = fr_node_get_text(node, "name");
    fr_tile_layer *layer = FR_ARENA_PUSH(reader->arena, &reader->layers);
    layer->obstacle = context->obstacle;
    layer->drawing = (fray_map_layer){.name = name ? name : "",
                                      .is_visible = context->is_visible,
                                      .is_obstacle = context->obstacle != FRAY_TILE_OPEN,
                                      .opacity = context->opacity};
    /* In an isometric map, a layer is moved to make it look higher, not to put it elsewhere. */
    fray_point shift = {0};
    if (!reader->map->is_isometric) {
        shift = (fray_point){whole_tiles(context->offset.x), whole_tiles(context->offset.y)};
    }
    if (is_unchunked(reader, node)) {
        add_chunk(reader, layer, node, node, shift);
    }
    const fr_node *chunks = fr_node_get(node, "chunks");
    for (size_t i = 0; i < fr_node_count(chunks); i++) {
        add_chunk(reader, layer, node, fr_node_at(chunks, i), shift);
    }
    fr_art_add_tile_layer(reader, node, context, shift);
}

static fr_layer_context inherit_context(fr_map_reader *reader, const fr_node *node,
                                        fr_layer_context context)
{
    fr_loader *loader = reader->loader;
    const fray_map *map = reader->map;
    double x =
        fr_tiled_number(loader, fr_node_get(node, "offsetx"), "offsetx", 0) / map->tile_width;
    double y =
        fr_tiled_number(loader, fr_node_get(node, "offsety"), "offsety", 0) / map->tile_height;
    context.offset.x += map->is_isometric ? y + x : x;
    context.offset.y += map->is_isometric ? y - x : y;
    double opacity = fr_tiled_number(loader, fr_node_get(node, "opacity"), "opacity", 1);
    context.opacity *= fmin(fmax(opacity, 0), 1);
    context.is_visible &=
        !fr_node_get(node, "visible") || fr_tiled_is_true(fr_node_get(node, "visible"));
    fray_tile named = fr_tiled_obstacle(reader->names->low_layers, reader->names->wall_layers,
                                        fr_node_get_text(node, "name"));
    context.obstacle = named != FRAY_TILE_OPEN ? named : context.obstacle;
    fr_art_inherit(reader, node, &context);
    context.depth++;
    return context;
}

void fr_layers_read(fr_map_reader *reader, const fr_node *list, fr_layer_context around)
{
    for (size_t i = 0; i < fr_node_count(list); i++) {
        const fr_node *node = fr_node_at(list, i);
        const char *type = fr_node_get_text(node, "type");
        fr_layer_context context = inherit_context(reader, node, around);
        if (context.depth > FRAY_MAX_CONTENT_NESTING) {
            fr_report_error(reader->loader, node->place,
                            "layers are nested deeper than the limit of %d",
                            FRAY_MAX_CONTENT_NESTING);
        } else if (fray_id_compare(type, "tilelayer") == 0) {
            read_tile_layer(reader, node, &context);
        } else if (fray_id_compare(type, "objectgroup") == 0) {
            fr_objects_read(reader, fr_node_get(node, "objects"), &context);
            fr_art_add_object_layer(reader, node, &context);
        } else if (fray_id_compare(type, "group") == 0) {
            fr_layers_read(reader, fr_node_get(node, "layers"), context);
        } else if (fray_id_compare(type, "imagelayer") == 0) {
            fr_art_add_image_layer(reader, node, &context);
        } else {
            fr_report_error(reader->loader, node->place,
                            "this layer has no `type` that Tiled writes");
        }
    }
}

static void grow_bounds(fray_rect *bounds, fray_rect more)
{
    bounds->x_min = fmin(bounds->x_min, floor(more.x_min));
    bounds->y_min = fmin(bounds->y_min, floor(more.y_min));
    bounds->x_max = fmax(bounds->x_max, fmax(ceil(more.x_max), floor(more.x_min) + 1));
    bounds->y_max = fmax(bounds->y_max, fmax(ceil(more.y_max), floor(more.y_min) + 1));
}

static void grow_bounds_by_chunk(fray_rect *bounds, const fr_chunk *chunk)
{
    const uint32_t *cell = chunk->cells;
    for (int32_t y = chunk->y; y < chunk->y + chunk->height; y++) {
        for (int32_t x = chunk->x; x < chunk->x + chunk->width; x++) {
            if (*cell++ & FRAY_CELL_TILE_MASK) {
                grow_bounds(bounds, (fray_rect){x, y, x + 1, y + 1});
            }
        }
    }
}

/* The bounding box of all non-empty cells, obstacles, spawners, warps and the start. */
static fray_rect find_bounds(const fr_map_reader *reader)
{
    fray_rect bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t layer = 0; layer < reader->layers.count; layer++) {
        for (size_t i = 0; i < reader->layers.items[layer].chunks.count; i++) {
            grow_bounds_by_chunk(&bounds, &reader->layers.items[layer].chunks.items[i]);
        }
    }
    for (size_t i = 0; i < reader->objects.count; i++) {
        const fr_map_object *object = &reader->objects.items[i];
        if (!object->is_whole_map &&
            (object->role != FR_OBJECT_SCENERY || object->obstacle != FRAY_TILE_OPEN)) {
            grow_bounds(&bounds, fr_outline_bounds(&object->outline));
        }
    }
    return isinf(bounds.x_min) ? (fray_rect){0, 0, reader->map->width, reader->map->height}
                               : bounds;
}

bool fr_layers_measure(fr_map_reader *reader, fray_place place)
{
    fray_map *map = reader->map;
    fray_rect bounds = find_bounds(reader);
    double width = bounds.x_max - bounds.x_min;
    double height = bounds.y_max - bounds.y_min;
    if (width > FRAY_MAX_ZONE_SIDE || height > FRAY_MAX_ZONE_SIDE) {
        fr_report_error(reader->loader, place,
                        "this map spans %.0f by %.0f tiles, and the limit is %d by %d", width,
                        height, FRAY_MAX_ZONE_SIDE, FRAY_MAX_ZONE_SIDE);
        return false;
    }
    if (fabs(bounds.x_min) > MAX_COORDINATE || fabs(bounds.y_min) > MAX_COORDINATE) {
        fr_report_error(reader->loader, place,
                        "this map lies further from 0, 0 than the limit of %d tiles",
                        MAX_COORDINATE);
        return false;
    }
    map->width = (int32_t)width;
    map->height = (int32_t)height;
    map->origin_x = (int32_t)bounds.x_min;
    map->origin_y = (int32_t)bounds.y_min;
    for (size_t object = 0; object < reader->objects.count; object++) {
        fr_outline *outline = &reader->objects.items[object].outline;
        for (size_t i = 0; i < outline->points.count; i++) {
            outline->points.items[i].x -= bounds.x_min;
            outline->points.items[i].y -= bounds.y_min;
        }
    }
    return true;
}

/* Returns whether any tile fell outside the map. */
static bool paste(const fray_map *map, uint32_t *cells, const fr_chunk *chunk)
{
    const uint32_t *cell = chunk->cells;
    bool is_cropped = false;
    int32_t left = chunk->x - map->origin_x;
    int32_t top = chunk->y - map->origin_y;
    for (int32_t y = top; y < top + chunk->height; y++) {
        for (int32_t x = left; x < left + chunk->width; x++, cell++) {
            if (*cell && x >= 0 && y >= 0 && x < map->width && y < map->height) {
                cells[y * map->width + x] = *cell;
            } else {
                is_cropped |= *cell != 0;
            }
        }
    }
    return is_cropped;
}

static const uint32_t *flatten(fr_map_reader *reader, fr_tile_layer *layer)
{
    const fray_map *map = reader->map;
    const fr_chunk *first = layer->chunks.items;
    if (layer->chunks.count == 1 && first->x == map->origin_x && first->y == map->origin_y &&
        first->width == map->width && first->height == map->height) {
        return first->cells;
    }
    uint32_t *cells =
        FR_ARENA_NEW(reader->arena, uint32_t, (size_t)map->width * (size_t)map->height);
    for (size_t i = 0; i < layer->chunks.count; i++) {
        layer->is_cropped |= paste(map, cells, &layer->chunks.items[i]);
    }
    return cells;
}

bool fr_layers_flatten(fr_map_reader *reader, fray_place place)
{
    fray_map *map = reader->map;
    reader->cell_count = 0;
    if (!fr_cells_reserve(reader, reader->layers.count * (size_t)map->width * (size_t)map->height,
                          place)) {
        return false;
    }
    fray_map_layer *layers = FR_ARENA_NEW(reader->arena, fray_map_layer, reader->layers.count);
    for (size_t i = 0; i < reader->layers.count; i++) {
        layers[i] = reader->layers.items[i].drawing;
        layers[i].cells = flatten(reader, &reader->layers.items[i]);
    }
    map->layers = layers;
    map->layer_count = reader->layers.count;
    return true;
}
