/* What a zone remembers beside its creatures: flags, doors and the calendar. */
#ifndef FRAY_ZONE_STATE_H
#define FRAY_ZONE_STATE_H

#include "fray/creature.h"

FRAY_BEGIN_DECLS

/* 0 until it is set. The host stores those that the zone lists as `saved`. */
FRAY_API int64_t fray_world_flag(const fray_world *world, const char *name);
FRAY_API size_t fray_world_flags(const fray_world *world, fray_flag_state *flags, size_t capacity);

/*
 * In a zone with a `lockout`, the flag of this prefix and a boss's id counts that boss's deaths,
 * and once it is above 0 the zone spawns no more of it. To make a copy again, restore those flags
 * with FRAY_ORDER_SET_ZONE_FLAG, which removes as many of the boss as it raises the count by.
 */
#define FRAY_DEFEATED_PREFIX "defeated."

/* By position in the zone's `doors`, from 0. False if there is no such door. */
FRAY_API bool fray_world_door_is_open(const fray_world *world, size_t door);

/* What conditions read as `now`: see FRAY_ORDER_SET_CALENDAR. */
FRAY_API double fray_world_calendar(const fray_world *world);

FRAY_END_DECLS

#endif
