/* A map's objects: what each takes from its template and its tile, and what it stands for. */
#include "content/base/path.h"
#include "content/map/reader.h"

typedef struct object_template {
    const fr_node *object; /* null if its file has errors */
    fr_tileset tileset;    /* its `gid` counts in this, and not in the map's */
} object_template;

const fr_node *fr_object_attribute(const fr_map_object *object, const char *key)
{
    const fr_node *own = fr_node_get(object->sources[FR_SOURCE_OWN], key);
    return own ? own : fr_node_get(object->sources[FR_SOURCE_TEMPLATE], key);
}

const fr_node *fr_object_property(const fr_map_object *object, fr_name_list names)
{
    const fr_node *value = NULL;
    for (size_t i = 0; i < FR_SOURCE_COUNT && !value; i++) {
        value = fr_tiled_property(object->sources[i], names);
    }
    return value;
}

static const object_template *find_template(fr_map_reader *reader, const fr_node *node)
{
    const char *written = fr_node_get_text(node, "template");
    if (!written) {
        return NULL;
    }
    const char *path = fr_path_resolve(reader->arena, node->place.file, written);
    object_template *found = fr_dict_find(&reader->templates, path);
    if (!found) {
        const fr_node *root = fr_tiled_read(reader->loader, path, "template", node->place);
        found = FR_ARENA_NEW(reader->arena, object_template, 1);
        found->object = fr_node_get(root, "object");
        if (fr_node_get(root, "tileset")) {
            found->tileset = fr_tileset_read(reader, fr_node_get(root, "tileset"));
        }
        fr_dict_put(reader->arena, &reader->templates, path, found);
    }
    return found;
}

/* Returns the anchor of a tile object, and null for any other. */
static const fray_point *resolve_tile(fr_map_reader *reader, fr_map_object *object,
                                      const object_template *template)
{
    static const fray_point bottom_left = {0, 1};
    double id = fr_tiled_number(reader->loader, fr_object_attribute(object, "gid"), "gid", 0);
    uint32_t cell = (uint32_t)(int64_t)id;
    if (!(cell & FRAY_CELL_TILE_MASK)) {
        return NULL;
    }
    bool is_own = !template || fr_node_get(object->sources[FR_SOURCE_OWN], "gid");
    const fr_tileset *tileset = is_own ? fr_tilesets_find(reader, cell) : &template->tileset;
    const fr_tile_info *tile = fr_tileset_tile(tileset, cell);
    object->tileset = tileset && tileset->drawing.name ? tileset : NULL;
    object->cell = cell;
    if (tile) {
        object->sources[FR_SOURCE_TILE] = tile->node;
        object->obstacle = tile->obstacle;
    }
    return tileset ? &tileset->anchor : &bottom_left;
}

static const char *type_of(const fr_map_object *object)
{
    const char *type = NULL;
    for (size_t i = 0; i < FR_SOURCE_CLASS && !type; i++) {
        type = fr_tiled_type(object->sources[i]);
    }
    return type;
}

static fr_object_role role_of(const fr_map_names *names, const fr_map_object *object)
{
    const char *type = object->type;
    if (fr_tiled_matches(names->warp_types, type)) {
        return FR_OBJECT_WARP;
    }
    bool is_named_start = fr_tiled_matches(names->start_names, object->name) &&
                          !fr_object_property(object, names->mob) &&
                          object->outline.type != FR_OUTLINE_POLYLINE;
    if (is_named_start || fr_tiled_matches(names->start_types, type)) {
        return FR_OBJECT_START;
    }
    return fr_tiled_matches(names->spawn_types, type) ? FR_OBJECT_SPAWNER : FR_OBJECT_SCENERY;
}

/* By its own type, or else its layer's name, or else its tile. */
static fray_tile obstacle_of(const fr_map_names *names, const fr_map_object *object,
                             fray_tile by_layer)
{
    if (object->role != FR_OBJECT_SCENERY || fr_object_attribute(object, "text")) {
        return FRAY_TILE_OPEN;
    }
    fray_tile by_type = fr_tiled_obstacle(names->low_types, names->wall_types, object->type);
    if (by_type != FRAY_TILE_OPEN) {
        return by_type;
    }
    return by_layer != FRAY_TILE_OPEN ? by_layer : object->obstacle;
}

static void read_object(fr_map_reader *reader, const fr_node *node, const fr_layer_context *layer)
{
    const object_template *template = find_template(reader, node);
    fr_map_object object = {.sources = {node, template ? template->object : NULL}};
    const char *name = fr_tiled_text(reader->arena, fr_object_attribute(&object, "name"));
    object.name = name ? name : "";
    const fray_point *anchor = resolve_tile(reader, &object, template);
    object.type = type_of(&object);
    object.sources[FR_SOURCE_CLASS] =
        object.type ? fr_dict_find(reader->classes, object.type) : NULL;
    object.outline = fr_object_outline(reader, &object, anchor, layer->offset);
    object.role = role_of(reader->names, &object);
    object.obstacle = obstacle_of(reader->names, &object, layer->obstacle);
    fray_point first = object.outline.points.items[0];
    object.is_whole_map = object.role == FR_OBJECT_SPAWNER &&
                          object.outline.type == FR_OUTLINE_POINT && first.x == layer->offset.x &&
                          first.y == layer->offset.y;
    *FR_ARENA_PUSH(reader->arena, &reader->objects) = object;
}

void fr_objects_read(fr_map_reader *reader, const fr_node *list, const fr_layer_context *layer)
{
    for (size_t i = 0; i < fr_node_count(list); i++) {
        read_object(reader, fr_node_at(list, i), layer);
    }
}
