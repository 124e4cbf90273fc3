/* The behaviour state machine, and the timing of thought. */
#ifndef FR_MIND_BEHAVIOR_H
#define FR_MIND_BEHAVIOR_H

#include "mind/state.h"

/* The longest that a busy mind goes without a thought, which bounds its lag behind a teleport. */
#define FR_THINK_INTERVAL (FR_SECOND / 2)

bool fr_behavior_may_follow(fray_behavior from, fray_behavior to);

/* Takes up a behaviour and its speed, by way of idle if the table has no direct transition. */
void fr_set_behavior(fray_world *world, fr_index npc, fray_behavior behavior);

/* Stops the NPC, clears what the last activity left behind, and has it think. */
void fr_activity_begin(fray_world *world, fr_index npc, fr_activity activity);

bool fr_can_move(const fray_world *world, fr_index index);
/* Where a walk to that point would end: in a tile zone, on the centre of its footprint. */
fr_position fr_standing_point(const fray_world *world, fr_index index, fr_position point);

/* Tiles a second in that behaviour. */
fr_length fr_speed_in(const fray_world *world, fr_index npc, fray_behavior behavior);
/* The most that a creature could make, in tiles a second. */
fr_length fr_top_speed(const fray_world *world, fr_index index);

/* The soonest moment at which a gap that shrinks at this speed is seen to be closed. */
fr_time fr_closing_time(const fray_world *world, fr_length gap, fr_length speed);

/* Thinks again when its walk to there could have ended. */
void fr_think_on_arrival(fray_world *world, fr_index npc, fr_position destination);
/* Thinks again within `period`, at a moment of its own so that a crowd's thoughts spread out. */
void fr_think_every(fray_world *world, fr_index npc, fr_time period);

#endif
