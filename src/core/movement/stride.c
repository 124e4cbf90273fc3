#include "movement/stride.h"

#include "space/circle.h"

/* The tangent of 22.5 degrees, in 1,024ths: where a straight step gives way to a diagonal one. */
#define DIAGONAL_FROM 424

fr_length fr_beat_length(fr_time step_time)
{
    return (fr_length)fr_clamp(fr_scale(FR_BEAT_SPEED, step_time), 1, 1 << 28);
}

static fr_pool_units ep_left(const fr_legs *legs)
{
    return fr_pool_units_at(legs->ep, legs->ticks);
}

/* A body whose pool is smaller than the usual threshold recovers when it is full. */
static bool has_recovered(const fr_legs *legs)
{
    fr_pool_units needed = legs->rules->sprint_restart * legs->rules->tick_rate;
    return ep_left(legs) >= fr_min(needed, legs->ep->max);
}

bool fr_legs_can_sprint(const fr_legs *legs)
{
    if (legs->body->is_winded && !has_recovered(legs)) {
        return false;
    }
    legs->body->is_winded = ep_left(legs) < legs->rules->sprint_cost;
    return !legs->body->is_winded;
}

static void pay_for_sprint(const fr_legs *legs)
{
    fr_body *body = legs->body;
    if (body->is_sprinting) {
        fr_pool_drain(legs->ep, legs->ticks, legs->rules->sprint_cost);
        body->is_winded = ep_left(legs) < legs->rules->sprint_cost;
    } else if (body->is_winded && has_recovered(legs)) {
        body->is_winded = false;
    }
}

void fr_legs_glide(const fr_legs *legs, fr_point moved, bool sprint)
{
    fr_body *body = legs->body;
    body->has_moved = !fr_point_is_zero(moved);
    body->is_moving = body->has_moved;
    body->is_sprinting = body->has_moved && sprint;
    uint32_t owed = body->has_moved ? fr_legs_speed(legs, sprint) + body->carry : 0;
    body->carry = (uint8_t)(owed % legs->rules->tick_rate);
    pay_for_sprint(legs);
}

int32_t fr_legs_beats(const fr_legs *legs)
{
    fr_length spare = fr_legs_span(legs, false) - legs->body->rest;
    return spare > 0 ? (int32_t)fr_min(1 + (spare - 1) / legs->rules->beat, FR_MAX_BEATS) : 0;
}

void fr_legs_step(const fr_legs *legs, int32_t beats, bool sprint)
{
    fr_body *body = legs->body;
    body->has_moved = beats > 0;
    if (body->has_moved) {
        body->is_moving = true;
        body->is_sprinting = sprint;
    } else if (legs->speed == 0 || fr_legs_beats(legs) > 0) {
        body->is_moving = false;
    }
    body->is_sprinting = body->is_sprinting && body->is_moving && fr_legs_can_sprint(legs);
    pay_for_sprint(legs);

    /* The wait for a step also passes for a body that is held fast. */
    uint32_t owed = (uint32_t)(legs->speed > 0 ? legs->speed : FR_BEAT_SPEED) + body->carry;
    int64_t rest = body->rest + (int64_t)beats * legs->rules->beat - owed / legs->rules->tick_rate;
    body->rest = (fr_length)fr_max(rest, 0);
    body->carry = (uint8_t)(rest > 0 ? owed % legs->rules->tick_rate : 0);
}

void fr_legs_stand(const fr_legs *legs)
{
    if (legs->rules->on_tiles) {
        fr_legs_step(legs, 0, false);
    } else {
        fr_legs_glide(legs, (fr_point){0, 0}, false);
    }
}

static fr_point steer_freely(const fr_legs *legs, fr_point direction, bool sprint)
{
    const fr_body *body = legs->body;
    sprint = sprint && fr_legs_can_sprint(legs);
    fr_length span = fr_legs_span(legs, sprint);
    fr_point wanted = fr_point_is_within(direction, FR_TILE) ? fr_along(direction, span)
                                                             : fr_point_resize(direction, span);
    const fr_mask *mask = fr_grid_mask(legs->rules->grid, body->is_flying);
    fr_point moved = fr_circle_slide(mask, body->position, wanted, body->radius);
    fr_legs_glide(legs, moved, sprint);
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

static fr_point steer_on_tiles(const fr_legs *legs, fr_point direction, bool sprint)
{
    const fr_body *body = legs->body;
    const fr_mask *mask = fr_grid_mask(legs->rules->grid, body->is_flying);
    fr_cell start = fr_footprint_corner(body->position, body->size);
    int32_t beats = fr_legs_beats(legs);
    int32_t allowed = beats > 0 && sprint && fr_legs_can_sprint(legs) ? 2 * beats : beats;
    fr_cell at = start;
    int32_t steps = 0;
    for (; steps < allowed; steps++) {
        fr_cell step = step_towards(mask, at, body->size, direction);
        if (step.x == 0 && step.y == 0) {
            break;
        }
        at = fr_cell_add(at, step);
    }
    fr_legs_step(legs, (int32_t)fr_min(steps, beats), steps > beats);
    return (fr_point){(at.x - start.x) * FR_TILE, (at.y - start.y) * FR_TILE};
}

fr_point fr_legs_steer(const fr_legs *legs, fr_point direction, bool sprint)
{
    if (legs->speed == 0 || fr_point_is_zero(direction)) {
        fr_legs_stand(legs);
        return (fr_point){0, 0};
    }
    return legs->rules->on_tiles ? steer_on_tiles(legs, direction, sprint)
                                 : steer_freely(legs, direction, sprint);
}

void fr_stride(const fr_stride_rules *rules, fr_body *body, fr_pool *ep, int64_t ticks,
               fr_point direction, bool sprint)
{
    fr_legs legs = fr_legs_of(rules, body, ep, ticks, FR_ONE);
    fr_body_land(body, rules->grid, fr_legs_steer(&legs, direction, sprint));
}
