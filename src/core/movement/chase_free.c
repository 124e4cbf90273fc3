/* Combat movement in a free zone: close in, take a slot, and never lose a target that is in reach.
 */
#include "movement/crowd.h"
#include "movement/intents.h"
#include "movement/route.h"
#include "movement/slots.h"
#include "space/circle.h"

/* A 16,384th of a tile, so that rounding does not make a chaser slower than an equal target. */
#define ROUNDING 4
/* Near enough to a slot to stop. */
#define SLOT_TOLERANCE (FR_TILE / 8)
/* The directions tried when nothing simpler keeps a target in reach. */
#define LAST_RESORTS 64
/* The furthest round its target that a chaser aims at a time: 40 degrees. */
#define ORBIT_COSINE 50203
#define ORBIT_SINE 42126

typedef struct free_chase {
    fray_world *world;
    fr_index index, target;
    fr_mover *mover;
    const fr_legs *legs;
    fr_duel duel;
    fr_point position;
    fr_point offset;      /* to where the target will be */
    fr_point target_move; /* in this tick */
    fr_length span;       /* at the best speed that it may use */
} free_chase;

static bool reaches_after(const free_chase *chase, fr_point move)
{
    fr_point offset = fr_point_subtract(chase->offset, move);
    return fr_point_is_within(offset, chase->duel.distance) &&
           fr_duel_reach(&chase->duel, fr_point_add(chase->position, move), offset) ==
               FRAY_REFUSAL_NONE;
}

static bool is_in_reach_now(const free_chase *chase)
{
    fr_point offset = fr_point_subtract(chase->offset, chase->target_move);
    return fr_duel_reach(&chase->duel, chase->position, offset) == FRAY_REFUSAL_NONE;
}

static fr_point slide(const free_chase *chase, fr_point move)
{
    const fr_body *body = chase->legs->body;
    return fr_circle_slide(fr_mask_of(chase->world, body), chase->position, move, body->radius);
}

/* The offset to the nearest point at `distance` from the target. */
static fr_point to_distance(const free_chase *chase, fr_length distance)
{
    fr_point toward = fr_point_is_zero(chase->offset) ? chase->legs->body->facing : chase->offset;
    return fr_point_subtract(chase->offset, fr_point_resize(toward, distance));
}

/* To a place beside the target or, if that is on the far side, part of the way round. */
static fr_point to_slot(const free_chase *chase, fr_point slot)
{
    fr_point from_target = fr_point_subtract(chase->target_move, chase->offset);
    int64_t along = fr_dot(from_target, slot) / ORBIT_COSINE;
    int64_t across = fr_cross(from_target, slot) / ORBIT_SINE;
    if (along < across || along < -across) {
        fr_point turn = {ORBIT_COSINE, across < 0 ? -ORBIT_SINE : ORBIT_SINE};
        slot = fr_point_resize(fr_rotate(from_target, turn), fr_standing_distance(&chase->duel));
    }
    return fr_point_add(chase->offset, slot);
}

static bool is_targets_opponent(const free_chase *chase)
{
    const fr_mover *other = &chase->world->movers[chase->target];
    return other->goal == FR_GOAL_CHASE && fray_entity_index(other->target) == chase->index;
}

/* It goes to its slot once. After that it only follows, in formation if its target is walking. */
static bool seeks_slot(const free_chase *chase)
{
    fr_mover *mover = chase->mover;
    if (mover->ring != FR_RING_INNER || is_targets_opponent(chase)) {
        return false;
    }
    if (!fr_point_is_zero(chase->target_move) && fr_leads_formation(chase->world, chase->target)) {
        return true;
    }
    if (fr_wait_is_over(&mover->settle_wait)) {
        return false;
    }
    if (fr_point_is_within(fr_point_add(chase->offset, mover->slot), SLOT_TOLERANCE) &&
        reaches_after(chase, FR_NO_MOVE)) {
        mover->settle_wait = 0;
    }
    return mover->settle_wait > 0;
}

/* One that waits gets between the first outer ring and its own, or as near as it soon can. */
static bool aim_to_wait(const free_chase *chase, fr_point *aim)
{
    bool is_following = !fr_point_is_zero(chase->target_move);
    if (is_following) {
        fr_slot_unsettle(chase->world, chase->index);
    }
    if (fr_wait_is_over(&chase->mover->settle_wait)) {
        return false;
    }
    fr_length nearest = fr_ring_radius(chase->world, &chase->duel, FR_RING_OUTER);
    fr_length furthest = fr_ring_radius(chase->world, &chase->duel, chase->mover->ring);
    if (fr_point_is_within(chase->offset, nearest - 2 * SLOT_TOLERANCE)) {
        *aim = to_distance(chase, nearest);
        return true;
    }
    *aim = to_distance(chase, furthest);
    if (!is_following && fr_point_is_within(chase->offset, furthest + SLOT_TOLERANCE)) {
        chase->mover->settle_wait = 0;
        return false;
    }
    return !fr_point_is_within(chase->offset, furthest);
}

