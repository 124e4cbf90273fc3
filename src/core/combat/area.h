/* Whom an area hits. */
#ifndef FR_COMBAT_AREA_H
#define FR_COMBAT_AREA_H

#include "combat/effects.h"

/* Whether a point only gives it a direction. */
static inline bool fr_area_is_directed(const fr_area *area)
{
    return area && (area->shape == FRAY_SHAPE_CONE || area->shape == FRAY_SHAPE_LINE);
}

/* Whether it is present and, unless the impact can revive it, not dead. FR_NOBODY is allowed. */
bool fr_can_be_victim(const fray_world *world, const fr_impact *impact, fr_index index);

fr_area_place fr_area_place_of(const fray_world *world, const fr_impact *impact,
                               const fr_area *area);

/* Whether a position is inside the shape, and in sight of its origin. */
bool fr_area_covers(const fray_world *world, const fr_area *area, fr_area_place place,
                    fr_position position);

/* Whether the area's `affects` includes that creature. */
bool fr_area_affects(const fray_world *world, const fr_area *area, fr_index source, fr_index index);

/* Raises the area's event, and lists its victims. All are found first, since effects move them. */
void fr_area_find_victims(fray_world *world, fr_impact *impact, const fr_area *area);

/* No part of it is further from its origin. */
static inline fr_length fr_area_radius(const fr_area *area)
{
    return area->shape == FRAY_SHAPE_LINE ? area->length + area->width : area->radius;
}

#endif
