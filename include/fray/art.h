/*
 * What a client needs to draw content: a map's art as Tiled shows it, and creatures' sprite sheets.
 * None of it affects the rules. Lengths are pixels, and colours are 0xAARRGGBB.
 */
#ifndef FRAY_ART_H
#define FRAY_ART_H

#include "fray/map.h"

FRAY_BEGIN_DECLS

/* An image file. The library does not decode it. */
typedef struct fray_image {
    const char *path; /* as fray_file's are */
    /* Such as "image/png". Null if it is not on the disk, or is in no format that browsers show. */
    const char *media_type;
    uint64_t version; /* differs between files, and changes when the file is saved again */
} fray_image;

/* An image as one tileset or layer uses it. */
typedef struct fray_image_use {
    const fray_image *image;    /* or null */
    uint32_t transparent_color; /* pixels of this colour are not drawn; 0 for none */
} fray_image_use;

typedef struct fray_tile_frame {
    uint32_t tile; /* within the same tileset */
    uint32_t milliseconds;
} fray_tile_frame;

/* A tile that is animated, or that has an image of its own, as in an image collection. */
typedef struct fray_art_tile {
    uint32_t id; /* within its tileset */
    fray_image_use source;
    int32_t x, y, width, height; /* the part of that image; a size of 0 is all of it */
    const fray_tile_frame *frames;
    size_t frame_count;
    uint64_t reserved[4];
} fray_art_tile;

typedef struct fray_art_tileset {
    fray_tileset grid;
    fray_image_use source;      /* the image that `grid` cuts up */
    const fray_art_tile *tiles; /* by rising id */
    size_t tile_count;
    fray_point anchor; /* of its tile objects, as a fraction of their size from the top left */
    bool fits_grid;    /* in tile layers, its tiles are scaled to the map's tile size */
    bool keeps_aspect; /* scaled tiles are centred, and not stretched */
    uint64_t reserved[4];
} fray_art_tileset;

typedef struct fray_art_object {
    size_t tileset; /* an index in fray_map_art's */
    uint32_t tile;  /* within that tileset, with flips as in a cell */
    fray_point position;
    double width, height; /* 0 is the tile's own */
    double rotation;      /* degrees clockwise, about its position */
    double opacity;
    uint64_t reserved[4];
} fray_art_object;

typedef enum fray_layer_type {
    FRAY_LAYER_TILES,
    FRAY_LAYER_OBJECTS,
    FRAY_LAYER_IMAGE
} fray_layer_type;

/* Its opacity, tint and offset include those of the groups around it. */
typedef struct fray_art_layer {
    fray_layer_type type;
    const char *name;
    double opacity;
    uint32_t tint; /* multiplies every pixel */
    fray_point offset;
    bool is_overhead;               /* drawn over creatures */
    const uint32_t *cells;          /* FRAY_LAYER_TILES: as in fray_map_layer */
    const fray_art_object *objects; /* FRAY_LAYER_OBJECTS: the tile objects, in drawing order */
    size_t object_count;
    fray_image_use source; /* FRAY_LAYER_IMAGE: its top left corner is at `offset` */
    bool repeats_x, repeats_y;
    uint64_t reserved[4];
} fray_art_layer;

/* Pixel 0, 0 is the north-west corner of the zone's tile 0, 0: on an isometric map, its top. */
typedef struct fray_map_art {
    const fray_map *map;
    bool has_images;                   /* some layer uses an image that is there to be drawn */
    bool draws_leftward, draws_upward; /* Tiled's render order */
    uint32_t background;               /* 0 for none */
    const fray_art_layer *layers;      /* only those to draw, from the bottom up */
    size_t layer_count;
    /* The map's, then any that only templates use, whose first id is above FRAY_CELL_TILE_MASK. */
    const fray_art_tileset *tilesets;
    size_t tileset_count;
    uint64_t reserved[4];
} fray_map_art;

typedef struct fray_sprite_frame {
    int32_t x, y, width, height; /* in the sheet; the size is that before any rotation */
    bool is_rotated;             /* it is stored a quarter turn clockwise */
    fray_point offset;           /* of its top left corner, from where the creature stands */
    uint32_t milliseconds;
    uint64_t reserved[2];
} fray_sprite_frame;

typedef struct fray_sprite_animation {
    const char *action; /* a behaviour's name, or "walk", "run", "cast", "hurt" or "death" */
    int32_t direction;  /* degrees clockwise from the screen's east, or -1 for any */
    const fray_sprite_frame *frames;
    size_t frame_count; /* at least 1 */
    uint64_t reserved[4];
} fray_sprite_animation;

typedef struct fray_sprite {
    size_t index; /* from 0, in the order in which creatures first use the sheets */
    const fray_image *image;
    int32_t height; /* of its first frame, before trimming */
    const fray_sprite_animation *animations;
    size_t animation_count; /* at least 1 */
    uint64_t reserved[4];
} fray_sprite;

typedef struct fray_creature_art {
    fray_kind kind; /* FRAY_KIND_MOB or FRAY_KIND_CLASS */
    fray_def def;
    const fray_sprite *sprite;
    double height; /* `sprite_height`, in tiles, or 0 */
    uint64_t reserved[4];
} fray_creature_art;

/* One for each mob and class that has a `sprite`. Null past the last. */
FRAY_API const fray_creature_art *fray_content_creature_art(const fray_content *content,
                                                            size_t index);

/* The art of a zone's map, or null if it has no map. */
FRAY_API const fray_map_art *fray_content_map_art(const fray_content *content, fray_def zone);

/* Every image that maps and sprites name. Null past the last. */
FRAY_API const fray_image *fray_content_image(const fray_content *content, size_t index);

FRAY_END_DECLS

#endif
