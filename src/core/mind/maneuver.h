/* Movement in a fight: retreats, variety moves, and stumbling when confused. */
#ifndef FR_MIND_MANEUVER_H
#define FR_MIND_MANEUVER_H

#include "mind/fight.h"

/* Its comfort distance, plus a tile while it backs from a pursuer so that it does not stutter. */
fr_length fr_comfort_distance(const fr_fight *fight);
/* Whether it can move, and has some of its `retreat_time` left. */
bool fr_may_retreat(fray_world *world, fr_index npc);
/* Backs away, or makes an emergency retreat. False if it is cornered. */
bool fr_retreat(const fr_fight *fight, fray_plan plan);
/* Stops using up its retreat time, if it was. */
void fr_retreat_end(fray_world *world, fr_index npc);
/*
 * For an NPC that must close in. If its own retreat lost it its range or sight, it forfeits the
 * rest of its retreat time; otherwise it would move back and forth.
 */
void fr_retreat_forfeit(const fr_fight *fight);

/* Runs to a spot, using what it can on the way. */
void fr_reposition(const fr_fight *fight, fr_position spot, fr_reason reason);

/* These two return true if they have replaced the plan. */
bool fr_variety(const fr_fight *fight, fray_plan plan);
bool fr_stumble(const fr_fight *fight);

#endif
