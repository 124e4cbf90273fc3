/*
 * One tick of one body: speed, sprint and its cost, walls and the beat of tile zones.
 * It knows nothing of a world, so that the server and the predictor run the very same code.
 */
#ifndef FR_MOVEMENT_STRIDE_H
#define FR_MOVEMENT_STRIDE_H

#include "movement/body.h"
#include "pools/pool.h"
#include "space/grid.h"

/* On tiles, a body of this speed steps once every step_time, and others in proportion. */
#define FR_BEAT_SPEED (5 << FR_TILE_BITS)
/* Whatever its stats, no body covers more in a second, or takes more beats in a tick. */
#define FR_MAX_SPEED (1000 << FR_TILE_BITS)
#define FR_MAX_BEATS 4

typedef struct fr_stride_rules {
    const fr_grid *grid;
    uint32_t tick_rate;
    bool on_tiles;
    fr_length beat; /* from fr_beat_length */
    fr_fixed sprint_multiplier;
    fr_fixed sprint_cost;    /* EP a second */
    fr_fixed sprint_restart; /* EP */
} fr_stride_rules;

/* A zone's step_time, as the distance that FR_BEAT_SPEED covers in it. */
fr_length fr_beat_length(fr_time step_time);

/*
 * A whole tick for a steered body, `ticks` ticks having regenerated its EP. `direction` is cut to
 * FR_TILE if it is longer. Call it for every tick, with a zero direction when the body stands.
 */
void fr_stride(const fr_stride_rules *rules, fr_body *body, fr_pool *ep, int64_t ticks,
               fr_point direction, bool sprint);

/* The rest is its parts, from which paths and chases are walked too. */

/* A body during one tick. */
typedef struct fr_legs {
    const fr_stride_rules *rules;
    fr_body *body;
    fr_pool *ep;
    int64_t ticks;
    fr_length speed; /* with its pace, but not sprint */
} fr_legs;

static inline fr_legs fr_legs_of(const fr_stride_rules *rules, fr_body *body, fr_pool *ep,
                                 int64_t ticks, fr_fixed pace)
{
    int64_t speed = body->is_locked ? 0 : fr_scale(body->speed, pace);
    return (fr_legs){rules, body, ep, ticks, (fr_length)fr_clamp(speed, 0, FR_MAX_SPEED)};
}

bool fr_legs_can_sprint(const fr_legs *legs);

static inline uint32_t fr_legs_speed(const fr_legs *legs, bool sprint)
{
    if (!sprint) {
        return (uint32_t)legs->speed;
    }
    return (uint32_t)fr_min(fr_scale(legs->speed, legs->rules->sprint_multiplier), FR_MAX_SPEED);
}

/* How far it can go in this tick, in a free zone. */
static inline fr_length fr_legs_span(const fr_legs *legs, bool sprint)
{
    uint32_t speed = fr_legs_speed(legs, sprint);
    return speed > 0 ? (fr_length)((speed + legs->body->carry) / legs->rules->tick_rate) : 0;
}

/* How many of its beats fall in this tick, on tiles. Each is one step, or two at a run. */
int32_t fr_legs_beats(const fr_legs *legs);

/* Each tick ends with one of these three, which keep the body's flags, rhythm and EP. */
void fr_legs_stand(const fr_legs *legs);
void fr_legs_glide(const fr_legs *legs, fr_point moved, bool sprint);
void fr_legs_step(const fr_legs *legs, int32_t beats, bool sprint);

/* Goes in a direction and ends the tick. Returns the offset, for fr_body_land. */
fr_point fr_legs_steer(const fr_legs *legs, fr_point direction, bool sprint);

/* Moves the body by `offset`, and turns it that way if it moved by its own will. */
static inline void fr_body_land(fr_body *body, const fr_grid *grid, fr_point offset)
{
    body->position = fr_grid_shift(grid, body->position, offset);
    if (body->has_moved && !fr_point_is_zero(offset)) {
        body->facing = fr_direction(offset);
    }
}

/* While true, standing still changes nothing about it. */
static inline bool fr_body_is_at_rest(const fr_body *body)
{
    return body->rest == 0 && !body->is_moving && !body->is_winded;
}

#endif
