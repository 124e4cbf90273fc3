/*
 * The ground as one kind of body finds it. A tile is open if the body's north-west tile can be
 * there, so that a body of any size is a point to the search.
 */
#ifndef FR_SPACE_LAYER_H
#define FR_SPACE_LAYER_H

#include "space/jumps.h"
#include "space/regions.h"

typedef struct fr_layer {
    struct fr_layer *next;
    int32_t size;
    bool is_flying;
    fr_mask mask;
    fr_regions regions;
    fr_jumps jumps;
} fr_layer;

/* `ground` is the mask for a body of one tile. After a failure it must still be destroyed. */
bool fr_layer_create(fr_layer *layer, const fray_allocator *allocator, const fr_mask *ground);
/* Its lists go with their store. */
void fr_layer_destroy(fr_layer *layer, const fray_allocator *allocator);

/* After one tile of the ground has changed. */
void fr_layer_update(fr_layer *layer, const fr_mask *ground, fr_cell cell);

#endif
