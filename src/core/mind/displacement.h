/*
 * Knock-backs, pulls and fears move an NPC against its will. That must never make it evade or drop
 * its enemies, so it gets a longer leash, and the time to walk back.
 */
#ifndef FR_MIND_DISPLACEMENT_H
#define FR_MIND_DISPLACEMENT_H

#include "mind/state.h"

/* Call after it was moved. `source` may be FR_NOBODY. */
void fr_displacement_note(fray_world *world, fr_index npc, fr_index source);
/* Call when it is back at its post. */
void fr_displacement_clear(fray_world *world, fr_index npc);

/* The leash that its displacements have earned it; 0 if there were none. */
fr_length fr_displacement_leash(const fray_world *world, fr_index npc);

/* For an NPC with extra state: its fight cannot time out while it could still be walking back. */
void fr_displacement_keep_fighting(fray_world *world, fr_index npc, fr_index target);

/* If it was displaced to where no path leads home, teleports it to its post and returns true. */
bool fr_displacement_rescue(fray_world *world, fr_index npc, fr_index target);

#endif
