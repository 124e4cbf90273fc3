/* Footwork in a fight: retreats, variety moves, and the stumbling of the confused. */
#ifndef FR_MIND_MANEUVER_H
#define FR_MIND_MANEUVER_H

#include "mind/fight.h"

/* A tile more once it is backing from a pursuer, or it would stop and start at every step. */
fr_length fr_comfort_distance(const fr_fight *fight);
/* Whether it can move, and has some of its allowance for retreating left. */
bool fr_may_retreat(fray_world *world, fr_index npc);
/* Backs away, or makes an emergency retreat. False if it is cornered. */
bool fr_retreat(const fr_fight *fight, fray_plan plan);
/* Stops the allowance running down, if it is. */
void fr_retreat_end(fray_world *world, fr_index npc);
/*
 * For one that must close in. If backing away is what lost it its range or its sight, that uses up
 * the allowance, or it would go to and fro.
 */
void fr_retreat_give_up(const fr_fight *fight);

/* Runs to a spot, using what it can on the way. */
void fr_reposition(const fr_fight *fight, fr_position spot, fr_reason reason);

/* Each of these two is true if it has taken the place of the plan. */
bool fr_variety(const fr_fight *fight, fray_plan plan);
bool fr_stumble(const fr_fight *fight);

#endif
