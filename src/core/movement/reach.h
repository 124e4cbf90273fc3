/* The reach test, which decides both where a chaser stops and whether an attack is in range. */
#ifndef FR_MOVEMENT_REACH_H
#define FR_MOVEMENT_REACH_H

#include "movement/state.h"
#include "space/sight.h"

/* A reach test between two creatures, which can be tried with them at any positions. */
typedef struct fr_reach_test {
    const fr_grid *grid;
    const fr_body *attacker, *target;
    fr_length range;    /* as fr_reach takes it */
    fr_length distance; /* that range as a centre-to-centre distance */
    uint8_t movement;   /* fray_movement */
    /* In a host zone, for the caller to fill in. They hold wherever the two are tried. */
    bool has_sight;
    fr_length rise; /* from fr_reach_rise */
} fr_reach_test;

static inline fr_length fr_free_reach(const fr_body *attacker, const fr_body *target,
                                      fr_length range)
{
    int64_t own = range > 0 ? range : fr_max(2 * (int64_t)attacker->radius, FR_TILE);
    return (fr_length)(own + fr_max(target->radius - FR_HALF_TILE, 0));
}

fr_length fr_tile_reach(const fr_body *attacker, const fr_body *target, fr_length range);

static inline fr_reach_test fr_reach_test_of(const fray_world *world, fr_index index,
                                             fr_index target, fr_length range)
{
    fr_reach_test reach = {.grid = fr_grid_of(world),
                           .attacker = &world->bodies[index],
                           .target = &world->bodies[target],
                           .range = range,
                           .movement = (uint8_t)world->zone->movement};
    reach.distance = reach.movement == FRAY_MOVEMENT_TILE
                         ? fr_tile_reach(reach.attacker, reach.target, range)
                         : fr_free_reach(reach.attacker, reach.target, range);
    return reach;
}

/* The difference in height that counts against a range. A step or a slope does not stop melee. */
static inline fr_length fr_reach_rise(const fray_world *world, fr_index index, fr_index target,
                                      fr_length range)
{
    fr_length rise = fr_abs(world->heights[target] - world->heights[index]);
    return (fr_length)fr_max(rise - (range == 0 ? FR_STEP_HEIGHT : 0), 0);
}

/* Whether melee is ruled out because only one of the two is flying. */
static inline bool fr_flight_prevents_melee(const fr_reach_test *reach)
{
    return reach->range == 0 && reach->attacker->is_flying != reach->target->is_flying;
}

/* fr_reach_at_offset in a tile zone or a host zone. */
fray_refusal fr_reach_unless_free(const fr_reach_test *reach, fr_point from, fr_point offset);

/* Tests with the attacker at `from` and the target at `from` + `offset`. It ignores flying. */
FR_INLINE fray_refusal fr_reach_at_offset(const fr_reach_test *reach, fr_point from,
                                          fr_point offset)
{
    if (reach->movement != FRAY_MOVEMENT_FREE) {
        return fr_reach_unless_free(reach, from, offset);
    }
    if (!fr_point_is_within(offset, reach->distance)) {
        return FRAY_REFUSAL_RANGE;
    }
    /* No wall, not even a corner, fits between two circles this close, so skip the sight test. */
    fr_length adjacent = (reach->attacker->radius + reach->target->radius) / 16 * 21;
    bool has_line = fr_point_is_within(offset, adjacent) ||
                    fr_sweep_is_open(&reach->grid->walls, from, offset, 0);
    return has_line ? FRAY_REFUSAL_NONE : FRAY_REFUSAL_SIGHT;
}

static inline bool fr_reaches_between(const fr_reach_test *reach, fr_point from, fr_point to)
{
    return fr_reach_at_offset(reach, from, fr_grid_offset(reach->grid, from, to)) ==
           FRAY_REFUSAL_NONE;
}

/*
 * Finds a position that the attacker can walk to, such that a target at `at` is in reach there or
 * on the way. False if there is none.
 */
bool fr_find_attack_position(const fray_world *world, const fr_reach_test *reach, fr_point at,
                             fr_point *position);

#endif
