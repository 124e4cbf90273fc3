/* Walking round to one side of the target. A `side` is a direction from the target. */
#ifndef FR_MIND_SIDES_H
#define FR_MIND_SIDES_H

#include "mind/fight.h"

/* How often an NPC corrects its course while it walks to a spot beside a moving creature. */
#define FR_STEERING_INTERVAL (FR_SECOND / 5)

/* Whether it is within reach, and within 45 degrees of that side. */
bool fr_is_on_side(const fr_fight *fight, fr_point side);

/* How much nearer it must come before it steers for a side; negative once it is that near. */
fr_length fr_distance_to_steering_range(const fr_fight *fight);

/* Starts for that side. False if it is there already, is still far off, or cannot stand there. */
bool fr_go_to_side(const fr_fight *fight, fr_point side, fr_reason reason);

#endif
