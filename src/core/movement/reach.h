/* The one reach test, which serves both "stop here" and "may I swing". */
#ifndef FR_MOVEMENT_REACH_H
#define FR_MOVEMENT_REACH_H

#include "movement/state.h"

/* An attacker and its target, wherever the two may stand. */
typedef struct fr_duel {
    const fr_grid *grid;
    const fr_body *attacker, *target;
    fr_length range;    /* as fr_reach takes it */
    fr_length distance; /* what that comes to, from centre to centre */
    bool on_tiles;
} fr_duel;

static inline fr_length fr_free_reach(const fr_body *attacker, const fr_body *target,
                                      fr_length range)
{
    int64_t own = range > 0 ? range : fr_max(2 * (int64_t)attacker->radius, FR_TILE);
    return (fr_length)(own + fr_max(target->radius - FR_HALF_TILE, 0));
}

fr_length fr_tile_reach(const fr_body *attacker, const fr_body *target, fr_length range);

static inline fr_duel fr_duel_of(const fray_world *world, fr_index index, fr_index target,
                                 fr_length range)
{
    fr_duel duel = {fr_grid_of(world),    &world->bodies[index], &world->bodies[target], range, 0,
                    fr_is_on_tiles(world)};
    duel.distance = duel.on_tiles ? fr_tile_reach(duel.attacker, duel.target, range)
                                  : fr_free_reach(duel.attacker, duel.target, range);
    return duel;
}

/* Whether melee is ruled out because only one of the two is flying. */
static inline bool fr_duel_is_uneven(const fr_duel *duel)
{
    return duel->range == 0 && duel->attacker->is_flying != duel->target->is_flying;
}

/* With the attacker at `from` and the target at `offset` from there. Flight is left out. */
fray_refusal fr_duel_reach(const fr_duel *duel, fr_point from, fr_point offset);

static inline bool fr_duel_reaches(const fr_duel *duel, fr_point from, fr_point to)
{
    return fr_duel_reach(duel, from, fr_grid_offset(duel->grid, from, to)) == FRAY_REFUSAL_NONE;
}

/*
 * A place that the attacker can walk to, from which it reaches a target at `at` or passes through
 * reach on the way. False if there is none.
 */
bool fr_find_post(const fray_world *world, const fr_duel *duel, fr_point at, fr_point *post);

#endif
