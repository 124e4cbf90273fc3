/* The behaviour state machine, and when an NPC thinks next. */
#ifndef FR_MIND_BEHAVIOR_H
#define FR_MIND_BEHAVIOR_H

#include "mind/state.h"
#include "movement/body.h"

/* The longest that an active NPC goes without thinking, and so how late it can notice anything. */
#define FR_THINK_INTERVAL (FR_SECOND / 2)

bool fr_behavior_may_follow(fray_behavior from, fray_behavior to);

/* Sets the behaviour and its speed. It passes through idle if there is no direct transition. */
void fr_set_behavior(fray_world *world, fr_index npc, fray_behavior behavior);

/* Stops the NPC, clears the state of its last activity, and makes it think soon. */
void fr_activity_begin(fray_world *world, fr_index npc, fr_activity activity);

static inline bool fr_can_move(const fray_world *world, fr_index index)
{
    return world->bodies[index].speed > 0 && !world->bodies[index].is_locked;
}

/* Where a walk to that point would end: in a tile zone, on the centre of its footprint. */
fr_position fr_standing_point(const fray_world *world, fr_index index, fr_position point);

/* Tiles a second in that behaviour. */
fr_length fr_speed_in(const fray_world *world, fr_index npc, fray_behavior behavior);
/* The fastest that a creature could move, in tiles a second. */
fr_length fr_top_speed(const fray_world *world, fr_index index);

/* The earliest time at which a gap that shrinks at this speed could be closed. */
fr_time fr_closing_time(const fray_world *world, fr_length gap, fr_length speed);

/* Thinks again at the earliest time that it could have walked there. */
void fr_think_at_destination(fray_world *world, fr_index npc, fr_position destination);
/* Thinks again within `period`. Each NPC has its own phase, to spread the load over ticks. */
void fr_think_every(fray_world *world, fr_index npc, fr_time period);

#endif
