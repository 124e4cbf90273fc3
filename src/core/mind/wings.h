/* When an NPC that can fly takes off and lands. None of this concerns one that cannot. */
#ifndef FR_MIND_WINGS_H
#define FR_MIND_WINGS_H

#include "mind/state.h"

/* Whether taking off or landing would let it get at an enemy that it cannot as it is. */
bool fr_wings_would_help(const fray_world *world, fr_index npc, fr_index enemy);

/* For a melee fighter: flies to a target that it cannot walk to, and strikes at its height. */
void fr_wings_match(fray_world *world, fr_index npc, fr_index target);
/* Takes off if it is a flyer by nature, or cannot walk there. */
void fr_wings_set_out(fray_world *world, fr_index npc, fr_point destination);
/* Back to the height that it started at. */
void fr_wings_rest(fray_world *world, fr_index npc);

#endif
