/* Spawners, which keep a zone's population up. */
#ifndef FR_MIND_SPAWNER_H
#define FR_MIND_SPAWNER_H

#include "mind/state.h"

/* The one in this zone that it belongs to, or null. */
const fr_spawner *fr_spawner_of(const fray_world *world, fr_index npc);

/* Makes the berths agree with the zone's spawners, which may be new or edited. */
void fr_spawners_match(fray_world *world);
/* Fills the berths that are due. The world's arrays may move. */
void fr_spawners_run(fray_world *world);

/* An NPC has come from another zone: back to its spawner, or as a visitor. */
void fr_spawner_welcome(fray_world *world, fr_index npc);
void fr_spawner_on_death(fray_world *world, fr_index npc);
void fr_spawner_on_despawn(fray_world *world, fr_index npc, bool is_transfer);

#endif
