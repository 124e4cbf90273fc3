/* The `flee` aura effect: a feared creature, player or NPC, runs from the caster. */
#ifndef FR_MIND_FEAR_H
#define FR_MIND_FEAR_H

#include "mind/state.h"

/* Runs after orders and minds, so that it replaces any movement goal that those have set. */
void fr_fear_run(fray_world *world);

/* Whether a fear has interrupted this player's chase, and is now over. */
bool fr_fear_has_released(const fray_world *world, fr_index player);
void fr_fear_resume_chase(fray_world *world, fr_index player);

#endif
