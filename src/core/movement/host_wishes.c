/* Turning goals into wishes, for the host to carry out. */
#include "movement/chase.h"
#include "movement/host_zone.h"
#include "state/lookahead.h"

/* A walk ends as blocked after this long without moving a step's length. */
#define STALL_MILLISECONDS 3000
/* Beyond this, a slot's holder is taken to be on another floor than its target. */
#define MAX_SLOT_RISE (2 * FR_TILE)
/* A chaser checks its sight of the target, to take a slot, from this far beyond its reach. */
#define SLOT_LOOKOUT (6 * FR_TILE)
/* A target that moves further than this in a tick is not expected to do so again. */
#define MAX_LEAD (2 * FR_TILE)

static void clear_wish(fray_world *world, fr_index index)
{
    if (!fr_wish_is_jump(&world->hosted[index].wish)) {
        world->hosted[index].wish = (fr_wish){0};
    }
}

/* Member by member: copying a struct that was just built stalls the processor. */
FR_INLINE void set_wish(fray_world *world, fr_index index, const fr_wish *wish, fr_fixed pace,
                        bool is_sprint)
{
    fr_wish *current = &world->hosted[index].wish;
    if (wish->type == FRAY_WISH_NONE) {
        clear_wish(world, index);
    } else if (!fr_wish_is_jump(current)) {
        current->to = fr_clamp_position(wish->to);
        current->stop_distance = wish->stop_distance;
        current->target = wish->target;
        current->pace = (int32_t)pace;
        current->type = wish->type;
        current->is_sprint = is_sprint;
    }
}

static void note_progress(fray_world *world, fr_index index)
{
    world->hosted[index].checkpoint = fr_position_of(world, index);
    world->hosted[index].stall_timer = fr_ticks_in(world, STALL_MILLISECONDS);
}

void fr_host_on_new_goal(fray_world *world, fr_index index)
{
    clear_wish(world, index);
    note_progress(world, index);
}

static void jump(fray_world *world, fr_index index, fray_wish_type type, fr_position to)
{
    world->hosted[index].wish = (fr_wish){.type = (uint8_t)type, .to = fr_clamp_position(to)};
    world->hosted[index].jump_tick = (uint32_t)world->ticks;
}

void fr_host_teleport(fray_world *world, fr_index index, fr_position to)
{
    jump(world, index, FRAY_WISH_TELEPORT, to);
}

/* It adds to a jump that the host has yet to carry out. */
void fr_host_shove(fray_world *world, fr_index index, fr_point offset)
{
    const fr_wish *wish = &world->hosted[index].wish;
    bool is_jumping = fr_wish_is_jump(wish);
    fr_position from = is_jumping ? wish->to : fr_position_of(world, index);
    jump(world, index, is_jumping ? wish->type : FRAY_WISH_SHOVE, fr_shift(world, from, offset));
}

/* The host moves both at once, so a follower aims at where its target will be by then. */
static fr_point lead_of(const fray_world *world, fr_index target)
{
    fr_point velocity = world->hosted[target].velocity;
    return fr_point_is_within(velocity, MAX_LEAD) ? velocity : FR_NO_MOVE;
}

static fr_wish go_to_creature(const fray_world *world, fr_index target, fr_length stop_distance)
{
    return (fr_wish){
        .type = FRAY_WISH_GO,
        .target = fr_entity_at(world, target),
        .to = fr_shift(world, fr_position_of(world, target), lead_of(world, target)),
        .stop_distance = stop_distance,
    };
}

/* Walks, approaches and steering. */

static bool is_stalled(fray_world *world, fr_index index, const fr_motor *motor)
{
    fr_hosted *hosted = &world->hosted[index];
    fr_length step = (fr_length)fr_min(motor->speed / 2, FR_HALF_TILE);
    if (motor->speed == 0 ||
        !fr_is_within(world, hosted->checkpoint, fr_position_of(world, index), step)) {
        note_progress(world, index);
    }
    return fr_count_down(&hosted->stall_timer);
}

