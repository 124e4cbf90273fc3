/* The three parts that need more than the planner. Each is true if it has taken the plan's place.
 */
#ifndef FR_MIND_SPECIALTY_H
#define FR_MIND_SPECIALTY_H

#include "mind/fight.h"

/* A healer's, which comes before backing away. */
bool fr_specialty_heal(const fr_bout *bout);
/* A healer's out of a fight, for those that it can reach from where it stands. */
bool fr_specialty_tend(fray_world *world, fr_index npc);
/* A defender's or a rogue's. */
bool fr_specialty_play(const fr_bout *bout);

#endif
