/* Chasing in a free zone: close in, take a slot, and never lose a target that is in reach. */
#include "movement/chase.h"
#include "movement/crowd.h"
#include "movement/intents.h"
#include "movement/route.h"
#include "space/circle.h"

/* A 16,384th of a tile, so that rounding does not make a chaser slower than an equal target. */
#define ROUNDING 4
/* The directions tried when nothing simpler keeps a target in reach. */
#define FALLBACK_DIRECTIONS 64

static bool is_in_reach_now(const fr_chase *chase)
{
    fr_point offset = fr_point_subtract(chase->offset, chase->target_move);
    return fr_reach_at_offset(&chase->reach, chase->position, offset) == FRAY_REFUSAL_NONE;
}

FR_INLINE fr_point slide(const fr_chase *chase, fr_point move)
{
    const fr_body *body = chase->motor->body;
    return fr_circle_slide(fr_mask_of(chase->world, body), chase->position, move, body->radius);
}

/* False if it should stay put. Otherwise sets `aim` to the offset of where it wants to be. */
static bool find_aim(const fr_chase *chase, fr_point *aim)
{
    if (chase->mover->ring >= FR_RING_OUTER) {
        return fr_chase_aim_to_wait(chase, aim);
    }
    if (fr_chase_aim_for_slot(chase, aim)) {
        return true;
    }
    bool is_pressing = fr_chase_is_close_behind(chase);
    fr_length distance =
        is_pressing ? chase->reach.distance / 5 * 4 : fr_standing_distance(&chase->reach);
    bool is_near = fr_point_is_within(chase->offset, distance);
    if ((is_near || !is_pressing) && fr_chase_reaches_after(chase, FR_NO_MOVE)) {
        fr_route_clear(chase->world, chase->mover);
        chase->mover->blocked_count = 0;
        return false;
    }
    *aim = is_near ? FR_NO_MOVE : fr_chase_to_distance(chase, distance);
    return true;
}

static void refresh_route(const fr_chase *chase)
{
    fr_route_pursue(chase->world, chase->index, chase->target,
                    fr_next_position(chase->world, chase->target),
                    fr_standing_distance(&chase->reach));
}

static fr_point follow_route(const fr_chase *chase, fr_point *aim)
{
    fr_mover *mover = chase->mover;
    fr_length max_move = chase->max_move - ROUNDING;

    fr_point move = fr_route_advance(chase->world, chase->index, chase->position, &max_move);
    if (mover->route.count > 0) {
        *aim = fr_grid_offset(fr_grid_of(chase->world), chase->position,
                              mover->route.items[mover->route.count - 1]);
    } else if (!fr_point_is_zero(move)) {
        *aim = move;
        mover->needs_repath = true;
    }
    return move;
}

static bool try_move(const fr_chase *chase, fr_point wanted, fr_point *move)
{
    fr_point moved = slide(chase, fr_point_limit(wanted, chase->max_move));
    if (!fr_chase_reaches_after(chase, moved)) {
        return false;
    }
    *move = moved;
    return true;
}

/*
 * The offset to the target's current position. Around a corner this is safer than cutting across.
 */
static fr_point to_trail(const fr_chase *chase)
{
    return fr_point_subtract(chase->offset, chase->target_move);
}

/* A move that the walls allow: straight to the aim while nothing is in the way, else by a route. */
static fr_point head_for(const fr_chase *chase, fr_point *aim)
{
    fr_mover *mover = chase->mover;
    fr_point wanted = fr_point_limit(*aim, chase->max_move);
    fr_point move = slide(chase, wanted);
    bool is_hindered = !fr_point_equal(move, wanted) || fr_point_is_zero(move);
    bool gets_there = !is_hindered && fr_point_equal(wanted, *aim);
    bool is_pressing = fr_chase_is_close_behind(chase);
    if ((is_pressing && is_hindered && try_move(chase, to_trail(chase), &move)) ||
        ((gets_there || is_pressing) && fr_chase_reaches_after(chase, move))) {
        fr_route_clear(chase->world, mover);
        return move;
    }
    if (is_hindered && !mover->has_route) {
        mover->repath_timer = 0;
    }
    refresh_route(chase);
    if (mover->has_route) {
        return follow_route(chase, aim);
    }
    if (is_hindered && mover->ring == FR_RING_INNER) {
        /* A wall is between it and its slot, but not between it and the target. */
        mover->seek_timer = 0;
        *aim = fr_chase_reaches_after(chase, FR_NO_MOVE)
                   ? FR_NO_MOVE
                   : fr_chase_to_distance(chase, fr_standing_distance(&chase->reach));
        return slide(chase, fr_point_limit(*aim, chase->max_move));
    }
    return move;
}

