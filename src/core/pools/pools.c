#include "pools/pools.h"

#include "archive/archive.h"

fr_fixed fr_hp_fraction(const fray_world *world, fr_index index)
{
    fr_pool_units max = fr_pool_of(world, index, FRAY_POOL_HP)->max;
    return FR_ONE - fr_mul_div(max - fr_pool_units_of(world, index, FRAY_POOL_HP), FR_ONE, max);
}

void fr_pool_add(fray_world *world, fr_index index, fray_pool pool, fr_fixed amount)
{
    fr_pool_change(fr_pool_of(world, index, pool), world->regen_ticks,
                   fr_saturate(amount) * world->tick_rate);
}

void fr_pool_set(fray_world *world, fr_index index, fray_pool pool, fr_fixed level)
{
    fr_pool_add(world, index, pool, -FR_FIXED_MAX);
    fr_pool_add(world, index, pool, level);
}

void fr_pools_fill(fray_world *world, fr_index index)
{
    for (int pool = 0; pool < FR_POOL_COUNT; pool++) {
        fr_pool_add(world, index, (fray_pool)pool, FR_FIXED_MAX);
    }
}

void fr_pool_resize(fray_world *world, fr_index index, fray_pool pool, fr_pool_units max,
                    fr_pool_units change)
{
    fr_pool *resized = fr_pool_of(world, index, pool);
    fr_pool_change(resized, world->regen_ticks, 0);
    resized->max = max;
    resized->value = fr_clamp(resized->value + change, 0, max);
}

void fr_pool_set_rate(fray_world *world, fr_index index, fray_pool pool, fr_fixed rate)
{
    fr_pool_change(fr_pool_of(world, index, pool), world->regen_ticks, 0);
    fr_pool_of(world, index, pool)->rate = rate;
}

void fr_pools_archive(fr_archive *archive, fray_world *world, fr_index index)
{
    for (int i = 0; i < FR_POOL_COUNT; i++) {
        fr_pool pool = {.value = fr_pool_units_of(world, index, (fray_pool)i),
                        .max = fr_pool_of(world, index, (fray_pool)i)->max,
                        .since = world->regen_ticks};
        fr_archive_i64(archive, &pool.value);
        fr_archive_i64(archive, &pool.max);
        bool is_valid = pool.value >= 0 && pool.value <= pool.max &&
                        pool.max <= FR_FIXED_MAX * FRAY_MAX_TICK_RATE;
        if (fr_archive_is_loading(archive) && fr_archive_check(archive, is_valid)) {
            *fr_pool_of(world, index, (fray_pool)i) = pool;
        }
    }
}
