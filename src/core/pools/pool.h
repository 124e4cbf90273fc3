/*
 * One pool (HP, MP, EP or a resource), as pure arithmetic that the predictor shares.
 *
 * A pool unit is a millionth divided by the tick rate. A rate in millionths a second is then a
 * whole number of units a tick, and nothing is rounded at any tick rate. Regeneration is worked
 * out on reading, so a pool that nobody touches costs nothing.
 */
#ifndef FR_POOLS_POOL_H
#define FR_POOLS_POOL_H

#include "base/fixed.h"

typedef int64_t fr_pool_units;

typedef struct fr_pool {
    fr_pool_units value; /* as of `since` */
    fr_pool_units max;
    fr_pool_units rate; /* a tick; negative while it drains */
    int64_t since;      /* a count of ticks; one ahead while this tick's regeneration is skipped */
} fr_pool;

/* What it holds when `ticks` ticks have regenerated. */
static inline fr_pool_units fr_pool_units_at(const fr_pool *pool, int64_t ticks)
{
    int64_t elapsed = ticks - pool->since;
    if (pool->rate < 0 && elapsed > 0) {
        return elapsed > pool->value / -pool->rate ? 0 : pool->value + pool->rate * elapsed;
    }
    if (elapsed <= 0 || pool->rate == 0 || pool->value == pool->max) {
        return pool->value;
    }
    bool could_overflow = elapsed > 1024;
    if (could_overflow && elapsed > pool->max / pool->rate) {
        return pool->max;
    }
    return fr_min(pool->value + pool->rate * elapsed, pool->max);
}

/* Adds, or with a negative change takes, within its bounds. Do so, if only 0, before a new rate. */
static inline void fr_pool_change(fr_pool *pool, int64_t ticks, fr_pool_units change)
{
    pool->value = fr_clamp(fr_pool_units_at(pool, ticks) + change, 0, pool->max);
    pool->since = fr_max(pool->since, ticks);
}

/* Pays one tick's share of a cost a second, which it must hold, and skips that tick's regeneration.
 */
static inline void fr_pool_drain(fr_pool *pool, int64_t ticks, fr_fixed cost_per_second)
{
    fr_pool_change(pool, ticks, -cost_per_second);
    pool->since = ticks + 1;
}

#endif
