/* Putting a body somewhere without walking. */
#ifndef FR_MOVEMENT_PLACE_H
#define FR_MOVEMENT_PLACE_H

#include "movement/state.h"

/* In a tile zone, a point stands for the footprint whose centre is nearest. */
bool fr_body_fits(const fray_world *world, const fr_body *body, fr_point at);

/* The position within an open footprint that is nearest to `wanted`. */
fr_point fr_fit_within(const fray_world *world, const fr_body *body, fr_cell corner,
                       fr_point wanted);

/* If the body fits nowhere at all, some point inside the zone. */
fr_point fr_nearest_fit(const fray_world *world, const fr_body *body, fr_point at);

/* It is somewhere new, so its route, its slot and its neighbours need another look. */
void fr_move_disturb(fray_world *world, fr_index index);

/* Changes the ground and records that, but moves no one. */
void fr_ground_change(fray_world *world, fr_cell cell, fray_tile tile);

/* For a player who has just walked `offset`. */
void fr_take_warp(fray_world *world, fr_index index, fr_point offset);

#endif
