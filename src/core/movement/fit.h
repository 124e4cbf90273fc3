/* Finding room for a body. */
#ifndef FR_MOVEMENT_FIT_H
#define FR_MOVEMENT_FIT_H

#include "movement/state.h"

/* In a tile zone, `at` is snapped to the nearest footprint. */
bool fr_body_fits(const fray_world *world, const fr_body *body, fr_point at);

/* The position within an open footprint that is nearest to `wanted`. */
fr_point fr_fit_within(const fray_world *world, const fr_body *body, fr_cell corner,
                       fr_point wanted);

/* The nearest position where the body fits. If there is none, some point inside the zone. */
fr_point fr_nearest_fit(const fray_world *world, const fr_body *body, fr_point at);

#endif
