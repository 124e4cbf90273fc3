#include "movement/crowd.h"

#include "base/prefetch.h"
#include "movement/reach.h"
#include "movement/route.h"
#include "space/circle.h"
#include "space/nearby.h"

/* Limits the work per body, however many are piled on one spot. */
#define MAX_NEIGHBORS 16

/* After being blocked this many times, a chaser waits for the one ahead to move on. */
#define MAX_BLOCKED_COUNT 8
#define PAUSE_MILLISECONDS 200
#define SQUEEZE_MILLISECONDS 600

typedef struct neighbor {
    fr_point offset;
    fr_length clearance; /* the distance at which the two touch */
    fr_index index;
} neighbor;

typedef struct neighborhood {
    neighbor members[MAX_NEIGHBORS];
    int32_t count;
} neighborhood;

static bool is_solid_to(const fray_world *world, fr_index other, const fr_body *body)
{
    return fr_is_active(world, other) && !world->entities[other].is_player &&
           world->bodies[other].is_flying == body->is_flying;
}

/* A broad phase that reads only the index, and so assumes that everyone has the largest radius. */
static void gather(const fray_world *world, fr_index index, fr_length max_move, fr_gathered *near)
{
    const fr_body *body = &world->bodies[index];
    fr_spatial_gather(&world->movement->index, body->position,
                      body->radius + world->movement->max_radius + max_move, near);
}

static void pick_neighbors(const fray_world *world, fr_index index, fr_length max_move,
                           const fr_gathered *near, neighborhood *found)
{
    const fr_body *body = &world->bodies[index];
    found->count = 0;
    for (uint32_t i = 0; i < near->count && found->count < MAX_NEIGHBORS; i++) {
        fr_index other = near->members[i];
        fr_prefetch(&world->movers[other].goal, 1); /* for is_bystander */
        fr_length clearance = body->radius + world->bodies[other].radius;
        found->members[found->count] = (neighbor){near->offsets[i], clearance, other};
        bool is_solid = is_solid_to(world, other, body);
        bool is_near = fr_point_is_within(near->offsets[i], clearance + max_move);
        found->count += (other != index) & is_solid & is_near;
    }
}

/* Finds the NPCs that it could touch by moving up to `max_move`. */
static void find_neighbors(const fray_world *world, fr_index index, fr_length max_move,
                           neighborhood *found)
{
    fr_gathered near;
    gather(world, index, max_move, &near);
    pick_neighbors(world, index, max_move, &near, found);
}

static bool is_chasing(const fray_world *world, fr_index index, fr_index target)
{
    const fr_mover *mover = &world->movers[index];
    return mover->goal == FR_GOAL_CHASE && fray_entity_index(mover->target) == target;
}

static bool share_target(const fray_world *world, fr_index index, fr_index other)
{
    const fr_mover *mover = &world->movers[index];
    return mover->goal == FR_GOAL_CHASE &&
           is_chasing(world, other, fray_entity_index(mover->target));
}

bool fr_crowd_must_follow(const fray_world *world, fr_index index, fr_index other)
{
    const fr_mover *mover = &world->movers[index];
    if (!share_target(world, index, other) || mover->ring == FR_RING_INNER ||
        world->movers[other].range > mover->range) {
        return false;
    }
    fr_point end = world->bodies[fray_entity_index(mover->target)].position;
    int64_t lead = fr_route_length(world, index, end) - fr_route_length(world, other, end);
    return lead > 0 || (lead == 0 && other < index);
}

typedef bool neighbor_test(const fray_world *world, fr_index index, fr_index other);

static void keep_only(const fray_world *world, fr_index index, neighborhood *near,
                      neighbor_test *is_kept)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < near->count; i++) {
        if (is_kept(world, index, near->members[i].index)) {
            near->members[kept++] = near->members[i];
        }
    }
    near->count = kept;
}

/* A chaser and its target do not avoid each other: reach may be less than their two radii. */
static bool is_bystander(const fray_world *world, fr_index index, fr_index other)
{
    return !is_chasing(world, index, other) && !is_chasing(world, other, index);
}

/* Moving apart is always allowed. */
static bool runs_into(fr_point move, fr_point offset, fr_length clearance)
{
    bool approaches = fr_dot(move, offset) > 0;
    bool ends_inside = fr_point_is_within(fr_point_subtract(offset, move), clearance);
    return approaches & ends_inside;
}

/* The nearest that a move would run into, or null. */
static const neighbor *first_hit(const neighborhood *near, fr_point move)
{
    const neighbor *nearest = NULL;
    for (const neighbor *other = near->members; other < near->members + near->count; other++) {
        if (runs_into(move, other->offset, other->clearance) &&
            (!nearest || fr_length_squared(other->offset) < fr_length_squared(nearest->offset))) {
            nearest = other;
        }
    }
    return nearest;
}

