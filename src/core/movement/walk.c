/* Walking to points, and up to creatures, by ordinary paths. */
#include "movement/crowd.h"
#include "movement/intents.h"
#include "movement/route.h"
#include "space/circle.h"

static bool has_waypoints(const fr_mover *mover)
{
    return mover->queues && mover->queues->waypoints.count > 0;
}

/* Whether it has a route left to follow, starting on the next queued waypoint if needed. */
static bool has_way_to_go(fray_world *world, fr_index index, fr_point from)
{
    fr_mover *mover = &world->movers[index];
    while (mover->route.count == 0 && has_waypoints(mover)) {
        fr_waypoint next = mover->queues->waypoints.items[0];
        FR_REMOVE(mover->queues->waypoints, 0);
        mover->flags = next.flags;
        fr_route_find(world, index, from, fr_flat(next.point));
    }
    return mover->route.count > 0;
}

static void end_walk(fray_world *world, fr_index index)
{
    fr_move_steer(world, index, FR_NO_MOVE, world->movers[index].flags & FR_MOVE_KEEP_SLOT);
}

static bool has_approached(const fray_world *world, fr_index index, fr_point from)
{
    const fr_mover *mover = &world->movers[index];
    if (mover->goal != FR_GOAL_APPROACH) {
        return false;
    }
    fr_point at = world->bodies[fray_entity_index(mover->target)].position;
    return fr_grid_is_within(fr_grid_of(world), from, at, mover->range) &&
           fr_grid_has_sight(fr_grid_of(world), from, at);
}

/* Updates its route for this tick. False if its goal has ended. */
static bool prepare_route(fray_world *world, fr_index index, bool can_move)
{
    fr_mover *mover = &world->movers[index];
    fr_point position = world->bodies[index].position;
    if (mover->goal == FR_GOAL_WALK) {
        if (can_move) {
            fr_route_refresh(world, index);
        }
        return has_way_to_go(world, index, position) || mover->needs_repath;
    }
    fr_index target = fr_index_of(world, mover->target);
    if (target == FR_NOBODY || has_approached(world, index, position)) {
        return false;
    }
    if (!can_move) {
        return true;
    }
    mover->needs_repath =
        mover->needs_repath || (mover->has_route && mover->route.count == 0 &&
                                !fr_point_equal(mover->aim, world->bodies[target].position));
    fr_route_pursue(world, index, target, world->bodies[target].position, mover->range);
    return !mover->has_route || mover->route.count > 0;
}

/* An approach ends only as a tick begins, since its target may be moving on in this one. */
static bool has_arrived(const fr_mover *mover)
{
    return mover->goal == FR_GOAL_WALK && mover->route.count == 0 && !has_waypoints(mover) &&
           !mover->needs_repath;
}

/* Moves straight at the target: to just inside the distance, or well inside if the target moves. */
static fr_point close_in(fray_world *world, fr_index index, fr_length max_move, fr_point *aim)
{
    fr_mover *mover = &world->movers[index];
    const fr_body *body = &world->bodies[index];
    const fr_body *target = &world->bodies[fray_entity_index(mover->target)];
    *aim = fr_grid_offset(fr_grid_of(world), body->position, target->position);
    fr_length margin = target->is_moving ? max_move : FR_TILE / 32;
    int64_t excess = fr_point_length(*aim) - fr_max(mover->range - margin, 0);
    fr_point wanted = fr_point_resize(*aim, (fr_length)fr_clamp(excess, 0, max_move));
    fr_point move = fr_circle_slide(fr_mask_of(world, body), body->position, wanted, body->radius);
    if (excess <= 0 || !fr_point_equal(move, wanted)) {
        mover->repath_timer = 0;
    }
    return move;
}

static fr_point follow_route(fray_world *world, fr_index index, fr_length max_move, fr_point *aim)
{
    fr_mover *mover = &world->movers[index];
    fr_point position = world->bodies[index].position;
    fr_point move = FR_NO_MOVE;
    uint8_t flags = mover->flags;
    /* Leftover movement goes towards the next waypoint, if that is walked at the same speed. */
    while (max_move > 0 &&
           has_way_to_go(world, index, fr_grid_shift(fr_grid_of(world), position, move)) &&
           !((flags ^ mover->flags) & (FR_MOVE_SPRINT | FR_MOVE_NO_RUN))) {
        move = fr_point_add(
            move, fr_route_advance(world, index, fr_point_add(position, move), &max_move));
    }
    *aim = mover->route.count > 0 ? fr_grid_offset(fr_grid_of(world), position,
                                                   mover->route.items[mover->route.count - 1])
                                  : move;
    return move;
}

