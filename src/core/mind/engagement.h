/* Entering a fight, keeping a target, and the ways that a fight ends. */
#ifndef FR_MIND_ENGAGEMENT_H
#define FR_MIND_ENGAGEMENT_H

#include "mind/fight.h"

/* Whether it has abilities, and is not a passive pet. */
bool fr_will_fight(const fray_world *world, fr_index npc);

/* Starts a fight, and picks a target. `enemy`, which may be FR_NOBODY, joins its threat list. */
void fr_fight_begin(fray_world *world, fr_index npc, fr_index enemy);
/* Starts a fight against exactly that target, as for an order. */
void fr_fight_begin_against(fray_world *world, fr_index npc, fr_index target);
/* If it is fighting, drops its target and cancels any cast. The caller sets the next activity. */
void fr_fight_break_off(fray_world *world, fr_index npc);
/* The same, and it leaves combat at once and goes back to its routine. */
void fr_fight_abandon(fray_world *world, fr_index npc);

/* Checks its leash and reviews its target. Returns that, or FR_NOBODY if the fight has ended. */
fr_index fr_fight_update_target(fray_world *world, fr_index npc);
/* Runs the unreachable timer. False if that has run out, and the plan no longer applies. */
bool fr_check_reachable(const fr_fight *fight, fray_plan plan);

#endif
