/*
 * Terrain queries. In a wrapping zone, offsets and distances are the shortest across the edges.
 * A host zone has no terrain: its tiles are null, all is open and in sight, and it finds no paths.
 */
#ifndef FRAY_TERRAIN_H
#define FRAY_TERRAIN_H

#include "fray/types.h"

FRAY_BEGIN_DECLS

/* Tiles outside a non-wrapping zone are walls. Change a tile with FRAY_ORDER_SET_TILE. */
FRAY_API fray_tile fray_world_tile(const fray_world *world, int32_t x, int32_t y);

/* All current tiles, row by row. Valid until the next step or reload. */
FRAY_API const uint8_t *fray_world_tiles(const fray_world *world);

/* Where players first appear and respawn. */
FRAY_API fray_point fray_world_start(const fray_world *world);

FRAY_API fray_point fray_world_offset(const fray_world *world, fray_point from, fray_point to);
FRAY_API double fray_world_distance(const fray_world *world, fray_point from, fray_point to);
FRAY_API bool fray_world_has_sight(const fray_world *world, fray_point from, fray_point to);

#define FRAY_MAX_BODY_SIZE 16

typedef struct fray_path {
    size_t struct_size;
    /* Input. */
    fray_point from, to;
    int32_t size; /* of the body, in tiles */
    bool flying;
    fray_point *points; /* receives the turning points after `from`; may be null */
    size_t capacity;
    /* Output. */
    size_t count;    /* the total, which can exceed `capacity` */
    double length;   /* in tiles, along 8-way steps; a diagonal counts sqrt(2) */
    bool is_partial; /* `to` cannot be reached: this leads to the nearest point that can */
} fray_path;

FRAY_DEFAULTS(fray_path, fray_path_defaults);

/* Finds a shortest path. It changes nothing that the simulation depends on. */
FRAY_API fray_status fray_world_find_path(fray_world *world, fray_path *path);

FRAY_END_DECLS

#endif
