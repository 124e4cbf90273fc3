/* Setting and ending movement goals. */
#include "movement/host_zone.h"
#include "movement/route.h"
#include "movement/slots.h"

/* How many waypoints can be queued after the current one. */
#define MAX_WAYPOINTS 256

fr_goal fr_move_goal(const fray_world *world, fr_index index)
{
    return (fr_goal)world->movers[index].goal;
}

static void begin_goal(fray_world *world, fr_index index, fr_goal goal, uint32_t flags)
{
    fr_mover *mover = &world->movers[index];
    if (!(flags & FR_MOVE_KEEP_SLOT)) {
        fr_slot_release(world, index);
        mover->target = (fray_entity){0};
    }
    if (mover->queues) {
        mover->queues->waypoints.count = 0;
    }
    mover->goal = (uint8_t)goal;
    mover->flags = (uint8_t)flags;
    mover->is_for_one_tick = false;
    mover->pause_timer = 0;
    mover->blocked_count = 0;
    mover->leader = (fray_entity){0};
    fr_route_clear(world, mover);
    fr_bits_add(fr_set_of(world, FR_SET_BUSY), index);
    if (fr_is_host_zone(world)) {
        fr_host_on_new_goal(world, index);
    }
    if (goal == FR_GOAL_CHASE) {
        fr_bits_add(fr_set_of(world, FR_SET_CHASING), index);
    } else {
        fr_bits_remove(fr_set_of(world, FR_SET_CHASING), index);
    }
}

void fr_move_stop(fray_world *world, fr_index index)
{
    begin_goal(world, index, FR_GOAL_NONE, 0);
}

void fr_move_steer(fray_world *world, fr_index index, fr_point direction, uint32_t flags)
{
    begin_goal(world, index, fr_point_is_zero(direction) ? FR_GOAL_NONE : FR_GOAL_STEER, flags);
    world->movers[index].aim = direction;
}

static bool append_waypoint(fray_world *world, fr_index index, fr_position to, uint32_t flags)
{
    fr_move_queues *queues = fr_move_queues_of(world, index);
    return queues && queues->waypoints.count < MAX_WAYPOINTS &&
           FR_PUSH(&world->store, queues->waypoints, (fr_waypoint){to, (uint8_t)flags}) &&
           (fr_is_host_zone(world) || fr_can_walk_to(world, index, to));
}

static void set_destination(fray_world *world, fr_index index, fr_position to)
{
    if (fr_is_host_zone(world)) {
        world->movers[index].aim = fr_flat(to);
        world->hosted[index].aim_height = to.height;
    } else {
        fr_route_find(world, index, world->bodies[index].position, fr_flat(to));
    }
}

bool fr_move_walk_to(fray_world *world, fr_index index, fr_position to, uint32_t flags)
{
    fr_mover *mover = &world->movers[index];
    bool is_walking = mover->goal == FR_GOAL_WALK;
    to = fr_is_host_zone(world) ? fr_clamp_position(to) : to;
    if (is_walking && (flags & FR_MOVE_APPEND)) {
        return append_waypoint(world, index, to, flags);
    }
    bool has_waypoints = mover->queues && mover->queues->waypoints.count > 0;
    bool is_same_point = fr_point_equal(mover->aim, fr_flat(to)) &&
                         (!fr_is_host_zone(world) || world->hosted[index].aim_height == to.height);
    if (!is_walking || has_waypoints || mover->flags != flags || !is_same_point) {
        begin_goal(world, index, FR_GOAL_WALK, flags);
        set_destination(world, index, to);
    }
    return !mover->is_partial;
}

static void pursue(fray_world *world, fr_index index, fr_goal goal, fr_index target,
                   fr_length range, uint32_t flags)
{
    fr_mover *mover = &world->movers[index];
    fray_entity entity = fr_entity_at(world, target);
    bool is_same_target = mover->target.id == entity.id;
    if (mover->goal != goal || !is_same_target) {
        bool keeps_slot = is_same_target && goal == FR_GOAL_CHASE;
        begin_goal(world, index, goal, keeps_slot ? FR_MOVE_KEEP_SLOT : 0);
        mover->target = entity;
        if (keeps_slot) {
            fr_slot_seek(world, index);
        }
    }
    if (mover->range != range) {
        mover->range = range;
        mover->repath_timer = 0;
        fr_slot_invalidate(world, index);
    }
    if (mover->flags & FR_MOVE_CIRCLING) {
        fr_slot_seek(world, index);
    }
    mover->flags = (uint8_t)flags;
}

void fr_move_approach(fray_world *world, fr_index index, fr_index target, fr_length distance,
                      uint32_t flags)
{
    pursue(world, index, FR_GOAL_APPROACH, target, distance, flags);
}

void fr_move_chase(fray_world *world, fr_index index, fr_index target, fr_length range,
                   uint32_t flags)
{
    pursue(world, index, FR_GOAL_CHASE, target, range, flags);
}

void fr_move_circle_to(fray_world *world, fr_index index, fr_point side)
{
    fr_mover *mover = &world->movers[index];
    fr_route_clear(world, mover);
    mover->flags |= FR_MOVE_CIRCLING;
    mover->aim = side;
}

bool fr_move_is_queuing(const fray_world *world, fr_index index)
{
    const fr_mover *mover = &world->movers[index];
    return mover->goal == FR_GOAL_CHASE &&
           (mover->ring >= FR_RING_OUTER || mover->blocked_count > 0);
}

void fr_move_set_pace(fray_world *world, fr_index index, fr_fixed pace)
{
    world->movers[index].pace = (int32_t)fr_clamp(pace, 0, 1000 * FR_ONE);
}

void fr_move_set_speed(fray_world *world, fr_index index, fr_length speed)
{
    world->bodies[index].speed = speed;
}

void fr_move_set_status(fray_world *world, fr_index index, fr_move_status status)
{
    bool starts_cast = status.is_held_by_cast && !world->movers[index].status.is_held_by_cast;
    world->movers[index].status = status;
    /* Outside a step, it is a load that restores a cast. */
    if (fr_is_host_zone(world) && starts_cast && world->is_stepping) {
        fr_host_on_cast_start(world, index);
    }
}

void fr_move_set_locked(fray_world *world, fr_index index, bool is_locked)
{
    world->bodies[index].is_locked = is_locked;
}
