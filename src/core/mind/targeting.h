/* Whom an NPC fights. */
#ifndef FR_MIND_TARGETING_H
#define FR_MIND_TARGETING_H

#include "mind/state.h"

/* Sets a new target, and starts the timers that go with one. */
void fr_target_take(fray_world *world, fr_index npc, fr_index target);

/* For an NPC without a target: the best enemy that it can reach, or FR_NOBODY. */
fr_index fr_target_pick(fray_world *world, fr_index npc);

/* If fr_target_pick found nobody: the enemy to chase until it times out as unreachable, if any. */
fr_index fr_target_unreachable(const fray_world *world, fr_index npc);

/* For an NPC with a target: reconsiders it when that is due. It may switch, or drop the target. */
void fr_target_review(fray_world *world, fr_index npc);

/* The highest on its threat list, or FR_NOBODY. */
fr_index fr_top_threat(const fray_world *world, fr_index npc);

#endif
