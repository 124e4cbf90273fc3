/* Teleports and warps, for the files in this folder. */
#ifndef FR_MOVEMENT_TELEPORT_H
#define FR_MOVEMENT_TELEPORT_H

#include "movement/state.h"

/* Call after an instant move: its route, slot and overlaps must all be checked again. */
void fr_move_invalidate(fray_world *world, fr_index index);

/* Moves it to a position where it fits, and raises FRAY_EVENT_TELEPORT. */
void fr_move_jump_to(fray_world *world, fr_index index, fr_point position);

/* For a player who has just walked `offset`, going `rise` up. */
void fr_take_warp(fray_world *world, fr_index index, fr_point offset, fr_length rise);

#endif
