/*
 * NPCs in a free zone keep apart. One that moves goes round the others or waits for them, and one
 * that has stopped on top of another edges away. Nobody is ever shoved by someone else's move.
 */
#ifndef FR_MOVEMENT_CROWD_H
#define FR_MOVEMENT_CROWD_H

#include "movement/state.h"

/*
 * What an NPC does in place of `move`, which the walls allow and which heads for the offset `aim`.
 * Zero if bodies block it.
 */
fr_point fr_crowd_pass(fray_world *world, fr_index index, fr_point move, fr_point aim);

/*
 * Whether `other` is ahead of it in the queue for their target. In both kinds of zone a pack keeps
 * its order, so a queue stays a queue and its head is never held up.
 */
bool fr_crowd_must_follow(const fray_world *world, fr_index index, fr_index other);

/* Whether it would touch an NPC that is standing still, if it were at that offset. */
bool fr_crowd_is_taken(const fray_world *world, fr_index index, fr_point offset);

/* It was blocked: it waits a moment, and may then squeeze through those that it need not follow. */
void fr_crowd_hold_up(fray_world *world, fr_index index);

/* Whether a chaser that keeps being held up goes on waiting, as the one ahead has not left. */
bool fr_crowd_stays_in_line(fray_world *world, fr_index index);

/* For how long one that has stopped tries to get clear of others. */
static inline uint8_t fr_drift_ticks(const fray_world *world)
{
    return (uint8_t)(3 * world->tick_rate);
}

/* It may now be overlapping someone, so it will check when it next stands. */
static inline void fr_crowd_stir(fray_world *world, fr_index index)
{
    bool keeps_apart = !world->entities[index].is_player && !fr_is_on_tiles(world);
    world->movers[index].drift_wait = keeps_apart ? fr_drift_ticks(world) : 0;
}

/* For one that stands with a drift_wait: the offset by which it edges away in this tick. */
fr_point fr_crowd_drift(fray_world *world, fr_index index);

#endif
