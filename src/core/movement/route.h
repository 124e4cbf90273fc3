/* A mover's route: finding it, keeping it true, and going along it. */
#ifndef FR_MOVEMENT_ROUTE_H
#define FR_MOVEMENT_ROUTE_H

#include "movement/state.h"

/* Leaves it with no route, and due to look for one. */
static inline void fr_route_clear(fray_world *world, fr_mover *mover)
{
    /* Few have a route at any one time, so they share the room. */
    if (mover->route.items) {
        FR_FREE(&world->store, mover->route);
    }
    mover->review_wait = 0;
    mover->is_routed = false;
    mover->is_stale = false;
    mover->is_partial = false;
}

/* Whether a free body can go straight along `offset`, but for brushing a corner where it starts. */
bool fr_can_go_straight(const fray_world *world, const fr_body *body, fr_point from,
                        fr_point offset);

/* From `from` to `to`, or to as near as it can get. That becomes its aim. */
void fr_route_find(fray_world *world, fr_index index, fr_point from, fr_point to);

/* Finds a walker's route again, if the ground has changed or it has been pushed off it. */
void fr_route_keep(fray_world *world, fr_index index);

/*
 * The same for one that follows a creature now at `at`, and also if that has gone far from its aim.
 * In a free zone it drops the route when it can go straight to `distance` from there.
 */
void fr_route_pursue(fray_world *world, fr_index index, fr_index target, fr_point at,
                     fr_length distance);

/* In a free zone: drops the turning points that it can pass by in a straight line. */
void fr_route_cut_corners(fray_world *world, fr_index index, fr_point from);

/* In a free zone: the offset that takes it `span` further from `from`. `span` keeps the rest. */
fr_point fr_route_glide(fray_world *world, fr_index index, fr_point from, fr_length *span);

/* On tiles: the step from `at` towards the turning point before `*left`, which counts them down. */
fr_cell fr_route_step(const fray_world *world, fr_index index, fr_cell at, uint32_t *left);

/* How far it has to go to `end`, by its route if it has one. */
int64_t fr_route_length(const fray_world *world, fr_index index, fr_point end);

#endif