/* Copies the target's move, to keep the ring's shape, and spends any spare speed on `wanted`. */
static fr_point mirror(const fr_chase *chase, fr_point wanted)
{
    fr_length spare =
        (fr_length)fr_max(chase->max_move - fr_point_length(chase->target_move) - 1, 0);
    return fr_point_add(chase->target_move,
                        fr_point_limit(fr_point_subtract(wanted, chase->target_move), spare));
}

/* `move` would lose a target that is in reach. Replaces it, if any move keeps the target. */
static void keep_reach(const fr_chase *chase, fr_point *move)
{
    if (!fr_point_is_within(chase->offset, chase->reach.distance + chase->max_move)) {
        return;
    }
    if (try_move(chase, mirror(chase, *move), move) ||
        try_move(chase, fr_chase_to_distance(chase, fr_standing_distance(&chase->reach)), move) ||
        try_move(chase, chase->offset, move) || try_move(chase, to_trail(chase), move) ||
        try_move(chase, FR_NO_MOVE, move)) {
        return;
    }
    fr_point ahead = fr_point_resize(chase->offset, chase->max_move);
    for (int32_t i = 2; i <= FALLBACK_DIRECTIONS; i++) {
        fr_angle turn = (fr_angle)((i % 2 ? -i / 2 : i / 2) * FR_FULL_TURN / FALLBACK_DIRECTIONS);
        if (try_move(chase, fr_rotate(ahead, fr_direction_at(turn)), move)) {
            return;
        }
    }
}

/* Those on their slots are clear of each other already, and others go around them. */
static bool lands_on_slot(const fr_chase *chase, fr_point move)
{
    return chase->mover->ring == FR_RING_INNER &&
           fr_point_equal(move, fr_point_add(chase->offset, chase->mover->slot));
}

static fr_point choose_move(const fr_chase *chase, fr_point aim)
{
    fr_mover *mover = chase->mover;
    fr_point move = FR_NO_MOVE;
    bool is_blocked = false;
    if (!fr_point_is_zero(chase->target_move)) {
        mover->blocked_count = 0;
    }
    if (fr_count_down(&mover->pause_timer) && !fr_crowd_stays_in_line(chase->world, chase->index)) {
        fr_point wanted = head_for(chase, &aim);
        move = lands_on_slot(chase, wanted)
                   ? wanted
                   : fr_crowd_avoid(chase->world, chase->index, wanted, aim);
        is_blocked = fr_point_is_zero(move) && !fr_point_is_zero(wanted);
    }
    if (mover->ring < FR_RING_OUTER && !fr_chase_reaches_after(chase, move) &&
        is_in_reach_now(chase)) {
        keep_reach(chase, &move);
    }
    if (is_blocked && fr_point_is_zero(move)) {
        fr_crowd_on_blocked(chase->world, chase->index);
    }
    return move;
}

/* Circles the target, but stands still rather than leave reach or push through others. */
static fr_point circle_target(const fr_chase *chase)
{
    fr_point aim;
    if (!fr_chase_aim_to_circle(chase, &aim)) {
        return FR_NO_MOVE;
    }
    fr_point wanted = slide(chase, fr_point_limit(aim, fr_motor_max_move(chase->motor, false)));
    fr_point move = fr_crowd_avoid(chase->world, chase->index, wanted, aim);
    return fr_chase_reaches_after(chase, move) ? move : FR_NO_MOVE;
}

fr_point fr_chase_freely(fray_world *world, fr_index index, fr_index target, const fr_motor *motor)
{
    fr_mover *mover = &world->movers[index];
    fr_chase chase = fr_chase_of(world, index, target, motor, fr_next_position(world, target));
    fr_slot_update(world, index, target, &chase.reach, chase.offset);
    if (mover->flags & FR_MOVE_CIRCLING) {
        fr_point move = circle_target(&chase);
        fr_motor_finish_move(motor, move, false);
        return move;
    }
    fr_point aim;
    if (motor->speed == 0 || !find_aim(&chase, &aim)) {
        fr_motor_finish_move(motor, FR_NO_MOVE, false);
        return FR_NO_MOVE;
    }
    bool may_run = fr_chase_may_sprint(&chase);
    chase.max_move = fr_motor_max_move(motor, may_run) + ROUNDING;
    fr_point move = choose_move(&chase, aim);
    fr_motor_finish_move(motor, move,
                         may_run &&
                             !fr_point_is_within(move, fr_motor_max_move(motor, false) + ROUNDING));
    return move;
}
