/*
 * Movement's two phases. Intents decides where every body will be without moving any, so a chaser
 * sees its target's move whichever of the two was ordered first. Movement then moves them.
 */
#include "movement/chase.h"
#include "movement/crowd.h"
#include "movement/host_zone.h"
#include "movement/intents.h"
#include "movement/prefetch.h"
#include "movement/teleport.h"
#include "state/notify.h"

/* Puts its next position in the spatial index, for bodies resolved later to see. */
FR_INLINE void commit_move(fray_world *world, fr_index index, fr_point move)
{
    fr_mover *mover = &world->movers[index];
    (void)fr_count_down(&mover->squeeze_timer);
    if (!fr_point_is_zero(move)) {
        fr_crowd_on_moved(world, index);
    } else if (mover->separation_timer > 0) {
        move = fr_crowd_separate(world, index);
    }
    if (fr_point_is_zero(move)) {
        return;
    }
    fr_point to = fr_grid_shift(fr_grid_of(world), world->bodies[index].position, move);
    fr_spatial_move(&world->movement->index, index, to);
    fr_bits_add(fr_set_of(world, FR_SET_MOVED), index);
    fr_slots_follow(world, index);
}

/* In a tile zone, an NPC out of combat moves by its step_interval, not its speed and pace. */
static fr_motor walking_motor(fray_world *world, fr_index index)
{
    const fr_mover *mover = &world->movers[index];
    fr_motor motor = fr_motor_at_pace(world, index, mover->pace);
    if (motor.speed > 0 && (mover->flags & FR_MOVE_OUT_OF_COMBAT) && fr_is_on_tiles(world)) {
        const fr_creature *def = fr_def_of(world, index);
        int64_t base = fr_max(fr_length_from_fixed(def->stats[FR_STAT_SPEED]), 1);
        int64_t speed = fr_mul_div(motor.rules->beat, FR_SECOND, fr_max(def->step_interval, 1));
        motor.speed = (fr_length)fr_min(fr_mul_div(speed, motor.body->speed, base), FR_MAX_SPEED);
    }
    return motor;
}

static fr_point walk(fray_world *world, fr_index index)
{
    const fr_mover *mover = &world->movers[index];
    fr_motor motor = walking_motor(world, index);
    if (mover->goal == FR_GOAL_NONE) {
        fr_motor_stand(&motor);
        return FR_NO_MOVE;
    }
    if (mover->goal != FR_GOAL_STEER) {
        return fr_is_on_tiles(world) ? fr_walk_on_tiles(world, index, &motor)
                                     : fr_walk_freely(world, index, &motor);
    }
    fr_point move = fr_motor_steer(&motor, mover->aim, mover->flags & FR_MOVE_SPRINT);
    if (mover->is_for_one_tick) {
        fr_move_stop(world, index);
    }
    return move;
}

static bool is_idle(const fray_world *world, fr_index index)
{
    const fr_mover *mover = &world->movers[index];
    return mover->goal == FR_GOAL_NONE && mover->separation_timer == 0 &&
           mover->squeeze_timer == 0 && fr_body_is_at_rest(&world->bodies[index]);
}

static const uint64_t *expect_walkers(fray_world *world)
{
    uint64_t *walkers = fr_set_of(world, FR_SET_WALKERS);
    for (uint32_t word = 0; word * 64 < world->index_limit; word++) {
        walkers[word] = fr_set_of(world, FR_SET_BUSY)[word] & world->awake[word] &
                        ~fr_set_of(world, FR_SET_CHASING)[word];
    }
    return walkers;
}

static void resolve_walkers(fray_world *world)
{
    uint64_t *busy = fr_set_of(world, FR_SET_BUSY);
    fr_lookahead ahead = fr_lookahead_of(world, expect_walkers(world));
    for (uint32_t word = 0; word * 64 < world->index_limit; word++) {
        uint64_t chasing = fr_set_of(world, FR_SET_CHASING)[word];
        fr_set_of(world, FR_SET_PENDING)[word] = chasing & world->awake[word];
        for (uint64_t rest = busy[word] & world->awake[word] & ~chasing; rest; rest &= rest - 1) {
            fr_index index = word * 64 + fr_lowest_bit(rest);
            fr_look_ahead_of_mover(&ahead, index);
            commit_move(world, index, walk(world, index));
            if (world->bodies[index].has_moved && world->movers[index].status.is_resting) {
                fr_notify(world, FR_NOTIFY_MOVED, index);
            }
            if (is_idle(world, index)) {
                fr_bits_remove(busy, index);
            }
        }
    }
}

