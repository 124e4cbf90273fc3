/*
 * An intent is the move that a body will make in this tick. Each of these works one out for a kind
 * of goal, finishes the motor's tick and returns the move as an offset.
 */
#ifndef FR_MOVEMENT_INTENTS_H
#define FR_MOVEMENT_INTENTS_H

#include "movement/state.h"

/* For a walk or an approach. */
fr_point fr_walk_freely(fray_world *world, fr_index index, const fr_motor *motor);
fr_point fr_walk_on_tiles(fray_world *world, fr_index index, const fr_motor *motor);

/* The target is active, and its own intent is resolved unless the two are in a cycle. */
fr_point fr_chase_freely(fray_world *world, fr_index index, fr_index target, const fr_motor *motor);
fr_point fr_chase_on_tiles(fray_world *world, fr_index index, fr_index target,
                           const fr_motor *motor);

/* Chasers, their targets and fighting NPCs reserve their tiles while intents are resolved. */
void fr_reserve_tiles(fray_world *world);
void fr_release_tiles(fray_world *world);

#endif
