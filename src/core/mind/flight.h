/* When an NPC that can fly takes off and lands. None of this concerns one that cannot. */
#ifndef FR_MIND_FLIGHT_H
#define FR_MIND_FLIGHT_H

#include "mind/state.h"

/* For a melee fighter: flies to a target that it cannot walk to, and strikes at its height. */
void fr_flight_match_target(fray_world *world, fr_index npc, fr_index target);
/* Takes off if it is a flyer by nature, or cannot walk there. */
void fr_flight_take_off_for(fray_world *world, fr_index npc, fr_position destination);
/* Back to the height that it started at. */
void fr_flight_reset(fray_world *world, fr_index npc);

#endif
