/* NPCs that fight together. Each function allows an NPC that is in no group. */
#ifndef FR_MIND_GROUP_H
#define FR_MIND_GROUP_H

#include "mind/state.h"

/* These two use the group that is named in its mind. */
void fr_group_join(fray_world *world, fr_index npc);
void fr_group_leave(fray_world *world, fr_index npc);
void fr_group_change(fray_world *world, fr_index npc, fr_name group);

/* Calls the members who are at peace into a fight, if the enemy is within their leashes. */
void fr_group_call(fray_world *world, fr_index npc, fr_index enemy);
/* If it is the group's tank, makes the others switch to its target. */
void fr_group_lead(fray_world *world, fr_index npc);

/* Each gives FR_NOBODY if there is none. */
fr_index fr_group_tank_target(fray_world *world, fr_index npc);
fr_index fr_group_target(fray_world *world, fr_index npc); /* of any member */
fr_index fr_group_support(fray_world *world, fr_index npc);
fr_index fr_group_leader(fray_world *world, fr_index npc);

#endif
