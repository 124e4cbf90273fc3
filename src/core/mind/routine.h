/* What an NPC does when nothing is the matter. */
#ifndef FR_MIND_ROUTINE_H
#define FR_MIND_ROUTINE_H

#include "mind/state.h"

/* As its owner, its schedule, its spawner or its definition says, in that order. */
fray_behavior fr_routine_of(const fray_world *world, fr_index npc);

/* Starts a new NPC off in that behaviour, with no event. */
void fr_routine_start(fray_world *world, fr_index npc);

void fr_routine_think(fray_world *world, fr_index npc);

#endif