/* Whether a move is clear of bodies and walls, and leaves a straight line to `aim`. */
static bool is_clear(const fray_world *world, fr_index index, const neighborhood *near,
                     fr_point move, fr_point aim)
{
    const fr_body *body = &world->bodies[index];
    return !first_hit(near, move) &&
           fr_point_equal(
               fr_circle_slide(fr_mask_of(world, body), body->position, move, body->radius),
               move) &&
           fr_can_go_straight(world, body, fr_point_add(body->position, move),
                              fr_point_subtract(aim, move));
}

static bool has_room_beside(const fray_world *world, fr_index index, fr_point way, fr_length width)
{
    const fr_body *body = &world->bodies[index];
    fr_point side = fr_point_resize(way, width);
    return fr_sweep_is_open(fr_mask_of(world, body), body->position, side, body->radius) &&
           !fr_crowd_is_taken(world, index, side);
}

/* A detour must make progress or lead into open space, or a crowd would never settle. */
static fr_point go_around(const fray_world *world, fr_index index, const neighborhood *near,
                          const neighbor *blocker, fr_point move, fr_point aim)
{
    fr_length max_move = fr_point_length(move);
    fr_point tangent = fr_point_resize(fr_perpendicular(blocker->offset), max_move);
    tangent = fr_dot(tangent, move) < 0 ? fr_point_negate(tangent) : tangent;
    const fr_point choices[] = {
        fr_point_resize(fr_point_add(move, tangent), max_move),
        tangent,
        {move.x / 2, move.y / 2},
        {tangent.x / 2, tangent.y / 2},
    };
    for (size_t i = 0; i < sizeof choices / sizeof choices[0]; i++) {
        bool gains = fr_length_squared(fr_point_subtract(aim, choices[i])) < fr_length_squared(aim);
        if (gains && is_clear(world, index, near, choices[i], aim)) {
            return choices[i];
        }
    }
    bool is_aim_taken =
        fr_point_is_within(fr_point_subtract(aim, blocker->offset), blocker->clearance);
    bool can_pass = !is_aim_taken && near->count == 1 &&
                    is_clear(world, index, near, tangent, aim) &&
                    has_room_beside(world, index, tangent, blocker->clearance + max_move);
    return can_pass ? tangent : FR_NO_MOVE;
}

static bool can_squeeze(const fray_world *world, fr_index index, neighborhood near, fr_point move)
{
    keep_only(world, index, &near, fr_crowd_must_follow);
    return !first_hit(&near, move);
}

static bool may_hit_someone(const fray_world *world, fr_index index, fr_point move,
                            const fr_gathered *near)
{
    const fr_mover *mover = &world->movers[index];
    fr_index target = mover->goal == FR_GOAL_CHASE ? fray_entity_index(mover->target) : index;
    fr_length clearance = world->bodies[index].radius + world->movement->max_radius;
    bool may_hit = false;
    for (uint32_t i = 0; i < near->count; i++) {
        may_hit |= (near->members[i] != target) & runs_into(move, near->offsets[i], clearance);
    }
    return may_hit;
}

fr_point fr_crowd_avoid(fray_world *world, fr_index index, fr_point move, fr_point aim)
{
    if (world->entities[index].is_player || fr_point_is_zero(move)) {
        return move;
    }
    fr_length max_move = fr_abs(move.x) + fr_abs(move.y);
    fr_gathered gathered;
    gather(world, index, max_move, &gathered);
    if (!may_hit_someone(world, index, move, &gathered)) {
        return move;
    }
    neighborhood near;
    pick_neighbors(world, index, max_move, &gathered, &near);
    keep_only(world, index, &near, is_bystander);
    const neighbor *blocker = first_hit(&near, move);
    if (!blocker ||
        (world->movers[index].squeeze_timer > 0 && can_squeeze(world, index, near, move))) {
        return move;
    }
    move = go_around(world, index, &near, blocker, move, aim);
    /* Someone may be standing on its next turning point. */
    fr_route_cut_corners(world, index, fr_point_add(world->bodies[index].position, move));
    return move;
}

bool fr_crowd_is_taken(const fray_world *world, fr_index index, fr_point offset)
{
    neighborhood near;
    find_neighbors(world, index, fr_point_length(offset), &near);
    for (const neighbor *other = near.members; other < near.members + near.count; other++) {
        if (fr_point_is_within(fr_point_subtract(other->offset, offset), other->clearance) &&
            !world->bodies[other->index].is_moving) {
            return true;
        }
    }
    return false;
}

/* The one ahead is still blocking it while the gap is within this. */
static fr_length queuing_gap(const fray_world *world, fr_index index)
{
    return world->bodies[index].radius + world->bodies[index].speed / (fr_length)world->tick_rate;
}

static fr_index find_leader(const fray_world *world, fr_index index)
{
    neighborhood near;
    find_neighbors(world, index, queuing_gap(world, index), &near);
    keep_only(world, index, &near, fr_crowd_must_follow);
    const neighbor *nearest = near.members;
    for (const neighbor *other = near.members; other < near.members + near.count; other++) {
        if (fr_length_squared(other->offset) < fr_length_squared(nearest->offset)) {
            nearest = other;
        }
    }
    return near.count > 0 ? nearest->index : FR_NOBODY;
}

