/* Decides which of a map's layers are drawn, and collects what each one shows. */
#include "content/base/text.h"
#include "content/map/reader.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* A layer of collision markers has few different tiles: say, one for walls and one for water.
     */
    MAX_MARKER_TILES = 2
};

static uint32_t multiply_colors(uint32_t a, uint32_t b)
{
    uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        product |= ((a >> shift & 0xFF) * (b >> shift & 0xFF) + 127) / 255 << shift;
    }
    return product;
}

static bool is_drawn(const fr_layer_context *context)
{
    return context->is_visible && !context->is_hidden;
}

void fr_art_inherit(fr_map_reader *reader, const fr_node *node, fr_layer_context *context)
{
    const char *name = fr_node_get_text(node, "name");
    context->pixel_offset.x += fr_tiled_number_or(node, "offsetx", 0);
    context->pixel_offset.y += fr_tiled_number_or(node, "offsety", 0);
    context->tint =
        multiply_colors(context->tint, fr_tiled_color_or(node, "tintcolor", UINT32_MAX));
    context->is_overhead |= fr_tiled_matches(reader->names->overhead_layers, name);
    context->is_hidden |= fr_tiled_matches(reader->names->hidden_layers, name);
    context->is_always_shown |= fr_tiled_matches(reader->names->shown_layers, name);
    if (!is_drawn(context)) {
        return;
    }
    if (fr_tiled_number_or(node, "parallaxx", 1) != 1 ||
        fr_tiled_number_or(node, "parallaxy", 1) != 1) {
        fr_art_warn(reader, node->place, "parallax: this layer will scroll with the map");
    }
    const char *mode = fr_node_get_text(node, "mode");
    if (mode && fray_id_compare(mode, "normal") != 0) {
        fr_art_warn(reader, node->place, "blend modes: this layer will be drawn plainly");
    }
}

static fr_art_layer *add_layer(fr_map_reader *reader, const fr_node *node,
                               const fr_layer_context *context, fray_layer_type type)
{
    const char *name = fr_node_get_text(node, "name");
    fr_art_layer *layer = FR_ARENA_PUSH(reader->arena, &reader->art_layers);
    layer->node = node;
    layer->is_always_shown = context->is_always_shown;
    layer->drawing = (fray_art_layer){.type = type,
                                      .name = name ? name : "",
                                      .opacity = context->opacity,
                                      .tint = context->tint,
                                      .offset = context->pixel_offset,
                                      .is_overhead = context->is_overhead};
    return layer;
}

void fr_art_add_tile_layer(fr_map_reader *reader, const fr_node *node,
                           const fr_layer_context *context, fray_point shift)
{
    if (is_drawn(context)) {
        fr_art_layer *layer = add_layer(reader, node, context, FRAY_LAYER_TILES);
        layer->tile_layer = reader->layers.count - 1;
        layer->drawing.offset.x -= shift.x * reader->map->tile_width;
        layer->drawing.offset.y -= shift.y * reader->map->tile_height;
    }
}

void fr_art_add_image_layer(fr_map_reader *reader, const fr_node *node,
                            const fr_layer_context *context)
{
    if (!is_drawn(context)) {
        return;
    }
    fray_art_layer *layer = &add_layer(reader, node, context, FRAY_LAYER_IMAGE)->drawing;
    layer->source = fr_art_image(reader, node);
    layer->repeats_x = fr_tiled_is_true(fr_node_get(node, "repeatx"));
    layer->repeats_y = fr_tiled_is_true(fr_node_get(node, "repeaty"));
    /* Before Tiled 0.15, an image layer had a position and no offset. */
    layer->offset.x += fr_tiled_number_or(node, "x", 0);
    layer->offset.y += fr_tiled_number_or(node, "y", 0);
    if (reader->map->is_isometric) {
        /* Tiled measures from the map's left corner, and art is measured from its top corner. */
        layer->offset.x -= reader->map->height * (reader->map->tile_width / 2.0);
    }
}

static double object_number(const fr_map_object *object, const char *key, double fallback)
{
    double inherited = fr_tiled_number_or(object->sources[FR_SOURCE_TEMPLATE], key, fallback);
    return fr_tiled_number_or(object->sources[FR_SOURCE_OWN], key, inherited);
}

