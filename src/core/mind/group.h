/* NPCs that fight together. Each function allows an NPC that is in no group. */
#ifndef FR_MIND_GROUP_H
#define FR_MIND_GROUP_H

#include "mind/state.h"

/* These two go by the group that its mind names. */
void fr_group_join(fray_world *world, fr_index npc);
void fr_group_leave(fray_world *world, fr_index npc);
void fr_group_change(fray_world *world, fr_index npc, fr_name group);

/* Brings the members who are at peace into a fight, if their leashes reach. */
void fr_group_call(fray_world *world, fr_index npc, fr_index enemy);
/* If it is the group's tank, has the others take up its target. */
void fr_group_lead(fray_world *world, fr_index npc);

/* Each gives FR_NOBODY if there is none. */
fr_index fr_group_tank_target(fray_world *world, fr_index npc);
fr_index fr_group_target(fray_world *world, fr_index npc); /* of any member */
fr_index fr_group_support(fray_world *world, fr_index npc);
fr_index fr_group_leader(fray_world *world, fr_index npc);

#endif
