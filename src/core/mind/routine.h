/* What an NPC does when nothing is the matter. */
#ifndef FR_MIND_ROUTINE_H
#define FR_MIND_ROUTINE_H

#include "mind/state.h"

/* Starts a new NPC off in the behaviour of its routine, with no event. */
void fr_routine_start(fray_world *world, fr_index npc);

void fr_routine_think(fray_world *world, fr_index npc);

#endif