/* FRAY_WISH_NONE once it has passed its last waypoint. */
static fr_wish walk_wish(fray_world *world, fr_index index, const fr_motor *motor)
{
    fr_mover *mover = &world->movers[index];
    fr_position to = fr_with_height(mover->aim, world->hosted[index].aim_height);
    bool is_blocked = is_stalled(world, index, motor);
    for (; is_blocked || fr_is_at(world, index, to); is_blocked = false) {
        if (!mover->queues || mover->queues->waypoints.count == 0) {
            return (fr_wish){0};
        }
        to = mover->queues->waypoints.items[0].point;
        mover->flags = mover->queues->waypoints.items[0].flags;
        FR_REMOVE(mover->queues->waypoints, 0);
        mover->aim = fr_flat(to);
        world->hosted[index].aim_height = to.height;
        note_progress(world, index);
    }
    return (fr_wish){.type = FRAY_WISH_GO, .to = to};
}

/* FRAY_WISH_NONE once it has arrived. */
static fr_wish approach_wish(fray_world *world, fr_index index, const fr_motor *motor)
{
    const fr_mover *mover = &world->movers[index];
    fr_index target = fr_index_of(world, mover->target);
    if (target == FR_NOBODY || is_stalled(world, index, motor)) {
        return (fr_wish){0};
    }
    if (!fr_is_within(world, fr_position_of(world, index), fr_position_of(world, target),
                      mover->range)) {
        return go_to_creature(world, target, mover->range / 10 * 9);
    }
    return fr_host_saw_recently(world, index, target) ? (fr_wish){0}
                                                      : go_to_creature(world, target, 0);
}

static void update_walker(fray_world *world, fr_index index)
{
    const fr_mover *mover = &world->movers[index];
    fr_motor motor = fr_motor_at_pace(world, index, mover->pace);
    fr_wish wish = {.type = FRAY_WISH_STEER};
    fr_length throttle = FR_TILE;
    if (mover->goal == FR_GOAL_STEER) {
        throttle = (fr_length)fr_min(fr_point_length(mover->aim), FR_TILE);
        wish.to =
            fr_shift(world, fr_position_of(world, index), fr_point_resize(mover->aim, motor.speed));
    } else {
        wish = (mover->goal == FR_GOAL_WALK ? walk_wish : approach_wish)(world, index, &motor);
    }
    fr_fixed pace = (int64_t)mover->pace * throttle / FR_TILE;
    bool is_sprint = fr_wants_to_sprint(mover) && fr_motor_can_sprint(&motor);
    if (wish.type == FRAY_WISH_NONE || mover->is_for_one_tick) {
        fr_move_steer(world, index, FR_NO_MOVE, mover->flags & FR_MOVE_KEEP_SLOT);
    }
    set_wish(world, index, &wish, pace, is_sprint);
}

/* Chases. */

static bool is_in_range(const fr_chase *chase)
{
    return fr_length_squared_3d(chase->offset, chase->reach.rise) <=
           fr_squared(chase->reach.distance);
}

/* Only one with a straight way to its target takes a slot. Sight is asked for only if it matters.
 */
static void look_at_target(fr_chase *chase)
{
    bool may_take_slot = (chase->mover->flags & FR_MOVE_USE_SLOTS) &&
                         fr_abs(chase->reach.rise) <= MAX_SLOT_RISE &&
                         (chase->mover->ring != FR_RING_NONE ||
                          fr_point_is_within(chase->offset, chase->reach.distance + SLOT_LOOKOUT));
    chase->reach.has_sight = (may_take_slot || is_in_range(chase)) &&
                             fr_host_saw_recently(chase->world, chase->index, chase->target);
    chase->mover->has_route = false;
    if (may_take_slot && chase->reach.has_sight) {
        fr_slot_update(chase->world, chase->index, chase->target, &chase->reach, chase->offset);
    } else {
        fr_slot_release(chase->world, chase->index);
    }
}

/* Behind a moving target it aims well inside its reach, since the host's steering lags. */
static fr_length with_margin(const fr_chase *chase, fr_length distance)
{
    return fr_point_is_zero(chase->target_move) ? distance : distance / 5 * 4;
}

/* `aim` is an offset from the chaser, to a point on its target's floor. */
static fr_wish go_beside_target(const fr_chase *chase, fr_point aim)
{
    fr_point from_target = fr_point_subtract(aim, chase->offset);
    if (chase->mover->ring == FR_RING_INNER) {
        from_target = fr_along(from_target, with_margin(chase, FR_TILE));
    }
    fr_position to = fr_shift(chase->world, fr_position_of(chase->world, chase->target),
                              fr_point_add(chase->target_move, from_target));
    return (fr_wish){.type = FRAY_WISH_GO, .to = to};
}