/*
 * On the heels of a fleeing target it does not ease off when that turns. What it gains is what it
 * needs to get round a corner.
 */
static bool is_on_heels(const free_chase *chase)
{
    return chase->mover->range == 0 && chase->legs->body->is_moving &&
           fr_dot(chase->target_move, chase->offset) > 0;
}

/* Whether it raises an intent, and if so the offset to where it wants to be. */
static bool find_aim(const free_chase *chase, fr_point *aim)
{
    if (chase->mover->ring >= FR_RING_OUTER) {
        return aim_to_wait(chase, aim);
    }
    if (seeks_slot(chase)) {
        *aim = to_slot(chase, chase->mover->slot);
        return true;
    }
    bool presses = is_on_heels(chase);
    fr_length distance =
        presses ? chase->duel.distance / 5 * 4 : fr_standing_distance(&chase->duel);
    bool is_near = fr_point_is_within(chase->offset, distance);
    if ((is_near || !presses) && reaches_after(chase, FR_NO_MOVE)) {
        fr_route_clear(chase->world, chase->mover);
        chase->mover->held_up = 0;
        return false;
    }
    *aim = is_near ? FR_NO_MOVE : to_distance(chase, distance);
    return true;
}

static void review_route(const free_chase *chase)
{
    fr_route_pursue(chase->world, chase->index, chase->target,
                    fr_look_ahead(chase->world, chase->target), fr_standing_distance(&chase->duel));
}

static fr_point follow_route(const free_chase *chase, fr_point *aim)
{
    fr_mover *mover = chase->mover;
    fr_length span = chase->span - ROUNDING;

    fr_point move = fr_route_glide(chase->world, chase->index, chase->position, &span);
    if (mover->route.count > 0) {
        *aim = fr_grid_offset(fr_grid_of(chase->world), chase->position,
                              mover->route.items[mover->route.count - 1]);
    } else if (!fr_point_is_zero(move)) {
        *aim = move;
        mover->is_stale = true;
    }
    return move;
}

static bool try_move(const free_chase *chase, fr_point wanted, fr_point *move)
{
    fr_point moved = slide(chase, fr_point_limit(wanted, chase->span));
    if (!reaches_after(chase, moved)) {
        return false;
    }
    *move = moved;
    return true;
}

/* To where the target is now. Round a corner that is a surer way than cutting across. */
static fr_point to_trail(const free_chase *chase)
{
    return fr_point_subtract(chase->offset, chase->target_move);
}

/* A move that the walls allow: straight to the aim while nothing is in the way, else by a route. */
static fr_point head_for(const free_chase *chase, fr_point *aim)
{
    fr_mover *mover = chase->mover;
    fr_point wanted = fr_point_limit(*aim, chase->span);
    fr_point move = slide(chase, wanted);
    bool is_hindered = !fr_point_equal(move, wanted) || fr_point_is_zero(move);
    bool gets_there = !is_hindered && fr_point_equal(wanted, *aim);
    bool presses = is_on_heels(chase);
    if ((presses && is_hindered && try_move(chase, to_trail(chase), &move)) ||
        ((gets_there || presses) && reaches_after(chase, move))) {
        fr_route_clear(chase->world, mover);
        return move;
    }
    if (is_hindered && !mover->is_routed) {
        mover->review_wait = 0;
    }
    review_route(chase);
    if (mover->is_routed) {
        return follow_route(chase, aim);
    }
    if (is_hindered && mover->ring == FR_RING_INNER) {
        /* A wall is between it and its slot, but not between it and the target. */
        mover->settle_wait = 0;
        *aim = reaches_after(chase, FR_NO_MOVE)
                   ? FR_NO_MOVE
                   : to_distance(chase, fr_standing_distance(&chase->duel));
        return slide(chase, fr_point_limit(*aim, chase->span));
    }
    return move;
}

/* Copies the target's move, which keeps a ring's shape, and spends the rest on what it wanted. */
static fr_point mirror(const free_chase *chase, fr_point wanted)
{
    fr_length spare = (fr_length)fr_max(chase->span - fr_point_length(chase->target_move) - 1, 0);
    return fr_point_add(chase->target_move,
                        fr_point_limit(fr_point_subtract(wanted, chase->target_move), spare));
}

