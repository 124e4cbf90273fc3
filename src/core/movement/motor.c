#include "movement/motor.h"

#include "space/circle.h"

/* The tangent of 22.5 degrees, in 1,024ths: where a straight step gives way to a diagonal one. */
#define DIAGONAL_FROM 424

fr_length fr_beat_length(fr_time step_time)
{
    return (fr_length)fr_clamp(fr_scale(FR_BEAT_SPEED, step_time), 1, 1 << 28);
}

static fr_pool_units ep_left(const fr_motor *motor)
{
    return fr_pool_units_at(motor->ep, motor->ticks);
}

/* A body whose pool is smaller than the usual threshold recovers when it is full. */
static bool has_recovered(const fr_motor *motor)
{
    fr_pool_units needed = motor->rules->sprint_restart * motor->rules->tick_rate;
    return ep_left(motor) >= fr_min(needed, motor->ep->max);
}

bool fr_motor_can_sprint(const fr_motor *motor)
{
    if (motor->body->is_exhausted && !has_recovered(motor)) {
        return false;
    }
    motor->body->is_exhausted = ep_left(motor) < motor->rules->sprint_cost;
    return !motor->body->is_exhausted;
}

void fr_motor_pay_for_sprint(const fr_motor *motor)
{
    fr_body *body = motor->body;
    if (body->is_sprinting) {
        fr_pool_drain(motor->ep, motor->ticks, motor->rules->sprint_cost);
        body->is_exhausted = ep_left(motor) < motor->rules->sprint_cost;
    } else if (body->is_exhausted && has_recovered(motor)) {
        body->is_exhausted = false;
    }
}

void fr_motor_finish_placement(const fr_motor *motor, bool has_moved, bool sprint)
{
    motor->body->has_moved = has_moved;
    motor->body->is_moving = has_moved;
    motor->body->is_sprinting = sprint;
    fr_motor_pay_for_sprint(motor);
}

int32_t fr_motor_beats(const fr_motor *motor)
{
    fr_length spare = fr_motor_max_move(motor, false) - motor->body->step_wait;
    return spare > 0 ? (int32_t)fr_min(1 + (spare - 1) / motor->rules->beat, FR_MAX_BEATS) : 0;
}

void fr_motor_finish_steps(const fr_motor *motor, int32_t beats, bool sprint)
{
    fr_body *body = motor->body;
    body->has_moved = beats > 0;
    if (body->has_moved) {
        body->is_moving = true;
        body->is_sprinting = sprint;
    } else if (motor->speed == 0 || fr_motor_beats(motor) > 0) {
        body->is_moving = false;
    }
    body->is_sprinting = body->is_sprinting && body->is_moving && fr_motor_can_sprint(motor);
    fr_motor_pay_for_sprint(motor);

    /* The wait for the next step also runs down while the body is rooted. */
    uint32_t owed = (uint32_t)(motor->speed > 0 ? motor->speed : FR_BEAT_SPEED) + body->remainder;
    int64_t rest =
        body->step_wait + (int64_t)beats * motor->rules->beat - owed / motor->rules->tick_rate;
    body->step_wait = (fr_length)fr_max(rest, 0);
    body->remainder = (uint8_t)(rest > 0 ? owed % motor->rules->tick_rate : 0);
}

void fr_motor_stand(const fr_motor *motor)
{
    if (motor->rules->on_tiles) {
        fr_motor_finish_steps(motor, 0, false);
    } else {
        fr_motor_finish_move(motor, (fr_point){0, 0}, false);
    }
}

static fr_point steer_freely(const fr_motor *motor, fr_point direction, bool sprint)
{
    const fr_body *body = motor->body;
    sprint = sprint && fr_motor_can_sprint(motor);
    fr_length max_move = fr_motor_max_move(motor, sprint);
    fr_point wanted = fr_point_is_within(direction, FR_TILE) ? fr_along(direction, max_move)
                                                             : fr_point_resize(direction, max_move);
    const fr_mask *mask = fr_grid_mask(motor->rules->grid, body->is_flying);
    fr_point moved = fr_circle_slide(mask, body->position, wanted, body->radius);
    fr_motor_finish_move(motor, moved, sprint);
    return moved;
}

/* The nearest of the eight steps or, if that is a blocked diagonal, one along the wall. */
static fr_cell step_towards(const fr_mask *mask, fr_cell corner, int32_t size, fr_point direction)
{
    int64_t across = fr_abs(direction.x);
    int64_t down = fr_abs(direction.y);
    fr_cell sideways = {across * 1024 > down * DIAGONAL_FROM ? fr_sign(direction.x) : 0, 0};
    fr_cell upright = {0, down * 1024 > across * DIAGONAL_FROM ? fr_sign(direction.y) : 0};
    const fr_cell choices[] = {fr_cell_add(sideways, upright), across >= down ? sideways : upright,
                               across >= down ? upright : sideways};
    for (int i = 0; i < 3; i++) {
        if (fr_step_is_open(mask, corner, size, choices[i])) {
            return choices[i];
        }
    }
    return (fr_cell){0, 0};
}

static fr_point steer_on_tiles(const fr_motor *motor, fr_point direction, bool sprint)
{
    const fr_body *body = motor->body;
    const fr_mask *mask = fr_grid_mask(motor->rules->grid, body->is_flying);
    fr_cell start = fr_footprint_corner(body->position, body->size);
    int32_t beats = fr_motor_beats(motor);
    int32_t allowed = beats > 0 && sprint && fr_motor_can_sprint(motor) ? 2 * beats : beats;
    fr_cell at = start;
    int32_t steps = 0;
    for (; steps < allowed; steps++) {
        fr_cell step = step_towards(mask, at, body->size, direction);
        if (step.x == 0 && step.y == 0) {
            break;
        }
        at = fr_cell_add(at, step);
    }
    fr_motor_finish_steps(motor, (int32_t)fr_min(steps, beats), steps > beats);
    return (fr_point){(at.x - start.x) * FR_TILE, (at.y - start.y) * FR_TILE};
}

fr_point fr_motor_steer(const fr_motor *motor, fr_point direction, bool sprint)
{
    if (motor->speed == 0 || fr_point_is_zero(direction)) {
        fr_motor_stand(motor);
        return (fr_point){0, 0};
    }
    return motor->rules->on_tiles ? steer_on_tiles(motor, direction, sprint)
                                  : steer_freely(motor, direction, sprint);
}
