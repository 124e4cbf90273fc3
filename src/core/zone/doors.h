/* Doors. A closed one is wall tiles, so paths, sight and clients need know nothing more of it. */
#ifndef FR_ZONE_DOORS_H
#define FR_ZONE_DOORS_H

#include "state/world.h"

bool fr_doors_create(fray_world *world);

/* Null if this zone has none of that id. */
const fr_door *fr_door_find(const fray_world *world, const char *id);
bool fr_door_is_open(const fray_world *world, const fr_door *door);

/* For an action: whatever its condition, and moving aside anyone who is in the way. */
void fr_door_set(fray_world *world, const fr_door *door, bool is_open, fr_index by);
/* For a player who is near it. */
fray_refusal fr_door_use(fray_world *world, fr_index player, const fr_door *door, bool opens);

void fr_doors_upkeep(fray_world *world);
/* When that next does something, if nobody moves. */
fr_time fr_doors_next_change(const fray_world *world);
void fr_doors_archive(fr_archive *archive, fray_world *world);

#endif