static fr_wish chase_wish(const fr_chase *chase)
{
    const fr_wish stand = {0};
    fr_point aim;
    if (chase->mover->flags & FR_MOVE_CIRCLING) {
        return fr_chase_aim_to_circle(chase, &aim) ? go_beside_target(chase, aim) : stand;
    }
    if (chase->mover->ring >= FR_RING_OUTER) {
        return fr_chase_aim_to_wait(chase, &aim) ? go_beside_target(chase, aim) : stand;
    }
    if (fr_chase_aim_for_slot(chase, &aim)) {
        return go_beside_target(chase, aim);
    }
    if (fr_chase_reaches_after(chase, FR_NO_MOVE) && !fr_chase_is_close_behind(chase)) {
        return stand;
    }
    bool is_hidden = is_in_range(chase) && !chase->reach.has_sight;
    fr_length stop_distance = with_margin(chase, fr_standing_distance(&chase->reach));
    return go_to_creature(chase->world, chase->target, is_hidden ? 0 : stop_distance);
}

static void update_chaser(fray_world *world, fr_index index)
{
    fr_mover *mover = &world->movers[index];
    fr_index target = fr_index_of(world, mover->target);
    if (!fr_is_active(world, target) || target == index) {
        fr_move_stop(world, index);
        return;
    }
    fr_fixed pace = fr_chase_pace(world, index, target);
    fr_motor motor = fr_motor_at_pace(world, index, mover->status.is_held_by_cast ? 0 : pace);
    fr_point ahead = fr_point_add(world->bodies[target].position, lead_of(world, target));
    fr_chase chase = fr_chase_of(world, index, target, &motor, ahead);
    chase.reach.rise = fr_reach_rise(world, index, target, mover->range);
    look_at_target(&chase);
    fr_wish wish = motor.speed > 0 ? chase_wish(&chase) : (fr_wish){0};
    bool is_sprint = wish.type != FRAY_WISH_NONE && !(mover->flags & FR_MOVE_CIRCLING) &&
                     fr_chase_may_sprint(&chase);
    set_wish(world, index, &wish, pace, is_sprint);
}

static inline void prefetch_chaser(const fray_world *world, fr_index index)
{
    fr_prefetch(world->answer_caches[index].sight, sizeof(fr_cached_answer));
}

static inline void prefetch_target(const fray_world *world, fr_index index)
{
    fr_index target = fr_likely_index(world, world->movers[index].target);
    fr_prefetch(&world->hosted[target].velocity, 1);
}

void fr_host_update_wishes(fray_world *world)
{
    uint64_t *busy = fr_set_of(world, FR_SET_BUSY);
    FR_EACH_BIT (index, busy, world->index_limit) {
        if (!fr_bits_has(world->awake, index)) {
            continue;
        }
        fr_host_apply_travel(world, index);
        fr_goal goal = fr_move_goal(world, index);
        if (goal == FR_GOAL_NONE) {
            clear_wish(world, index);
            if (fr_body_is_at_rest(&world->bodies[index])) {
                fr_bits_remove(busy, index);
            }
        } else if (goal != FR_GOAL_CHASE) {
            update_walker(world, index);
        }
    }
    fr_slots_assign(world);
    fr_lookahead ahead = fr_lookahead_of(world, fr_set_of(world, FR_SET_CHASING));
    FR_EACH_BIT (index, fr_set_of(world, FR_SET_CHASING), world->index_limit) {
        fr_look_ahead(&ahead, index, prefetch_chaser, prefetch_target, NULL);
        if (fr_bits_has(world->awake, index)) {
            update_chaser(world, index);
        }
    }
}

const fr_wish *fr_move_wish(const fray_world *world, fr_index index)
{
    const fr_wish *wish = &world->hosted[index].wish;
    const fr_body *body = &world->bodies[index];
    /* It may have been stunned or rooted later in the tick than it made the wish. */
    bool can_walk = body->speed > 0 && !body->is_locked && wish->pace > 0;
    return fr_wish_is_jump(wish) || (wish->type != FRAY_WISH_NONE && can_walk) ? wish : NULL;
}

fr_length fr_move_wish_speed(const fray_world *world, fr_index index, const fr_wish *wish)
{
    fr_motor motor =
        fr_motor_of(&world->movement->rules, &world->bodies[index], NULL, 0, wish->pace);
    return (fr_length)fr_motor_speed(&motor, wish->is_sprint);
}
