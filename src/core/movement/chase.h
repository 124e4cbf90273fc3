/* Where a chaser wants to stand: the part of chasing that free and host zones share. */
#ifndef FR_MOVEMENT_CHASE_H
#define FR_MOVEMENT_CHASE_H

#include "movement/slots.h"

/* One chaser, during one tick. */
typedef struct fr_chase {
    fray_world *world;
    fr_index index, target;
    fr_mover *mover;
    const fr_motor *motor;
    fr_reach_test reach;
    fr_point position;
    fr_point offset;      /* to where the target will be */
    fr_point target_move; /* in this tick */
    fr_length max_move;   /* in a free zone, the furthest that it can move in this tick */
} fr_chase;

/* `ahead` is where the target will be. */
static inline fr_chase fr_chase_of(fray_world *world, fr_index index, fr_index target,
                                   const fr_motor *motor, fr_point ahead)
{
    const fr_grid *grid = fr_grid_of(world);
    return (fr_chase){
        .world = world,
        .index = index,
        .target = target,
        .mover = &world->movers[index],
        .motor = motor,
        .reach = fr_reach_test_of(world, index, target, world->movers[index].range),
        .position = motor->body->position,
        .offset = fr_grid_offset(grid, motor->body->position, ahead),
        .target_move = fr_grid_offset(grid, world->bodies[target].position, ahead),
    };
}

FR_INLINE bool fr_chase_reaches_after(const fr_chase *chase, fr_point move)
{
    fr_point offset = fr_point_subtract(chase->offset, move);
    return fr_point_is_within(offset, chase->reach.distance) &&
           fr_reach_at_offset(&chase->reach, fr_point_add(chase->position, move), offset) ==
               FRAY_REFUSAL_NONE;
}

/* The offset to the nearest point at `distance` from the target. */
static inline fr_point fr_chase_to_distance(const fr_chase *chase, fr_length distance)
{
    fr_point toward = fr_point_is_zero(chase->offset) ? chase->motor->body->facing : chase->offset;
    return fr_point_subtract(chase->offset, fr_point_resize(toward, distance));
}

/*
 * A melee chaser behind a fleeing target keeps closing even when in reach. The distance that it
 * gains lets it keep up around a corner.
 */
static inline bool fr_chase_is_close_behind(const fr_chase *chase)
{
    return chase->mover->range == 0 && chase->motor->body->is_moving &&
           fr_dot(chase->target_move, chase->offset) > 0;
}

/* It sprints if its target does, even without being told to. */
static inline bool fr_chase_may_sprint(const fr_chase *chase)
{
    return ((chase->mover->flags & FR_MOVE_SPRINT) || chase->reach.target->is_sprinting) &&
           fr_motor_can_sprint(chase->motor);
}

/* Stops circling unless the target is in reach and standing still. */
bool fr_chase_keeps_circling(fray_world *world, fr_index index, fr_index target);

/* Its speed multiplier in this tick, in any kind of zone. */
static inline fr_fixed fr_chase_pace(fray_world *world, fr_index index, fr_index target)
{
    const fr_mover *mover = &world->movers[index];
    if ((mover->flags & FR_MOVE_CIRCLING) && fr_chase_keeps_circling(world, index, target)) {
        return mover->pace;
    }
    return world->entities[index].is_player ? FR_ONE
                                            : world->settings->behavior_speed[FRAY_BEHAVIOR_CHASE];
}

/* Each of these returns true and sets `aim`, an offset from the chaser, if it should move there. */
bool fr_chase_aim_for_slot(const fr_chase *chase, fr_point *aim);
bool fr_chase_aim_to_wait(const fr_chase *chase, fr_point *aim); /* in an outer ring */
bool fr_chase_aim_to_circle(const fr_chase *chase, fr_point *aim);

#endif
