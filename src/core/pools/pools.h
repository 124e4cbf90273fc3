/* Every creature's pools. Combat sets their maxima and rates, and movement spends EP on sprinting.
 */
#ifndef FR_POOLS_POOLS_H
#define FR_POOLS_POOLS_H

#include "pools/pool.h"
#include "state/world.h"

static inline fr_pool *fr_pool_of(const fray_world *world, fr_index index, fray_pool pool)
{
    return &world->pools[(size_t)index * world->pool_count + pool];
}

/* One point of any pool. */
static inline fr_pool_units fr_pool_point(const fray_world *world)
{
    return FR_ONE * world->tick_rate;
}

/* Only damage kills, so HP that is draining stops at 1. */
static inline fr_pool_units fr_pool_units_of(const fray_world *world, fr_index index,
                                             fray_pool which)
{
    const fr_pool *pool = fr_pool_of(world, index, which);
    fr_pool_units units = fr_pool_units_at(pool, world->regen_ticks);
    if (pool->rate < 0 && which == FRAY_POOL_HP) {
        return fr_max(units, fr_min(pool->value, fr_pool_point(world)));
    }
    return units;
}

static inline fr_fixed fr_pool_value(const fray_world *world, fr_index index, fray_pool pool)
{
    return fr_pool_units_of(world, index, pool) / world->tick_rate;
}

/* From 0 to FR_ONE, rounded up: it is at or under a threshold only if it truly is. */
fr_fixed fr_hp_fraction(const fray_world *world, fr_index index);

/* Adds to a pool, or takes from it. Damage and healing go through combat/damage.h instead. */
void fr_pool_add(fray_world *world, fr_index index, fray_pool pool, fr_fixed amount);

/* Sets a pool, within its bounds, as when loading. */
void fr_pool_set(fray_world *world, fr_index index, fray_pool pool, fr_fixed value);

/* After a respawn or an evade: HP, MP and EP are full, and resources are as they start. */
void fr_pools_reset(fray_world *world, fr_index index);

/*
 * Changes a maximum. The HP of a conscious creature follows it up and down, but not below 1. What
 * could not be taken is a debt, which is paid from the next rise or from regeneration that a full
 * pool has no room for. So taking a bonus off and putting it back gains nothing.
 */
void fr_pool_resize(fray_world *world, fr_index index, fray_pool which, fr_pool_units max);

fr_pool_units fr_hp_debt(const fray_world *world, fr_index index);
void fr_hp_debt_set(fray_world *world, fr_index index, fr_pool_units debt);

/* Regeneration a second, from now on. */
void fr_pool_set_rate(fray_world *world, fr_index index, fray_pool pool, fr_fixed rate);

void fr_pools_archive(fr_archive *archive, fray_world *world, fr_index index);

#endif
