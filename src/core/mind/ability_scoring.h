/* Choosing an ability by the `score` formulas, and by the host's pick_ability. */
#ifndef FR_MIND_ABILITY_SCORING_H
#define FR_MIND_ABILITY_SCORING_H

#include "mind/rotation.h"

/* Like fr_rotation_choose. An NPC that knows no ability with a score makes the built-in choice. */
fr_option fr_choose_by_score(fray_world *world, fr_index npc, fr_index subject, fr_purpose purpose);

#endif
