/* The three parts that need more than the planner. Each is true if it has taken the plan's place.
 */
#ifndef FR_MIND_SPECIALTY_H
#define FR_MIND_SPECIALTY_H

#include "mind/fight.h"

/* A healer's, which comes before backing away. */
bool fr_healer_act(const fr_fight *fight);
/* A healer's out of a fight, for those that it can reach from where it stands. */
bool fr_healer_act_at_peace(fray_world *world, fr_index npc);
bool fr_defender_act(const fr_fight *fight);
bool fr_rogue_act(const fr_fight *fight);

#endif