void fr_crowd_on_blocked(fray_world *world, fr_index index)
{
    fr_mover *mover = &world->movers[index];
    mover->pause_timer = fr_ticks_in(world, PAUSE_MILLISECONDS);
    mover->squeeze_timer = fr_ticks_in(world, PAUSE_MILLISECONDS + SQUEEZE_MILLISECONDS);
    mover->blocked_count = (uint8_t)fr_min(mover->blocked_count + 1, MAX_BLOCKED_COUNT) & 0xFU;
    if (mover->blocked_count == MAX_BLOCKED_COUNT) {
        mover->leader = fr_entity_at(world, find_leader(world, index));
    }
}

bool fr_crowd_stays_in_line(fray_world *world, fr_index index)
{
    fr_mover *mover = &world->movers[index];
    if (mover->leader.id == 0) {
        return false;
    }
    fr_index leader = fr_index_of(world, mover->leader);
    const fr_body *body = &world->bodies[index];
    if (mover->blocked_count == MAX_BLOCKED_COUNT && leader != FR_NOBODY &&
        fr_crowd_must_follow(world, index, leader) &&
        fr_grid_is_within(fr_grid_of(world), body->position, fr_next_position(world, leader),
                          body->radius + world->bodies[leader].radius +
                              queuing_gap(world, index))) {
        mover->pause_timer = fr_ticks_in(world, PAUSE_MILLISECONDS);
        return true;
    }
    mover->leader = (fray_entity){0};
    return false;
}

/* Two bodies on exactly the same spot separate in a direction hashed from their indexes. */
static fr_point away_from(fr_index index, const neighbor *other)
{
    if (!fr_point_is_zero(other->offset)) {
        return fr_point_negate(other->offset);
    }
    return fr_direction_at((fr_angle)fr_mix((uint64_t)index << 32 | other->index));
}

/*
 * The sum of its overlaps, each as a vector out of the other body. Slight ones are ignored. In a
 * queue only the one behind gives way, since the one ahead would step straight back.
 */
static fr_point overlaps(fray_world *world, fr_index index)
{
    neighborhood near;
    find_neighbors(world, index, 0, &near);
    const fr_mover *mover = &world->movers[index];
    bool has_just_stopped = mover->separation_timer == fr_separation_ticks(world);
    fr_point sum = FR_NO_MOVE;
    for (const neighbor *other = near.members; other < near.members + near.count; other++) {
        fr_length depth = other->clearance - fr_point_length(other->offset);
        if (depth <= other->clearance / 16) {
            continue;
        }
        if (has_just_stopped && share_target(world, index, other->index)) {
            /* The other may have room to move. Its timer starts lower, so it wakes no more. */
            world->movers[other->index].separation_timer = (uint8_t)(mover->separation_timer - 1);
        }
        if (mover->squeeze_timer == 0 || !fr_crowd_must_follow(world, other->index, index)) {
            sum = fr_point_add(sum, fr_point_resize(away_from(index, other), depth));
        }
    }
    return sum;
}

/* Separation must not take a chaser out of reach, so it slides around its target instead. */
static fr_point separate_within_reach(const fray_world *world, fr_index index, fr_point push)
{
    const fr_mover *mover = &world->movers[index];
    const fr_body *body = &world->bodies[index];
    fr_index target = fr_index_of(world, mover->target);
    fr_reach_test reach = fr_reach_test_of(world, index, target, mover->range);
    fr_point at = fr_next_position(world, target);
    fr_point from_target = fr_grid_offset(fr_grid_of(world), at, body->position);
    if (!fr_reaches_between(&reach, body->position, at)) {
        return push;
    }
    fr_length distance =
        (fr_length)fr_max(fr_point_length(from_target), (int64_t)reach.distance / 32 * 31);
    fr_point wanted = fr_point_limit(fr_point_add(from_target, push), distance);
    push = fr_circle_slide(fr_mask_of(world, body), body->position,
                           fr_point_subtract(wanted, from_target), body->radius);
    return fr_reaches_between(&reach, fr_point_add(body->position, push), at) ? push : FR_NO_MOVE;
}

fr_point fr_crowd_separate(fray_world *world, fr_index index)
{
    fr_mover *mover = &world->movers[index];
    const fr_body *body = &world->bodies[index];
    fr_length max_move =
        (fr_length)fr_min(body->speed, FR_BEAT_SPEED) / (fr_length)(2 * world->tick_rate);
    bool can_move = max_move > 0 && !body->is_locked && fr_is_active(world, index);
    fr_point push = can_move ? fr_point_limit(overlaps(world, index), max_move) : FR_NO_MOVE;
    if (fr_point_is_zero(push)) {
        mover->separation_timer = 0;
        return push;
    }
    mover->separation_timer--;
    push = fr_circle_slide(fr_mask_of(world, body), body->position, push, body->radius);
    return mover->goal == FR_GOAL_CHASE ? separate_within_reach(world, index, push) : push;
}
