/* Spawners, which keep a zone's population up. */
#ifndef FR_POPULATION_SPAWNER_H
#define FR_POPULATION_SPAWNER_H

#include "state/spawn_slots.h"

void fr_spawners_archive(fr_archive *archive, fray_world *world);

/* Makes the slots agree with the zone's spawners, which may be new or edited. */
void fr_spawners_match(fray_world *world);
/* Fills the slots that are due. The world's arrays may move. */
void fr_spawners_run(fray_world *world);

/* An NPC has come from another zone: back to its spawner, or as a visitor. */
void fr_spawner_adopt(fray_world *world, fr_index npc);
/* Removes a visitor, if this zone has more of its mob than all zones' spawners keep. */
void fr_spawner_despawn_surplus(fray_world *world, fr_index npc);
/* Stops waiting for those who are in other zones. */
void fr_spawners_replace_travellers(fray_world *world);
void fr_spawner_on_death(fray_world *world, fr_index npc);
/* One that is revived needs no replacement. */
void fr_spawner_on_alive(fray_world *world, fr_index npc);
/* A corpse with no loot goes when its replacement comes. */
void fr_spawner_on_empty_corpse(fray_world *world, fr_index npc);
void fr_spawner_on_despawn(fray_world *world, fr_index npc, bool is_transfer);

#endif