/* `move` would lose a target that is in reach. Replaces it, if any move keeps the target. */
static void keep_reach(const free_chase *chase, fr_point *move)
{
    if (!fr_point_is_within(chase->offset, chase->duel.distance + chase->span)) {
        return;
    }
    if (try_move(chase, mirror(chase, *move), move) ||
        try_move(chase, to_distance(chase, fr_standing_distance(&chase->duel)), move) ||
        try_move(chase, chase->offset, move) || try_move(chase, to_trail(chase), move) ||
        try_move(chase, FR_NO_MOVE, move)) {
        return;
    }
    fr_point ahead = fr_point_resize(chase->offset, chase->span);
    for (int32_t i = 2; i <= LAST_RESORTS; i++) {
        fr_angle turn = (fr_angle)((i % 2 ? -i / 2 : i / 2) * FR_FULL_TURN / LAST_RESORTS);
        if (try_move(chase, fr_rotate(ahead, fr_direction_at(turn)), move)) {
            return;
        }
    }
}

/* Those on their slots are clear of each other already, and others go round them. */
static bool lands_on_slot(const free_chase *chase, fr_point move)
{
    return chase->mover->ring == FR_RING_INNER &&
           fr_point_equal(move, fr_point_add(chase->offset, chase->mover->slot));
}

static fr_point choose_move(const free_chase *chase, fr_point aim)
{
    fr_mover *mover = chase->mover;
    fr_point move = FR_NO_MOVE;
    bool is_blocked = false;
    if (!fr_point_is_zero(chase->target_move)) {
        mover->held_up = 0;
    }
    if (fr_wait_is_over(&mover->pause) && !fr_crowd_stays_in_line(chase->world, chase->index)) {
        fr_point wanted = head_for(chase, &aim);
        move = lands_on_slot(chase, wanted)
                   ? wanted
                   : fr_crowd_pass(chase->world, chase->index, wanted, aim);
        is_blocked = fr_point_is_zero(move) && !fr_point_is_zero(wanted);
    }
    if (mover->ring < FR_RING_OUTER && !reaches_after(chase, move) && is_in_reach_now(chase)) {
        keep_reach(chase, &move);
    }
    if (is_blocked && fr_point_is_zero(move)) {
        fr_crowd_hold_up(chase->world, chase->index);
    }
    return move;
}

/* It stays where it is rather than leave its reach or push through others. */
static fr_point edge_round(const free_chase *chase)
{
    fr_point side = fr_point_resize(chase->mover->aim, fr_standing_distance(&chase->duel));
    fr_point aim = to_slot(chase, side);
    if (fr_point_is_within(aim, SLOT_TOLERANCE)) {
        return FR_NO_MOVE;
    }
    fr_point wanted = slide(chase, fr_point_limit(aim, fr_legs_span(chase->legs, false)));
    fr_point move = fr_crowd_pass(chase->world, chase->index, wanted, aim);
    return reaches_after(chase, move) ? move : FR_NO_MOVE;
}

fr_point fr_chase_freely(fray_world *world, fr_index index, fr_index target, const fr_legs *legs)
{
    fr_mover *mover = &world->movers[index];
    const fr_grid *grid = fr_grid_of(world);
    fr_point ahead = fr_look_ahead(world, target);
    free_chase chase = {
        .world = world,
        .index = index,
        .target = target,
        .mover = mover,
        .legs = legs,
        .duel = fr_duel_of(world, index, target, mover->range),
        .position = legs->body->position,
        .offset = fr_grid_offset(grid, legs->body->position, ahead),
        .target_move = fr_grid_offset(grid, world->bodies[target].position, ahead),
    };
    fr_slot_update(world, index, target, &chase.duel, chase.offset);
    if (mover->flags & FR_MOVE_CIRCLING) {
        fr_point move = edge_round(&chase);
        fr_legs_glide(legs, move, false);
        return move;
    }
    fr_point aim;
    if (legs->speed == 0 || !find_aim(&chase, &aim)) {
        fr_legs_glide(legs, FR_NO_MOVE, false);
        return FR_NO_MOVE;
    }
    bool may_run = ((mover->flags & FR_MOVE_SPRINT) || chase.duel.target->is_sprinting) &&
                   fr_legs_can_sprint(legs);
    chase.span = fr_legs_span(legs, may_run) + ROUNDING;
    fr_point move = choose_move(&chase, aim);
    fr_legs_glide(legs, move,
                  may_run && !fr_point_is_within(move, fr_legs_span(legs, false) + ROUNDING));
    return move;
}
