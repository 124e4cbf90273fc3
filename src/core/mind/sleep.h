/* NPCs that are far from every player sleep, and cost nothing. */
#ifndef FR_MIND_SLEEP_H
#define FR_MIND_SLEEP_H

#include "mind/state.h"

bool fr_sleep_create(fray_world *world);

/* Marks the sectors that are near a player, and wakes the NPCs that sleep in them. */
void fr_sleep_run(fray_world *world);

/* For an NPC at peace: falls asleep if it may. True if it did. */
bool fr_sleep_try(fray_world *world, fr_index npc);

/* After loading: rebuilds whether it is awake, and its link in the list of sleepers. */
void fr_sleep_restore(fray_world *world, fr_index npc);
/* Unlinks it from the list of sleepers, if it is asleep. */
void fr_sleep_forget(fray_world *world, fr_index npc);

#endif
