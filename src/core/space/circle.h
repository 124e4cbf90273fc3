/* Round bodies against the tiles. A circle may touch a blocked tile, but never overlap one. */
#ifndef FR_SPACE_CIRCLE_H
#define FR_SPACE_CIRCLE_H

#include "space/sight.h"

/* The least radius that walls are tested with, which bounds the work of a long move. */
#define FR_MIN_RADIUS (FR_TILE / 16)

bool fr_circle_fits(const fr_mask *mask, fr_point center, fr_length radius);

/* Behind fr_circle_slide. */
fr_point fr_circle_slide_near_walls(const fr_mask *mask, fr_point from, fr_point offset,
                                    fr_length radius);

/* As much of `offset` as the circle can move, sliding along what it meets. Never longer. */
static inline fr_point fr_circle_slide(const fr_mask *mask, fr_point from, fr_point offset,
                                       fr_length radius)
{
    if (fr_surroundings_are_open(mask, from, offset, radius)) {
        return offset;
    }
    return fr_circle_slide_near_walls(mask, from, offset, radius);
}

/* The same, but it stops at the first thing that it meets. */
fr_point fr_circle_advance(const fr_mask *mask, fr_point from, fr_point offset, fr_length radius);

#endif
