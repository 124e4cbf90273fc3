/* When an NPC that can fly takes off and lands. None of this concerns one that cannot. */
#ifndef FR_MIND_FLYING_H
#define FR_MIND_FLYING_H

#include "mind/state.h"

/* For a melee fighter: flies to a target that it cannot walk to, and strikes at its height. */
void fr_flying_match_target(fray_world *world, fr_index npc, fr_index target);
/* Takes off if it normally flies, or cannot walk there. */
void fr_flying_take_off_for(fray_world *world, fr_index npc, fr_position destination);
/* Flies or lands, as it did when it spawned. */
void fr_flying_reset(fray_world *world, fr_index npc);

#endif
