/* The data read from a Tiled map, including what is needed to draw it. Positions are in tiles. */
#ifndef FRAY_MAP_H
#define FRAY_MAP_H

#include "fray/content.h"

FRAY_BEGIN_DECLS

/* A cell of a layer is a tile's global id, 0 for none, with Tiled's flips in its top bits. */
#define FRAY_CELL_FLIPPED_HORIZONTALLY 0x80000000U
#define FRAY_CELL_FLIPPED_VERTICALLY 0x40000000U
#define FRAY_CELL_FLIPPED_DIAGONALLY 0x20000000U
#define FRAY_CELL_TILE_MASK 0x0FFFFFFFU

/* One picture, cut into a grid of tiles. Sizes are in pixels. */
typedef struct fray_tileset {
    const char *name;
    uint32_t first_id; /* the global id of its first tile */
    /* A path like fray_file.path; the file may not exist. Null for a collection of images. */
    const char *image;
    int32_t image_width, image_height; /* 0 if the map does not say */
    int32_t tile_width, tile_height;
    int32_t columns; /* 0 if the map does not say */
    int32_t margin, spacing;
    int32_t offset_x, offset_y;
    uint64_t reserved[4];
} fray_tileset;

typedef struct fray_map_layer {
    const char *name;
    bool is_visible;  /* it and every group around it */
    bool is_obstacle; /* named as a collision layer, so perhaps not meant to be drawn */
    double opacity;
    const uint32_t *cells; /* the map's width x height, row by row */
    uint64_t reserved[4];
} fray_map_layer;

typedef struct fray_map_spawn {
    const char *name; /* the object's own */
    const char *mob;
    fray_rect region; /* as drawn: it may be a point, or reach beyond the map */
    bool is_whole_map;
    int32_t count;
    double respawn;           /* or FRAY_UNSET */
    const char *group;        /* or null */
    const fray_point *patrol; /* a loop, as in fray_spawner_def */
    size_t patrol_count;
    fray_place place;
    uint64_t reserved[4];
} fray_map_spawn;

typedef struct fray_map_warp {
    const char *name;
    fray_rect region;
    const char *destination; /* `dest_map`, or null */
    const fray_point *to;    /* the tile that `dest_x` and `dest_y` give, or null */
    fray_place place;
    const char *condition, *refusal; /* each may be null */
    char reserved[32 - 2 * sizeof(char *)];
} fray_map_warp;

typedef struct fray_map_door {
    const char *name; /* its id */
    fray_rect region; /* in whole tiles */
    bool open;
    const char *condition, *refusal; /* each may be null */
    double closes_after;
    fray_place place;
    uint64_t reserved[4];
} fray_map_door;

typedef struct fray_map {
    const char *path;
    int32_t width, height;
    int32_t origin_x, origin_y; /* where tile 0, 0 lies in Tiled; not 0 only in an infinite map */
    int32_t tile_width, tile_height; /* in pixels */
    bool is_isometric;
    const uint8_t *tiles; /* width x height of fray_tile, row by row */
    size_t wall_count, low_count;
    const fray_point *start; /* null if none is marked */
    const fray_map_spawn *spawns;
    size_t spawn_count;
    const fray_map_warp *warps;
    size_t warp_count;
    const fray_map_layer *layers; /* the tile layers, from the bottom up */
    size_t layer_count;
    const fray_tileset *tilesets; /* by rising first id */
    size_t tileset_count;
    const fray_map_door *doors; /* `tiles` has the ground as it is without them */
    size_t door_count;
} fray_map;

/* The map that a zone came from, or null. A map loaded on its own is zone 1. */
FRAY_API const fray_map *fray_content_map(const fray_content *content, fray_def zone);

FRAY_END_DECLS

#endif