/* The tile of a spawner or a start only shows the designer who will appear there. */
static bool is_shown(const fr_map_object *object)
{
    const fr_node *visible = fr_object_attribute(object, "visible");
    return (!visible || fr_tiled_is_true(visible)) && object->role != FR_OBJECT_SPAWNER &&
           object->role != FR_OBJECT_START;
}

static fray_art_object describe_object(const fray_map *map, const fr_map_object *object)
{
    fray_point position = {object_number(object, "x", 0), object_number(object, "y", 0)};
    uint32_t id = (object->cell - object->tileset->drawing.first_id) & FRAY_CELL_TILE_MASK;
    return (fray_art_object){.tileset = object->tileset->art_index,
                             .tile = id | (object->cell & ~FRAY_CELL_TILE_MASK),
                             .position = fr_map_to_screen(map, position),
                             .width = object_number(object, "width", 0),
                             .height = object_number(object, "height", 0),
                             .rotation = object_number(object, "rotation", 0),
                             .opacity = fmin(fmax(object_number(object, "opacity", 1), 0), 1)};
}

typedef struct sort_key {
    double y;
    const fr_map_object *object;
} sort_key;

/* The file's order breaks ties. */
static int compare_keys(const void *left, const void *right)
{
    const sort_key *a = left;
    const sort_key *b = right;
    int by_y = (a->y > b->y) - (a->y < b->y);
    return by_y ? by_y : (a->object > b->object) - (a->object < b->object);
}

void fr_art_add_object_layer(fr_map_reader *reader, const fr_node *node,
                             const fr_layer_context *context)
{
    bool is_top_down = fray_id_compare(fr_node_get_text(node, "draworder"), "index") != 0;
    size_t first = reader->objects.count - fr_node_count(fr_node_get(node, "objects"));
    FR_ARENA_LIST(sort_key) keys = {0};
    for (size_t i = first; i < reader->objects.count && is_drawn(context); i++) {
        const fr_map_object *object = &reader->objects.items[i];
        if (is_shown(object) && object->tileset) {
            double y = is_top_down ? object_number(object, "y", 0) : 0;
            *FR_ARENA_PUSH(reader->arena, &keys) = (sort_key){y, object};
        } else if (is_shown(object) && fr_object_attribute(object, "text")) {
            fr_art_warn(reader, object->sources[FR_SOURCE_OWN]->place, "text objects");
        }
    }
    if (!keys.items) {
        return;
    }
    qsort(keys.items, keys.count, sizeof(sort_key), compare_keys);
    fray_art_object *objects = FR_ARENA_NEW(reader->arena, fray_art_object, keys.count);
    for (size_t i = 0; i < keys.count; i++) {
        objects[i] = describe_object(reader->map, keys.items[i].object);
    }
    fray_art_layer *layer = &add_layer(reader, node, context, FRAY_LAYER_OBJECTS)->drawing;
    layer->objects = objects;
    layer->object_count = keys.count;
}

/* What a layer's tiles have in common. */
typedef struct tile_survey {
    uint32_t distinct[MAX_MARKER_TILES + 1]; /* the first few */
    size_t distinct_count;
    bool has_image;
    bool has_other_than_markers;
} tile_survey;

static bool is_available(fray_image_use source)
{
    return source.image && source.image->media_type;
}

/* A survey of each whole tileset, so that each cell costs only a lookup. */
static const tile_survey *survey_tilesets(const fr_map_reader *reader)
{
    tile_survey *all = FR_ARENA_NEW(reader->arena, tile_survey, reader->art_tilesets.count);
    for (size_t i = 0; i < reader->art_tilesets.count; i++) {
        const fray_art_tileset *tileset = &reader->art_tilesets.items[i];
        all[i].has_other_than_markers =
            !fr_tiled_matches(reader->names->marker_tilesets, tileset->grid.name);
        all[i].has_image = is_available(tileset->source);
        for (size_t tile = 0; tile < tileset->tile_count; tile++) {
            all[i].has_image |= is_available(tileset->tiles[tile].source);
        }
    }
    return all;
}

