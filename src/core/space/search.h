/* Shortest 8-way paths on a layer. The result depends on the ground alone, never on what is kept.
 */
#ifndef FR_SPACE_SEARCH_H
#define FR_SPACE_SEARCH_H

#include "space/layer.h"

/* One way of getting to a tile. */
typedef struct fr_visit {
    int64_t cost;
    uint32_t parent;
    uint32_t corner; /* FR_NOT_A_CORNER for the start, and part of the way along a diagonal */
    int16_t x, y;
    int16_t leg_x, leg_y; /* the offset from its parent */
    uint8_t fans;
} fr_visit;

#define FR_NOT_A_CORNER UINT32_MAX

/* Working memory, and the result. Ready when zeroed. */
typedef struct fr_search {
    FR_LIST(fr_cell) legs; /* straight or diagonal offsets, from the last to the first */
    FR_LIST(fr_visit) visits;
    FR_LIST(uint64_t) frontier;
    FR_LIST(int64_t) costs; /* the least so far by corner; 0 if it has not been reached */
} fr_search;

/* Whether the diagonal part of `offset` is open, and then its straight part. */
bool fr_leg_is_open(const fr_mask *mask, fr_cell from, int32_t size, fr_cell offset);

/* Finds a path with at most one turn that is as short as over open ground, if there is one. */
bool fr_search_directly(fr_search *search, fr_store *store, const fr_layer *layer, fr_cell from,
                        fr_cell to);

/* The two tiles are in one region. False without memory. */
bool fr_search_by_jumps(fr_search *search, fr_store *store, fr_layer *layer, fr_cell from,
                        fr_cell to);

#endif