static void resolve_chaser(fray_world *world, fr_index index, fr_index target)
{
    fr_bits_remove(fr_set_of(world, FR_SET_PENDING), index);
    fr_fixed pace = fr_chase_pace(world, index, target);
    fr_motor motor =
        fr_motor_at_pace(world, index, world->movers[index].status.is_held_by_cast ? 0 : pace);
    bool was_moving = motor.body->is_moving;
    if (!fr_is_active(world, target) || target == index) {
        fr_move_stop(world, index);
        fr_motor_stand(&motor);
        return;
    }
    commit_move(world, index,
                fr_is_on_tiles(world) ? fr_chase_on_tiles(world, index, target, &motor)
                                      : fr_chase_freely(world, index, target, &motor));
    if (motor.body->has_moved && !was_moving && world->movers[index].status.is_resting) {
        fr_notify(world, FR_NOTIFY_MOVED, index);
    }
}

static fr_index target_of(const fray_world *world, fr_index index)
{
    return fr_index_of(world, world->movers[index].target);
}

static bool is_pending(const fray_world *world, fr_index index)
{
    return index != FR_NOBODY && fr_bits_has(fr_set_of(world, FR_SET_PENDING), index);
}

static fr_index lowest_in_cycle(const fray_world *world, fr_index member)
{
    fr_index lowest = member;
    for (fr_index at = target_of(world, member); at != member; at = target_of(world, at)) {
        lowest = at < lowest ? at : lowest;
    }
    return lowest;
}

/*
 * Lists `index`, its target, the target's target and so on while they are pending. Returns the
 * first one that it did not list.
 */
static fr_index list_chain(fray_world *world, fr_index index)
{
    fr_movement *movement = world->movement;
    uint64_t *marked = fr_set_of(world, FR_SET_MARKED);
    movement->scratch.count = 0;
    for (; is_pending(world, index) && !fr_bits_has(marked, index);
         index = target_of(world, index)) {
        if (!FR_PUSH(&world->store, movement->scratch, index)) {
            index = FR_NOBODY;
            break;
        }
        fr_bits_add(marked, index);
    }
    FR_EACH (const uint64_t, member, movement->scratch) {
        fr_bits_remove(marked, (fr_index)*member);
    }
    return index;
}

/* Targets go before their attackers. A cycle is broken at its lowest index. */
static void resolve_chain(fray_world *world, fr_index index)
{
    fr_index end = list_chain(world, index);
    if (is_pending(world, end)) {
        fr_index lowest = lowest_in_cycle(world, end);
        resolve_chaser(world, lowest, target_of(world, lowest));
        (void)list_chain(world, index);
    }
    for (uint32_t i = world->movement->scratch.count; i > 0; i--) {
        fr_index member = (fr_index)world->movement->scratch.items[i - 1];
        resolve_chaser(world, member, target_of(world, member));
    }
}

static void resolve_chasers(fray_world *world)
{
    fr_lookahead ahead = fr_lookahead_of(world, fr_set_of(world, FR_SET_PENDING));
    FR_EACH_BIT (index, fr_set_of(world, FR_SET_PENDING), world->index_limit) {
        fr_look_ahead_of_mover(&ahead, index);
        fr_index target = target_of(world, index);
        if (is_pending(world, target)) {
            resolve_chain(world, index);
        } else {
            resolve_chaser(world, index, target);
        }
    }
}

/* A door may have closed a route, or opened a shorter one. */
static void invalidate_routes(fray_world *world)
{
    world->movement->have_tiles_changed = false;
    FR_EACH_BIT (index, fr_set_of(world, FR_SET_BUSY), world->index_limit) {
        fr_mover *mover = &world->movers[index];
        mover->needs_repath = mover->needs_repath || mover->has_route;
        if (mover->ring >= FR_RING_OUTER) {
            fr_slot_invalidate(world, index);
        }
    }
}

void fr_movement_resolve_intents(fray_world *world)
{
    if (fr_is_host_zone(world)) {
        fr_host_update_wishes(world);
        return;
    }
    if (world->movement->have_tiles_changed) {
        invalidate_routes(world);
    }
    resolve_walkers(world);
    if (fr_is_on_tiles(world)) {
        fr_reserve_tiles(world);
        resolve_chasers(world);
        fr_release_tiles(world);
    } else {
        fr_slots_assign(world);
        resolve_chasers(world);
    }
}

static void apply_move(fray_world *world, fr_index index)
{
    const fr_grid *grid = fr_grid_of(world);
    fr_body *body = &world->bodies[index];
    fr_point offset = fr_grid_offset(grid, body->position, fr_next_position(world, index));
    fr_body_move(body, grid, offset);
    if (world->zone->warp_count > 0 && world->entities[index].is_player) {
        fr_take_warp(world, index, offset, 0);
    }
}

void fr_movement_advance(fray_world *world)
{
    uint64_t *moved = fr_set_of(world, FR_SET_MOVED);
    for (uint32_t word = 0; word * 64 < world->index_limit; word++) {
        for (; moved[word]; moved[word] &= moved[word] - 1) {
            apply_move(world, word * 64 + fr_lowest_bit(moved[word]));
        }
    }
    fr_store *paths = &world->movement->pathfinder.store;
    world->store.has_failed = world->store.has_failed || paths->has_failed;
    paths->has_failed = false;
}
