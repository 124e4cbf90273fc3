/*
 * One tick's move for each kind of goal. Each of these ends the tick for the body's legs, and
 * returns the offset that it will move by.
 */
#ifndef FR_MOVEMENT_INTENTS_H
#define FR_MOVEMENT_INTENTS_H

#include "movement/state.h"

/* For a walk or an approach. */
fr_point fr_walk_freely(fray_world *world, fr_index index, const fr_legs *legs);
fr_point fr_walk_on_tiles(fray_world *world, fr_index index, const fr_legs *legs);

/* The target is active, and its own intent is resolved unless the two are in a cycle. */
fr_point fr_chase_freely(fray_world *world, fr_index index, fr_index target, const fr_legs *legs);
fr_point fr_chase_on_tiles(fray_world *world, fr_index index, fr_index target, const fr_legs *legs);

/* Chasers, their targets and fighting NPCs hold the tiles where they will be, as intents resolve.
 */
void fr_reserve_tiles(fray_world *world);
void fr_release_tiles(fray_world *world);

#endif
