/*
 * The pathfinder: a grid, plus one navigation layer for each body size and flight mode. Layers and
 * their caches are built on first use, and never affect the result of a query.
 */
#ifndef FR_SPACE_PATHFINDER_H
#define FR_SPACE_PATHFINDER_H

#include "space/grid.h"
#include "space/search.h"

typedef struct fr_pathfinder {
    fr_grid grid;
    fr_store store; /* its `has_failed` reports any allocation failure in the pathfinder */
    fr_layer *layers;
    fr_search search;
    uint64_t paths_asked; /* so far, for profiling */
} fr_pathfinder;

/* Takes the same arguments as fr_grid_create. Destroy it even after a failure. */
bool fr_pathfinder_create(fr_pathfinder *pathfinder, const fray_allocator *allocator, int32_t width,
                          int32_t height, bool wraps, const uint8_t *tiles);
void fr_pathfinder_destroy(fr_pathfinder *pathfinder);

void fr_pathfinder_set_tile(fr_pathfinder *pathfinder, fr_cell cell, fray_tile tile);

/* Null if out of memory. The layer lives as long as the pathfinder. */
fr_layer *fr_pathfinder_layer(fr_pathfinder *pathfinder, int32_t size, bool is_flying);

/* In the functions below, a cell is the north-west tile of a body, and may be outside the zone. */

fr_region fr_pathfinder_region(fr_pathfinder *pathfinder, fr_layer *layer, fr_cell cell);
/* Moves `cell` to the nearest one in the region, which may be FR_ANY_REGION. False if none is. */
bool fr_pathfinder_move_into(fr_pathfinder *pathfinder, fr_layer *layer, fr_region region,
                             fr_cell *cell);
fr_region fr_pathfinder_largest_region(fr_pathfinder *pathfinder, fr_layer *layer);

typedef struct fr_path {
    fr_cell start;       /* the open cell nearest to the one asked for */
    fr_cell end;         /* the reachable cell nearest to the goal */
    const fr_cell *legs; /* as in fr_search; valid until the next path is found */
    uint32_t leg_count;
    bool is_partial; /* `end` is not the goal */
} fr_path;

/* False if the body fits nowhere, or if out of memory. */
bool fr_pathfinder_find_path(fr_pathfinder *pathfinder, fr_layer *layer, fr_cell from, fr_cell to,
                             fr_path *path);

#endif
