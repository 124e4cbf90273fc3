/* Routes: finding, refreshing and following a mover's path. */
#ifndef FR_MOVEMENT_ROUTE_H
#define FR_MOVEMENT_ROUTE_H

#include "movement/state.h"

/* Drops the route, so that the next check candidates for a new one. */
static inline void fr_route_clear(fray_world *world, fr_mover *mover)
{
    /* Few movers have a route at any one time, so return the memory for reuse. */
    if (mover->route.items) {
        FR_FREE(&world->store, mover->route);
    }
    mover->repath_timer = 0;
    mover->has_route = false;
    mover->needs_repath = false;
    mover->is_partial = false;
}

/* Whether a circle can move straight by `offset`. It may brush a corner where it starts. */
bool fr_can_go_straight(const fray_world *world, const fr_body *body, fr_point from,
                        fr_point offset);

/* Finds a route to `to`, or as close as possible, and sets the mover's `aim` to `to`. */
void fr_route_find(fray_world *world, fr_index index, fr_point from, fr_point to);

/* Finds a walker's route again if tiles have changed or it has been pushed off the route. */
void fr_route_refresh(fray_world *world, fr_index index);

/*
 * Like fr_route_refresh when following a creature now at `at`; also finds a new route if that
 * creature has moved far. In a free zone, drops the route once a straight line gets within
 * `distance`.
 */
void fr_route_pursue(fray_world *world, fr_index index, fr_index target, fr_point at,
                     fr_length distance);

/* In a free zone: drops the turning points that a straight line can skip (string pulling). */
void fr_route_cut_corners(fray_world *world, fr_index index, fr_point from);

/* In a free zone: advances up to `*max_move` along the route, and leaves the unused part there. */
fr_point fr_route_advance(fray_world *world, fr_index index, fr_point from, fr_length *max_move);

/*
 * In a tile zone: the step from `at` towards turning point `*left - 1`. Reaching it lowers `*left`.
 */
fr_cell fr_route_step(const fray_world *world, fr_index index, fr_cell at, uint32_t *left);

/* How far it has to go to `end`, by its route if it has one. */
int64_t fr_route_length(const fray_world *world, fr_index index, fr_point end);

#endif
