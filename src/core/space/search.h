/* Shortest 8-way paths on a layer. Results depend only on the tiles, never on what is cached. */
#ifndef FR_SPACE_SEARCH_H
#define FR_SPACE_SEARCH_H

#include "space/layer.h"

/* An A* node: one way of reaching a tile. */
typedef struct fr_path_node {
    int64_t cost;
    uint32_t parent;
    uint32_t corner; /* FR_NOT_A_CORNER for the start, and for stops along a long diagonal */
    int16_t x, y;
    int16_t leg_x, leg_y; /* the offset from its parent */
    uint8_t fans;
} fr_path_node;

#define FR_NOT_A_CORNER UINT32_MAX

/* Scratch memory and the result. Zero-initialise it. */
typedef struct fr_search {
    FR_LIST(fr_cell) legs; /* straight or diagonal offsets, from the last to the first */
    FR_LIST(fr_path_node) nodes;
    FR_LIST(uint64_t) open_list;
    FR_LIST(int64_t) costs; /* by corner: the best cost so far; 0 if not yet reached */
} fr_search;

/* Whether the diagonal part of `offset` is open, and then its straight part. */
bool fr_leg_is_open(const fr_mask *mask, fr_cell from, int32_t size, fr_cell offset);

/* The fast path: looks for a path with at most one turn that no obstacle lengthens. */
bool fr_search_directly(fr_search *search, fr_store *store, const fr_layer *layer, fr_cell from,
                        fr_cell to);

/* The two tiles must be in the same region. False if out of memory. */
bool fr_search_by_jumps(fr_search *search, fr_store *store, fr_layer *layer, fr_cell from,
                        fr_cell to);

#endif
