/* What an NPC does at peace: standing, patrolling, wandering or following. */
#ifndef FR_MIND_ROUTINE_H
#define FR_MIND_ROUTINE_H

#include "mind/state.h"

/* Gives a new NPC the behaviour of its routine, without an event. */
void fr_routine_start(fray_world *world, fr_index npc);

void fr_routine_think(fray_world *world, fr_index npc);

#endif
