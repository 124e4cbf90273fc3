/* The state of one map's load, shared by the files of this folder. */
#ifndef FR_CONTENT_READER_H
#define FR_CONTENT_READER_H

#include "content/base/dict.h"
#include "content/base/node.h"
#include "content/map/map.h"

/* A tile that has its own entry in the tileset. */
typedef struct fr_tile_info {
    uint32_t id; /* within its tileset */
    const fr_node *node;
    fray_tile obstacle;
} fr_tile_info;

typedef struct fr_tileset {
    fray_tileset drawing;
    const char *path;                  /* null if it is embedded */
    size_t art_index;                  /* in the reader's `art_tilesets` */
    fray_point anchor;                 /* of its tile objects, as a fraction of their size */
    FR_ARENA_LIST(fr_tile_info) tiles; /* by id */
} fr_tileset;

/* A rectangle of cells: a chunk of an infinite map, or a whole layer. */
typedef struct fr_chunk {
    int32_t x, y, width, height;
    const uint32_t *cells;
} fr_chunk;

typedef struct fr_tile_layer {
    fray_map_layer drawing;
    fray_tile obstacle; /* the obstacle type that the layer's name gives to all its cells */
    FR_ARENA_LIST(fr_chunk) chunks;
    bool is_cropped; /* its offset has moved tiles off the map */
} fr_tile_layer;

typedef enum fr_outline_type {
    FR_OUTLINE_BOX, /* a rectangle or a tile */
    FR_OUTLINE_ELLIPSE,
    FR_OUTLINE_POLYGON,
    FR_OUTLINE_POLYLINE,
    FR_OUTLINE_POINT
} fr_outline_type;

typedef struct fr_outline {
    fr_outline_type type;
    FR_ARENA_LIST(fray_point) points; /* at least one; in tiles */
} fr_outline;

typedef enum fr_object_role {
    FR_OBJECT_SCENERY,
    FR_OBJECT_START,
    FR_OBJECT_SPAWNER,
    FR_OBJECT_WARP
} fr_object_role;

/* Where an object's attributes and properties come from. The first to have one wins. */
enum {
    FR_SOURCE_OWN,
    FR_SOURCE_TEMPLATE,
    FR_SOURCE_TILE,
    FR_SOURCE_CLASS, /* the defaults of its class in the Tiled project */
    FR_SOURCE_COUNT
};

typedef struct fr_map_object {
    const fr_node *sources[FR_SOURCE_COUNT]; /* all but its own may be null */
    const char *name;
    const char *type;          /* may be null */
    const fr_tileset *tileset; /* null unless it is a tile object */
    uint32_t cell;
    fr_object_role role;
    bool is_whole_map; /* an empty spawner at 0, 0 */
    fray_tile obstacle;
    fr_outline outline;
} fr_map_object;

/* A visible layer. Whether it is drawn is decided once all layers have been read. */
typedef struct fr_art_layer {
    fray_art_layer drawing;
    const fr_node *node;
    size_t tile_layer; /* an index in the reader's `layers`, if it has tiles */
    bool is_always_shown;
} fr_art_layer;

typedef struct fr_map_reader {
    fr_loader *loader;
    fr_arena *arena;
    const fr_map_names *names;
    fray_map *map;
    bool is_infinite;
    size_t cell_count; /* of all layers so far */
    fr_dict templates;
    fr_tileset *tilesets; /* in the order of the map's */
    FR_ARENA_LIST(fr_tile_layer) layers;
    FR_ARENA_LIST(fr_map_object) objects;
    const fr_dict *classes;
    bool uses_images;      /* false if the client is to generate terrain instead */
    fr_dict tileset_files; /* the fr_tileset of each that has been read, by path */
    FR_ARENA_LIST(fray_art_tileset) art_tilesets;
    FR_ARENA_LIST(fr_art_layer) art_layers;
} fr_map_reader;

/* What a layer inherits from its enclosing groups. */
typedef struct fr_layer_context {
    fray_point offset; /* in tiles */
    fray_point pixel_offset;
    uint32_t tint;
    bool is_overhead, is_hidden, is_always_shown; /* by the zone's `map_names` */
    double opacity;
    bool is_visible;
    fray_tile obstacle;
    int depth;
} fr_layer_context;

/* values.c. In Tiled's files any value may be written as a string. */

/* The tree of a file whose `type` is "map", "tileset" or "template"; or null, after an error. */
const fr_node *fr_tiled_read(fr_loader *loader, const char *path, const char *type,
                             fray_place wanted_at);

/* These give `fallback` for null, and for what is not a number in range, which is reported. */
double fr_tiled_number(fr_loader *loader, const fr_node *value, const char *key, double fallback);
int32_t fr_tiled_integer(fr_loader *loader, const fr_node *table, const char *key, int32_t min,
                         int32_t max, int32_t fallback);
