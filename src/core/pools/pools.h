/* Every creature's pools. Combat sets their maxima and rates, and movement spends EP on sprinting.
 */
#ifndef FR_POOLS_POOLS_H
#define FR_POOLS_POOLS_H

#include "pools/pool.h"
#include "state/world.h"

enum {
    FR_POOL_COUNT = FRAY_POOL_EP + 1
};

static inline fr_pool *fr_pool_of(const fray_world *world, fr_index index, fray_pool pool)
{
    return &world->pools[(size_t)index * FR_POOL_COUNT + pool];
}

static inline fr_pool_units fr_pool_units_of(const fray_world *world, fr_index index,
                                             fray_pool pool)
{
    return fr_pool_units_at(fr_pool_of(world, index, pool), world->regen_ticks);
}

static inline fr_fixed fr_pool_value(const fray_world *world, fr_index index, fray_pool pool)
{
    return fr_pool_units_of(world, index, pool) / world->tick_rate;
}

/* From 0 to FR_ONE, rounded up: it is at or under a threshold only if it truly is. */
fr_fixed fr_hp_fraction(const fray_world *world, fr_index index);

/* Adds to a pool, or takes from it. HP goes through combat/damage.h instead. */
void fr_pool_add(fray_world *world, fr_index index, fray_pool pool, fr_fixed amount);
/* Sets a pool, within its bounds, as when loading. */
void fr_pool_set(fray_world *world, fr_index index, fray_pool pool, fr_fixed level);
/* Every pool to its maximum, as on respawning or arriving home from an evade. */
void fr_pools_fill(fray_world *world, fr_index index);

/* Changes the maximum, and adds `change` to what the pool holds. Both are in pool units. */
void fr_pool_resize(fray_world *world, fr_index index, fray_pool pool, fr_pool_units max,
                    fr_pool_units change);

/* Regeneration a second, from now on. */
void fr_pool_set_rate(fray_world *world, fr_index index, fray_pool pool, fr_fixed rate);

void fr_pools_archive(fr_archive *archive, fray_world *world, fr_index index);

#endif
