/* What a player gains: experience and levels, and the kills that quests count. */
#ifndef FR_PROGRESS_PROGRESS_H
#define FR_PROGRESS_PROGRESS_H

#include "state/world.h"

void fr_experience_add(fray_world *world, fr_index index, int64_t amount);

/* Rewards the credited player, and those of its party who are near. */
void fr_progress_on_kill(fray_world *world, fr_index victim, fr_index credit);

/* Raises levels, and notices the quests that have become ready. */
void fr_progress_upkeep(fray_world *world);

#endif