bool fr_tiled_is_true(const fr_node *value);

/* For what only affects drawing, where a bad value must not stop the map from loading. */
double fr_tiled_number_or(const fr_node *table, const char *key, double fallback);

/* "#RRGGBB" or "#AARRGGBB", with or without the "#", as 0xAARRGGBB. */
uint32_t fr_tiled_color_or(const fr_node *table, const char *key, uint32_t fallback);

/* Null for null and for an empty string. */
const char *fr_tiled_text(fr_arena *arena, const fr_node *value);

/* An object's or a tile's `type`, which some releases of Tiled call `class`; or null. */
const char *fr_tiled_type(const fr_node *table);

/* The value of the property that has one of the names, or null. */
const fr_node *fr_tiled_property(const fr_node *table, fr_name_list names);
bool fr_tiled_matches(fr_name_list patterns, const char *name);

/* The obstacle type that a layer's or an object's name stands for, or FRAY_TILE_OPEN. */
fray_tile fr_tiled_obstacle(fr_name_list low, fr_name_list wall, const char *name);

/* cells.c */

/* Whether there is room for more cells in the limit on a map's. If not, that is reported. */
bool fr_cells_reserve(fr_map_reader *reader, size_t count, fray_place place);

/* The cells in the `data` of `holder`, which is the layer or one of its chunks; or null. */
const uint32_t *fr_cells_decode(fr_map_reader *reader, const fr_node *layer, const fr_node *holder,
                                size_t count);

/* tilesets.c */

void fr_tilesets_read(fr_map_reader *reader, const fr_node *list);
fr_tileset fr_tileset_read(fr_map_reader *reader, const fr_node *reference);

/* Both take a cell with its flips, and return null if there is none. */
const fr_tileset *fr_tilesets_find(const fr_map_reader *reader, uint32_t cell);
const fr_tile_info *fr_tileset_tile(const fr_tileset *tileset, uint32_t cell);

/* layers.c */

void fr_layers_read(fr_map_reader *reader, const fr_node *list, fr_layer_context around);

/* Works out the size and origin of an infinite map, and moves its objects to match. */
bool fr_layers_measure(fr_map_reader *reader, fray_place place);

/* Gives every layer one array of the map's size. */
bool fr_layers_flatten(fr_map_reader *reader, fray_place place);

/* objects.c */

void fr_objects_read(fr_map_reader *reader, const fr_node *list, const fr_layer_context *layer);
const fr_node *fr_object_property(const fr_map_object *object, fr_name_list names);

/* The object's own, or else its template's, or null. */
const fr_node *fr_object_attribute(const fr_map_object *object, const char *key);

/* project.c */

/* The classes of the Tiled project nearest to a map, by name. Each is a table with `properties`. */
const fr_dict *fr_project_classes(fr_loader *loader, const char *map_path);

/* art_tilesets.c */

/* Adds to the reader's `art_tilesets`, and returns the index. */
size_t fr_art_add_tileset(fr_map_reader *reader, const fr_tileset *tileset, const fr_node *body);

/* The `image` of a tileset, a tile or an image layer. */
fray_image_use fr_art_image(fr_map_reader *reader, const fr_node *table);

/* Warns of something that is not drawn, unless the zone generates its terrain anyway. */
void fr_art_warn(fr_map_reader *reader, fray_place place, const char *what);

/* art_layers.c */

/* Adds a layer's or a group's tint, offset and drawing rules to those it inherits. */
void fr_art_inherit(fr_map_reader *reader, const fr_node *node, fr_layer_context *context);

/* Each is called just after the layer has been read. `shift` is the whole tiles it was moved by. */
void fr_art_add_tile_layer(fr_map_reader *reader, const fr_node *node,
                           const fr_layer_context *context, fray_point shift);
void fr_art_add_object_layer(fr_map_reader *reader, const fr_node *node,
                             const fr_layer_context *context);
void fr_art_add_image_layer(fr_map_reader *reader, const fr_node *node,
                            const fr_layer_context *context);

const fray_map_art *fr_art_finish(fr_map_reader *reader, const fr_node *root);

/* markers.c: finds the start, the spawners, the warps and the doors. */
void fr_markers_find(fr_map_reader *reader);

/* obstacles.c: works out the map's tiles from its layers and objects. */
void fr_obstacles_mark(fr_map_reader *reader, fray_place place);

/* outline.c */

/* From an object's attributes. `anchor` is null unless it is a tile. */
fr_outline fr_object_outline(fr_map_reader *reader, const fr_map_object *object,
                             const fray_point *anchor, fray_point offset);

/* From the map's own pixels, in which objects are placed, to pixels on the screen. */
fray_point fr_map_to_screen(const fray_map *map, fray_point point);
fray_rect fr_outline_bounds(const fr_outline *outline);

#endif
