/*
 * Collision of round bodies with tiles. A circle may touch a blocked tile, but never overlap one.
 */
#ifndef FR_SPACE_CIRCLE_H
#define FR_SPACE_CIRCLE_H

#include "space/sight.h"

/* Smaller radii are rounded up to this, which limits the number of substeps in a long move. */
#define FR_MIN_RADIUS (FR_TILE / 16)

bool fr_circle_fits(const fr_mask *mask, fr_point center, fr_length radius);

/* The slow path of fr_circle_slide. */
fr_point fr_circle_slide_near_walls(const fr_mask *mask, fr_point from, fr_point offset,
                                    fr_length radius);

/* Moves a circle by `offset`, sliding along walls. Returns the actual move, never a longer one. */
static inline fr_point fr_circle_slide(const fr_mask *mask, fr_point from, fr_point offset,
                                       fr_length radius)
{
    if (fr_sweep_bounds_are_open(mask, from, offset, radius)) {
        return offset;
    }
    return fr_circle_slide_near_walls(mask, from, offset, radius);
}

/* Like fr_circle_slide, but stops at the first wall. */
fr_point fr_circle_advance(const fr_mask *mask, fr_point from, fr_point offset, fr_length radius);

#endif
