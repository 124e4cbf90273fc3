/* NPCs that are far from every player sleep, and cost nothing. */
#ifndef FR_MIND_SLEEP_H
#define FR_MIND_SLEEP_H

#include "mind/state.h"

bool fr_sleep_create(fray_world *world);

/* Notes which districts are near a player, and wakes those who sleep in them. */
void fr_sleep_run(fray_world *world);

/* For one at peace: falls asleep if it may. True if it did. */
bool fr_sleep_try(fray_world *world, fr_index npc);

/* After loading: puts one that was saved asleep back to bed. */
void fr_sleep_restore(fray_world *world, fr_index npc);
/* For one that leaves the world. */
void fr_sleep_forget(fray_world *world, fr_index npc);

#endif