/* If another NPC is standing on the destination, being beside it counts as arriving. */
static bool is_as_near_as_it_gets(const fray_world *world, fr_index index, fr_point aim)
{
    const fr_mover *mover = &world->movers[index];
    fr_length beside = 2 * (world->bodies[index].radius + world->movement->max_radius);
    return mover->goal == FR_GOAL_WALK && mover->route.count <= 1 && !has_waypoints(mover) &&
           fr_point_is_within(aim, beside) && fr_crowd_is_taken(world, index, aim);
}

static fr_point avoid_others(fray_world *world, fr_index index, fr_point wanted, fr_point aim)
{
    fr_mover *mover = &world->movers[index];
    fr_point move = fr_crowd_avoid(world, index, wanted, aim);
    if (fr_point_equal(move, wanted)) {
        return move;
    }
    if (is_as_near_as_it_gets(world, index, aim)) {
        mover->route.count = 0;
        return FR_NO_MOVE;
    }
    /* If the route was used up, this detour means that it needs a new one. */
    mover->needs_repath = mover->has_route && mover->route.count == 0;
    if (fr_point_is_zero(move)) {
        fr_crowd_on_blocked(world, index);
    }
    return move;
}

fr_point fr_walk_freely(fray_world *world, fr_index index, const fr_motor *motor)
{
    fr_mover *mover = &world->movers[index];
    bool can_move = fr_count_down(&mover->pause_timer) && motor->speed > 0;
    bool is_under_way = prepare_route(world, index, can_move);
    fr_point move = FR_NO_MOVE;
    bool sprint = false;
    if (is_under_way && can_move) {
        sprint = fr_wants_to_sprint(mover) && fr_motor_can_sprint(motor);
        fr_length max_move = fr_motor_max_move(motor, sprint);
        fr_point aim;
        move = mover->has_route ? follow_route(world, index, max_move, &aim)
                                : close_in(world, index, max_move, &aim);
        move = avoid_others(world, index, move, aim);
    }
    fr_motor_finish_move(motor, move, sprint);
    if (!is_under_way || has_arrived(mover)) {
        end_walk(world, index);
    }
    return move;
}

/* Takes the next step, unless it has arrived or this is a sprint step where that is not allowed. */
static bool take_step(fray_world *world, fr_index index, bool is_running, fr_point *move)
{
    fr_mover *mover = &world->movers[index];
    const fr_body *body = &world->bodies[index];
    fr_point at = fr_grid_shift(fr_grid_of(world), body->position, *move);
    if (has_approached(world, index, at) || !has_way_to_go(world, index, at) ||
        (is_running && !fr_wants_to_sprint(mover))) {
        return false;
    }
    fr_cell corner = fr_footprint_corner(at, body->size);
    fr_cell step = fr_route_step(world, index, corner, &mover->route.count);
    if (!fr_step_is_open(fr_mask_of(world, body), corner, body->size, step)) {
        mover->needs_repath = true;
        return false;
    }
    *move = fr_point_add(*move, (fr_point){step.x * FR_TILE, step.y * FR_TILE});
    return true;
}

fr_point fr_walk_on_tiles(fray_world *world, fr_index index, const fr_motor *motor)
{
    int32_t beats = fr_motor_beats(motor);
    bool is_under_way = prepare_route(world, index, beats > 0);
    fr_point move = FR_NO_MOVE;
    int32_t taken = 0;
    bool has_run = false;
    for (; is_under_way && taken < beats && take_step(world, index, false, &move); taken++) {
        if (fr_wants_to_sprint(&world->movers[index]) && fr_motor_can_sprint(motor) &&
            take_step(world, index, true, &move)) {
            has_run = true;
        }
    }
    fr_motor_finish_steps(motor, taken, has_run);
    if (!is_under_way || has_arrived(&world->movers[index])) {
        end_walk(world, index);
    }
    return move;
}
