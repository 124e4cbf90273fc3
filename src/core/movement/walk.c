/* Walking to points, and up to creatures, by ordinary paths. */
#include "movement/crowd.h"
#include "movement/intents.h"
#include "movement/route.h"
#include "space/circle.h"

static bool wants_to_run(const fr_mover *mover)
{
    return (mover->flags & (FR_MOVE_SPRINT | FR_MOVE_NO_RUN)) == FR_MOVE_SPRINT;
}

static bool has_stops(const fr_mover *mover)
{
    return mover->agenda && mover->agenda->stops.count > 0;
}

/* Whether it has a way to go from `from`, once it has taken up its next stop if need be. */
static bool has_way_to_go(fray_world *world, fr_index index, fr_point from)
{
    fr_mover *mover = &world->movers[index];
    while (mover->route.count == 0 && has_stops(mover)) {
        fr_stop stop = mover->agenda->stops.items[0];
        FR_REMOVE(mover->agenda->stops, 0);
        mover->flags = stop.flags;
        fr_route_find(world, index, from, stop.point);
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

/* Readies its route for this tick. False if its goal has ended instead. */
static bool set_out(fray_world *world, fr_index index, bool can_move)
{
    fr_mover *mover = &world->movers[index];
    fr_point position = world->bodies[index].position;
    if (mover->goal == FR_GOAL_WALK) {
        if (can_move) {
            fr_route_keep(world, index);
        }
        return has_way_to_go(world, index, position) || mover->is_stale;
    }
    fr_index target = fr_index_of(world, mover->target);
    if (target == FR_NOBODY || has_approached(world, index, position)) {
        return false;
    }
    if (!can_move) {
        return true;
    }
    mover->is_stale =
        mover->is_stale || (mover->is_routed && mover->route.count == 0 &&
                            !fr_point_equal(mover->aim, world->bodies[target].position));
    fr_route_pursue(world, index, target, world->bodies[target].position, mover->range);
    return !mover->is_routed || mover->route.count > 0;
}

/* An approach ends only as a tick begins, since its target may be moving on in this one. */
static bool has_arrived(const fr_mover *mover)
{
    return mover->goal == FR_GOAL_WALK && mover->route.count == 0 && !has_stops(mover) &&
           !mover->is_stale;
}

/* Straight at the target: to a hair within its distance, or well within if that is on the move. */
static fr_point close_in(fray_world *world, fr_index index, fr_length span, fr_point *aim)
{
    fr_mover *mover = &world->movers[index];
    const fr_body *body = &world->bodies[index];
    const fr_body *target = &world->bodies[fray_entity_index(mover->target)];
    *aim = fr_grid_offset(fr_grid_of(world), body->position, target->position);
    fr_length margin = target->is_moving ? span : FR_TILE / 32;
    int64_t excess = fr_point_length(*aim) - fr_max(mover->range - margin, 0);
    fr_point wanted = fr_point_resize(*aim, (fr_length)fr_clamp(excess, 0, span));
    fr_point move = fr_circle_slide(fr_mask_of(world, body), body->position, wanted, body->radius);
    if (excess <= 0 || !fr_point_equal(move, wanted)) {
        mover->review_wait = 0;
    }
    return move;
}

static fr_point follow_route(fray_world *world, fr_index index, fr_length span, fr_point *aim)
{
    fr_mover *mover = &world->movers[index];
    fr_point position = world->bodies[index].position;
    fr_point move = FR_NO_MOVE;
    uint8_t flags = mover->flags;
    /* What is left of its span goes towards the next stop, if that is at the same speed. */
    while (span > 0 &&
           has_way_to_go(world, index, fr_grid_shift(fr_grid_of(world), position, move)) &&
           !((flags ^ mover->flags) & (FR_MOVE_SPRINT | FR_MOVE_NO_RUN))) {
        move =
            fr_point_add(move, fr_route_glide(world, index, fr_point_add(position, move), &span));
    }
    *aim = mover->route.count > 0 ? fr_grid_offset(fr_grid_of(world), position,
                                                   mover->route.items[mover->route.count - 1])
                                  : move;
    return move;
}

/* Another NPC may be standing on the very point, and then beside it is near enough. */
static bool is_as_near_as_it_gets(const fray_world *world, fr_index index, fr_point aim)
{
    const fr_mover *mover = &world->movers[index];
    fr_length beside = 2 * (world->bodies[index].radius + world->movement->widest);
    return mover->goal == FR_GOAL_WALK && mover->route.count <= 1 && !has_stops(mover) &&
           fr_point_is_within(aim, beside) && fr_crowd_is_taken(world, index, aim);
}

static fr_point pass_others(fray_world *world, fr_index index, fr_point wanted, fr_point aim)
{
    fr_mover *mover = &world->movers[index];
    fr_point move = fr_crowd_pass(world, index, wanted, aim);
    if (fr_point_equal(move, wanted)) {
        return move;
    }
    if (is_as_near_as_it_gets(world, index, aim)) {
        mover->route.count = 0;
        return FR_NO_MOVE;
    }
    /* It has not got to the end that it counted on. */
    mover->is_stale = mover->is_routed && mover->route.count == 0;
    if (fr_point_is_zero(move)) {
        fr_crowd_hold_up(world, index);
    }
    return move;
}

fr_point fr_walk_freely(fray_world *world, fr_index index, const fr_legs *legs)
{
    fr_mover *mover = &world->movers[index];
    bool can_move = fr_wait_is_over(&mover->pause) && legs->speed > 0;
    bool is_under_way = set_out(world, index, can_move);
    fr_point move = FR_NO_MOVE;
    bool sprint = false;
    if (is_under_way && can_move) {
        sprint = wants_to_run(mover) && fr_legs_can_sprint(legs);
        fr_length span = fr_legs_span(legs, sprint);
        fr_point aim;
        move = mover->is_routed ? follow_route(world, index, span, &aim)
                                : close_in(world, index, span, &aim);
        move = pass_others(world, index, move, aim);
    }
    fr_legs_glide(legs, move, sprint);
    if (!is_under_way || has_arrived(mover)) {
        end_walk(world, index);
    }
    return move;
}

/* Takes the next step of its way, unless it has arrived or `running` is not allowed there. */
static bool take_step(fray_world *world, fr_index index, bool is_running, fr_point *move)
{
    fr_mover *mover = &world->movers[index];
    const fr_body *body = &world->bodies[index];
    fr_point at = fr_grid_shift(fr_grid_of(world), body->position, *move);
    if (has_approached(world, index, at) || !has_way_to_go(world, index, at) ||
        (is_running && !wants_to_run(mover))) {
        return false;
    }
    fr_cell corner = fr_footprint_corner(at, body->size);
    fr_cell step = fr_route_step(world, index, corner, &mover->route.count);
    if (!fr_step_is_open(fr_mask_of(world, body), corner, body->size, step)) {
        mover->is_stale = true;
        return false;
    }
    *move = fr_point_add(*move, (fr_point){step.x * FR_TILE, step.y * FR_TILE});
    return true;
}

fr_point fr_walk_on_tiles(fray_world *world, fr_index index, const fr_legs *legs)
{
    int32_t beats = fr_legs_beats(legs);
    bool is_under_way = set_out(world, index, beats > 0);
    fr_point move = FR_NO_MOVE;
    int32_t taken = 0;
    bool has_run = false;
    for (; is_under_way && taken < beats && take_step(world, index, false, &move); taken++) {
        if (wants_to_run(&world->movers[index]) && fr_legs_can_sprint(legs) &&
            take_step(world, index, true, &move)) {
            has_run = true;
        }
    }
    fr_legs_step(legs, taken, has_run);
    if (!is_under_way || has_arrived(&world->movers[index])) {
        end_walk(world, index);
    }
    return move;
}
