/* Whether an ability that an NPC could use would be wasted, or would undo a friend's work. */
#ifndef FR_MIND_USEFULNESS_H
#define FR_MIND_USEFULNESS_H

#include "mind/state.h"

/* Whether it has an effect or an area that fr_is_wasted knows how to judge. */
bool fr_is_situational(const fray_defs *defs, const fr_ability *ability);

/* Whether none of its effects would do anything. `subject` is the enemy or ally that it is for. */
bool fr_is_wasted(const fray_world *world, fr_index npc, fray_def ability, fr_index subject);

/* Whether its area would break crowd control on an enemy other than `subject`. */
bool fr_would_break_control(const fray_world *world, fr_index npc, fray_def ability,
                            fr_index subject);

#endif