static void survey_tile(tile_survey *survey, const tile_survey *tileset, uint32_t id)
{
    survey->has_image |= tileset->has_image;
    survey->has_other_than_markers |= tileset->has_other_than_markers;
    size_t known = 0;
    while (known < survey->distinct_count && survey->distinct[known] != id) {
        known++;
    }
    if (known == survey->distinct_count && known < FR_COUNT_OF(survey->distinct)) {
        survey->distinct[survey->distinct_count++] = id;
    }
}

static tile_survey survey_layer(const fr_map_reader *reader, const fray_art_layer *layer,
                                const tile_survey *tilesets)
{
    tile_survey survey = {.has_image = is_available(layer->source)};
    for (size_t i = 0; i < layer->object_count; i++) {
        const fray_art_object *object = &layer->objects[i];
        survey_tile(&survey, &tilesets[object->tileset], object->tile & FRAY_CELL_TILE_MASK);
    }
    size_t count = layer->cells ? (size_t)reader->map->width * (size_t)reader->map->height : 0;
    uint32_t last = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = layer->cells[i] & FRAY_CELL_TILE_MASK;
        const fr_tileset *tileset = id && id != last ? fr_tilesets_find(reader, id) : NULL;
        if (tileset) {
            survey_tile(&survey, &tilesets[tileset->art_index], id);
            last = id;
        }
    }
    return survey;
}

/* The rule is explained in docs/maps.md, under "Which layers are drawn". */
static bool holds_only_markers(const fr_art_layer *layer, const tile_survey *survey)
{
    static const char *const plain[] = {"collision", "collisions",   "collision layer",
                                        "blocking",  "low obstacle", "low obstacles"};
    bool has_plain_name =
        fr_tiled_matches((fr_name_list){plain, FR_COUNT_OF(plain)}, layer->drawing.name);
    return !layer->is_always_shown && survey->distinct_count > 0 &&
           (!survey->has_other_than_markers ||
            (has_plain_name && survey->distinct_count <= MAX_MARKER_TILES));
}

/* Cells have been moved to an infinite map's origin already, but objects and images have not. */
static void finish_layer(fr_map_reader *reader, fr_art_layer *layer)
{
    const fray_map *map = reader->map;
    if (layer->drawing.type == FRAY_LAYER_TILES) {
        layer->drawing.cells = map->layers[layer->tile_layer].cells;
        return;
    }
    double unit_x = map->is_isometric ? map->tile_height : map->tile_width;
    fray_point origin = fr_map_to_screen(
        map, (fray_point){map->origin_x * unit_x, (double)map->origin_y * map->tile_height});
    layer->drawing.offset.x -= origin.x;
    layer->drawing.offset.y -= origin.y;
}

const fray_map_art *fr_art_finish(fr_map_reader *reader, const fr_node *root)
{
    const char *order = fr_node_get_text(root, "renderorder");
    const tile_survey *tilesets = survey_tilesets(reader);
    fray_art_layer *layers = FR_ARENA_NEW(reader->arena, fray_art_layer, reader->art_layers.count);
    fray_map_art *art = FR_ARENA_NEW(reader->arena, fray_map_art, 1);
    *art = (fray_map_art){.map = reader->map,
                          .draws_leftward = order && fr_text_contains(order, "left"),
                          .draws_upward = order && fr_text_contains(order, "up"),
                          .background = fr_tiled_color_or(root, "backgroundcolor", 0),
                          .layers = layers,
                          .tilesets = reader->art_tilesets.items,
                          .tileset_count = reader->art_tilesets.count};
    for (size_t i = 0; i < reader->art_layers.count; i++) {
        fr_art_layer *layer = &reader->art_layers.items[i];
        finish_layer(reader, layer);
        tile_survey survey = survey_layer(reader, &layer->drawing, tilesets);
        if (holds_only_markers(layer, &survey)) {
            continue;
        }
        if (layer->drawing.cells && reader->layers.items[layer->tile_layer].is_cropped) {
            fr_art_warn(reader, layer->node->place,
                        "the tiles that this layer's offset moves off the map");
        }
        art->has_images |= survey.has_image;
        layers[art->layer_count++] = layer->drawing;
    }
    return art;
}
