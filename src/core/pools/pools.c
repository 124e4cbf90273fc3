#include "pools/pools.h"

#include "archive/archive.h"
#include "state/sheet.h"

fr_fixed fr_hp_fraction(const fray_world *world, fr_index index)
{
    fr_pool_units max = fr_pool_of(world, index, FRAY_POOL_HP)->max;
    return FR_ONE - fr_mul_div(max - fr_pool_units_of(world, index, FRAY_POOL_HP), FR_ONE, max);
}

fr_pool_units fr_hp_debt(const fray_world *world, fr_index index)
{
    const fr_pool *pool = fr_pool_of(world, index, FRAY_POOL_HP);
    fr_pool_units debt = world->sheets[index] ? world->sheets[index]->hp_debt : 0;
    if (debt == 0 || pool->rate <= 0) {
        return debt;
    }
    /* The debt regenerates as though it were the top of the pool. */
    fr_pool with_debt = {pool->value, pool->max + debt, pool->rate, pool->since};
    return fr_min(debt, with_debt.max - fr_pool_units_at(&with_debt, world->regen_ticks));
}

/* Adds the regeneration so far to what the pool holds. */
static fr_pool *settle(fray_world *world, fr_index index, fray_pool which)
{
    fr_pool *pool = fr_pool_of(world, index, which);
    if (which == FRAY_POOL_HP && world->sheets[index]) {
        world->sheets[index]->hp_debt = fr_hp_debt(world, index);
    }
    pool->value = fr_pool_units_of(world, index, which);
    pool->since = fr_max(pool->since, world->regen_ticks);
    return pool;
}

/* Call after any change to a pool. */
static void note_change(fray_world *world, fr_index index, fray_pool which)
{
    const fr_pool *pool = fr_pool_of(world, index, which);
    if (which == FRAY_POOL_HP) {
        bool is_unhurt = pool->value == pool->max && pool->rate >= 0;
        (is_unhurt ? fr_bits_add : fr_bits_remove)(world->unhurt, index);
    }
}

void fr_hp_debt_set(fray_world *world, fr_index index, fr_pool_units debt)
{
    settle(world, index, FRAY_POOL_HP);
    fr_sheet *sheet = debt > 0 ? fr_sheet_edit(world, index) : world->sheets[index];
    if (sheet) {
        sheet->hp_debt = fr_clamp(debt, 0, FR_FIXED_MAX * world->tick_rate);
    }
}

void fr_pool_add(fray_world *world, fr_index index, fray_pool pool, fr_fixed amount)
{
    fr_pool *settled = settle(world, index, pool);
    settled->value =
        fr_clamp(settled->value + fr_saturate(amount) * world->tick_rate, 0, settled->max);
    note_change(world, index, pool);
}

void fr_pool_set(fray_world *world, fr_index index, fray_pool pool, fr_fixed value)
{
    settle(world, index, pool)->value = 0;
    fr_pool_add(world, index, pool, value);
    if (pool == FRAY_POOL_HP) {
        fr_hp_debt_set(world, index, 0);
    }
}

void fr_pools_reset(fray_world *world, fr_index index)
{
    const fr_fixed *start = fr_def_of(world, index)->start;
    for (uint32_t pool = 0; pool < world->pool_count; pool++) {
        fr_pool_set(world, index, (fray_pool)pool,
                    pool < FR_BUILT_IN_POOLS ? FR_FIXED_MAX : start[pool]);
    }
}

void fr_pool_resize(fray_world *world, fr_index index, fray_pool which, fr_pool_units max)
{
    fr_pool *pool = settle(world, index, which);
    if (which == FRAY_POOL_HP && pool->value > 0 && fr_is_active(world, index)) {
        fr_pool_units change = max - pool->max;
        fr_pool_units due = pool->value - fr_hp_debt(world, index) + change;
        fr_pool_units last_point = fr_min(pool->value, fr_pool_point(world));
        pool->value =
            change > 0 ? fr_max(due, pool->value) : fr_max(pool->value + change, last_point);
        fr_hp_debt_set(world, index, pool->value - due);
    }
    pool->max = max;
    pool->value = fr_min(pool->value, max);
    note_change(world, index, which);
}

void fr_pool_set_rate(fray_world *world, fr_index index, fray_pool pool, fr_fixed rate)
{
    settle(world, index, pool)->rate = rate;
    note_change(world, index, pool);
}

/* `which` is FR_MAX_POOLS for a resource that the content has lost. */
static void archive_pool(fr_archive *archive, fray_world *world, fr_index index, fray_pool which)
{
    fr_pool pool = {.since = world->regen_ticks};
    if (!fr_archive_is_loading(archive)) {
        pool.value = fr_pool_units_of(world, index, which);
        pool.max = fr_pool_of(world, index, which)->max;
    }
    fr_archive_i64(archive, &pool.value);
    fr_archive_i64(archive, &pool.max);
    bool is_valid =
        pool.value >= 0 && pool.value <= pool.max && pool.max <= FR_FIXED_MAX * FRAY_MAX_TICK_RATE;
    if (fr_archive_is_loading(archive) && fr_archive_check(archive, is_valid) &&
        which < world->pool_count) {
        *fr_pool_of(world, index, which) = pool;
        note_change(world, index, which);
    }
}

/* A resource that the saved world did not have begins as it starts. Its maximum is set later. */
static void start_resources(fray_world *world, fr_index index)
{
    for (uint32_t pool = FR_BUILT_IN_POOLS; pool < world->pool_count; pool++) {
        fr_pool_units start = fr_def_of(world, index)->start[pool] * world->tick_rate;
        *fr_pool_of(world, index, (fray_pool)pool) =
            (fr_pool){.value = start, .max = start, .since = world->regen_ticks};
    }
}

static void archive_resources(fr_archive *archive, fray_world *world, fr_index index)
{
    uint8_t count = (uint8_t)(world->pool_count - FR_BUILT_IN_POOLS);
    fr_archive_u8(archive, &count, FRAY_MAX_RESOURCES);
    for (fray_def saved = 1; saved <= count; saved++) {
        fray_def resource = saved;
        fr_archive_def(archive, FRAY_KIND_RESOURCE, &resource);
        archive_pool(archive, world, index,
                     (fray_pool)(resource ? FRAY_POOL_EP + resource : FR_MAX_POOLS));
    }
}

void fr_pools_archive(fr_archive *archive, fray_world *world, fr_index index)
{
    for (int pool = 0; pool < FR_BUILT_IN_POOLS; pool++) {
        archive_pool(archive, world, index, (fray_pool)pool);
    }
    if (fr_archive_is_loading(archive)) {
        start_resources(world, index);
    }
    if (fr_archive_has_version(archive, 2)) {
        archive_resources(archive, world, index);
        fr_pool_units debt = fr_hp_debt(world, index);
        fr_archive_i64(archive, &debt);
        if (fr_archive_is_loading(archive)) {
            fr_hp_debt_set(world, index, debt);
        }
    }
}
