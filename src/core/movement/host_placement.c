/* Placements: the host says where a creature is, and the next tick treats that as its movement. */
#include "movement/host_zone.h"
#include "movement/slots.h"
#include "movement/teleport.h"
#include "state/notify.h"

/* Physics makes a standing body tremble. Anything slower than this, a second, is standing. */
#define SLOWEST_WALK (FR_TILE / 10)

/* The host cannot have carried out a wish that this very tick's orders raised. */
static bool ends_jump(const fray_world *world, const fr_hosted *hosted)
{
    return fr_wish_is_jump(&hosted->wish) &&
           !(world->is_stepping && hosted->jump_tick == (uint32_t)world->ticks);
}

static void add_travel(fr_hosted *hosted, fr_position from, fr_position to)
{
    hosted->travel = fr_clamp_position(
        (fr_position){hosted->travel.x + to.x - from.x, hosted->travel.y + to.y - from.y,
                      hosted->travel.height + to.height - from.height});
    hosted->breaks_cast = true;
}

void fr_move_place(fray_world *world, fr_index index, fr_position at, fr_point facing,
                   uint32_t flags)
{
    fr_hosted *hosted = &world->hosted[index];
    fr_body *body = &world->bodies[index];
    fr_position from = fr_position_of(world, index);
    bool has_jumped = ends_jump(world, hosted);
    if (has_jumped) {
        hosted->wish = (fr_wish){0};
        fr_move_invalidate(world, index);
    }
    if (!fr_point_is_zero(facing)) {
        body->facing = fr_direction(facing);
    }
    if (fr_point_equal(body->position, fr_flat(at)) && from.height == at.height) {
        return;
    }
    fr_wake(world, index);
    body->position = fr_flat(at);
    world->heights[index] = at.height;
    hosted->revision++;
    fr_spatial_move(&world->movement->index, index, fr_index_position(world, body->position));
    if (!has_jumped && !(flags & FRAY_ORDER_PUSHED)) {
        add_travel(hosted, from, at);
        hosted->is_sprint = flags & FRAY_ORDER_SPRINT;
        hosted->has_facing = !fr_point_is_zero(facing);
        fr_bits_add(fr_set_of(world, FR_SET_BUSY), index);
    }
}

/*
 * A placement reports movement that is already over, so it does not break a cast that begins after
 * it. The cast does stop a chase at once, or the host's next placement would break it.
 */
void fr_host_on_cast_start(fray_world *world, fr_index index)
{
    fr_hosted *hosted = &world->hosted[index];
    hosted->breaks_cast = false;
    if (world->movers[index].goal == FR_GOAL_CHASE && !fr_wish_is_jump(&hosted->wish)) {
        hosted->wish = (fr_wish){0};
    }
}

static void react_to_walking(fray_world *world, fr_index index, fr_position travel)
{
    fr_body *body = &world->bodies[index];
    if (body->has_moved && !world->hosted[index].has_facing && !fr_point_is_zero(fr_flat(travel))) {
        body->facing = fr_direction(fr_flat(travel));
    }
    fr_slots_follow(world, index);
    if (world->movers[index].status.is_resting) {
        fr_notify(world, FR_NOTIFY_MOVED, index);
    }
    if (world->zone->warp_count > 0 && world->entities[index].is_player) {
        fr_take_warp(world, index, fr_flat(travel), travel.height);
    }
}

void fr_host_apply_travel(fray_world *world, fr_index index)
{
    fr_hosted *hosted = &world->hosted[index];
    fr_position travel = hosted->travel;
    int64_t slowest = fr_squared(SLOWEST_WALK / (fr_length)world->tick_rate);
    bool has_walked = fr_length_squared_3d(fr_flat(travel), travel.height) > slowest &&
                      fr_is_active(world, index);
    fr_motor motor = fr_motor_at_pace(world, index, FR_ONE);
    bool sprint =
        has_walked && (hosted->is_sprint || hosted->wish.is_sprint) && fr_motor_can_sprint(&motor);
    fr_motor_finish_placement(&motor, has_walked, sprint);
    motor.body->has_moved = has_walked && hosted->breaks_cast;
    hosted->velocity = has_walked ? fr_flat(travel) : FR_NO_MOVE;
    hosted->travel = (fr_position){0};
    if (has_walked) {
        react_to_walking(world, index, travel);
    }
}
