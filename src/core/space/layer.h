/*
 * A navigation layer: the grid as seen by bodies of one size and flight mode. A tile is open if
 * such a body fits with its north-west corner there, so the search can treat the body as a point.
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

/* `ground` is the mask for a one-tile body. Destroy the layer even after a failure. */
bool fr_layer_create(fr_layer *layer, const fray_allocator *allocator, const fr_mask *ground);
/* Its lists are freed with their store. */
void fr_layer_destroy(fr_layer *layer, const fray_allocator *allocator);

/* Call after a tile of `ground` has changed. */
void fr_layer_update(fr_layer *layer, fr_store *store, const fr_mask *ground, fr_cell cell);

#endif
