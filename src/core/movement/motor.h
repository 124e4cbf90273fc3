/*
 * The character motor: one body's speed, sprinting and wall collision for one tick. In a tile zone
 * it also keeps the beat, the regular interval at which a body may step.
 */
#ifndef FR_MOVEMENT_MOTOR_H
#define FR_MOVEMENT_MOTOR_H

#include "movement/body.h"
#include "pools/pool.h"
#include "space/grid.h"

/* On tiles, a body of this speed steps once every step_time, and others in proportion. */
#define FR_BEAT_SPEED (5 << FR_TILE_BITS)
/* Caps on tiles per second and beats per tick, whatever a creature's stats. */
#define FR_MAX_SPEED (1000 << FR_TILE_BITS)
#define FR_MAX_BEATS 4

typedef struct fr_motor_rules {
    const fr_grid *grid;
    uint32_t tick_rate;
    bool on_tiles;
    fr_length beat; /* from fr_beat_length */
    fr_fixed sprint_multiplier;
    fr_fixed sprint_cost;    /* EP a second */
    fr_fixed sprint_restart; /* EP */
} fr_motor_rules;

/* A zone's step_time, as the distance that FR_BEAT_SPEED covers in it. */
fr_length fr_beat_length(fr_time step_time);

/* A body during one tick. */
typedef struct fr_motor {
    const fr_motor_rules *rules;
    fr_body *body;
    fr_pool *ep;
    int64_t ticks;
    fr_length speed; /* with its pace, but not sprint */
} fr_motor;

static inline fr_motor fr_motor_of(const fr_motor_rules *rules, fr_body *body, fr_pool *ep,
                                   int64_t ticks, fr_fixed pace)
{
    int64_t speed = body->is_locked ? 0 : fr_scale(body->speed, pace);
    return (fr_motor){rules, body, ep, ticks, (fr_length)fr_clamp(speed, 0, FR_MAX_SPEED)};
}

bool fr_motor_can_sprint(const fr_motor *motor);

static inline uint32_t fr_motor_speed(const fr_motor *motor, bool sprint)
{
    if (!sprint) {
        return (uint32_t)motor->speed;
    }
    return (uint32_t)fr_min(fr_scale(motor->speed, motor->rules->sprint_multiplier), FR_MAX_SPEED);
}

/* The furthest that it can move in this tick. */
static inline fr_length fr_motor_max_move(const fr_motor *motor, bool sprint)
{
    uint32_t speed = fr_motor_speed(motor, sprint);
    return speed > 0 ? (fr_length)((speed + motor->body->remainder) / motor->rules->tick_rate) : 0;
}

/* In a tile zone: how many beats fall in this tick. Each is one step, or two when sprinting. */
int32_t fr_motor_beats(const fr_motor *motor);

/* Spends EP while it sprints, and ends its exhaustion once it has enough again. */
void fr_motor_pay_for_sprint(const fr_motor *motor);

/* Call one of these each tick. They update the body's flags, step timing and EP. */
void fr_motor_stand(const fr_motor *motor);
void fr_motor_finish_steps(const fr_motor *motor, int32_t beats, bool sprint);
void fr_motor_finish_placement(const fr_motor *motor, bool has_moved, bool sprint);
FR_INLINE void fr_motor_finish_move(const fr_motor *motor, fr_point moved, bool sprint)
{
    fr_body *body = motor->body;
    bool has_moved = !fr_point_is_zero(moved);
    uint32_t owed = has_moved ? fr_motor_speed(motor, sprint) + body->remainder : 0;
    body->remainder = (uint8_t)(owed % motor->rules->tick_rate);
    body->has_moved = has_moved;
    body->is_moving = has_moved;
    body->is_sprinting = has_moved && sprint;
    if (sprint || body->is_exhausted) {
        fr_motor_pay_for_sprint(motor);
    }
}

/* Moves in a direction and finishes the tick. Returns the offset, for fr_body_move. */
fr_point fr_motor_steer(const fr_motor *motor, fr_point direction, bool sprint);

/* Moves the body by `offset`, and faces it that way if it walked there. */
static inline void fr_body_move(fr_body *body, const fr_grid *grid, fr_point offset)
{
    body->position = fr_grid_shift(grid, body->position, offset);
    if (body->has_moved && !fr_point_is_zero(offset)) {
        body->facing = fr_direction(offset);
    }
}

/* While true, the body needs no update in a tick in which it stands still. */
static inline bool fr_body_is_at_rest(const fr_body *body)
{
    return body->step_wait == 0 && !body->is_moving && !body->is_exhausted;
}

#endif
