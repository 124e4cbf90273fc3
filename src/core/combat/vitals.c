#include "combat/vitals.h"

#include "combat/aura.h"
#include "combat/battle.h"
#include "combat/cast.h"
#include "combat/fighter.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "save/archive.h"
#include "world/events.h"
#include "world/sheet.h"

/* What its auras do besides changing stats. */
typedef struct controls {
    fr_fixed speed_change;
    bool is_stunned;
    bool is_rooted;
} controls;

static uint32_t stat_count(const fray_world *world)
{
    return world->defs->stats.names.count;
}

fr_fixed fr_base_stat_of(const fray_world *world, fr_index index, uint32_t stat)
{
    fr_fixed base = fr_def_of(world, index)->stats[stat];
    FR_EACH (const fr_stat_change, change, fr_sheet_of(world, index)->stat_changes) {
        base += change->stat == stat ? change->amount : 0;
    }
    return fr_saturate(base);
}

fr_fixed fr_hp_fraction(const fray_world *world, fr_index index)
{
    fr_drops max = world->vitals[index].pools[FRAY_POOL_HP].max;
    return FR_ONE - fr_mul_div(max - fr_drops_of(world, index, FRAY_POOL_HP), FR_ONE, max);
}

static void release_stats(fray_world *world, fr_index index)
{
    fr_vitals *vitals = &world->vitals[index];
    const fr_fixed *shared = fr_def_of(world, index)->stats;
    if (vitals->stats != shared) {
        fr_store_give_back(&world->store, (void *)vitals->stats, stat_count(world),
                           sizeof(fr_fixed));
    }
    vitals->stats = shared;
}

/* Gives it an array of its own, holding its base stats. Null without memory. */
static fr_fixed *own_stats(fray_world *world, fr_index index)
{
    uint32_t count = stat_count(world);
    fr_fixed *stats = fr_store_take(&world->store, count, sizeof *stats);
    if (!stats) {
        return NULL;
    }
    memcpy(stats, fr_def_of(world, index)->stats, count * sizeof *stats);
    memset(world->battle->percents, 0, count * sizeof *stats);
    FR_EACH (const fr_stat_change, change, fr_sheet_of(world, index)->stat_changes) {
        stats[change->stat] = fr_saturate(stats[change->stat] + change->amount);
    }
    world->vitals[index].stats = stats;
    return stats;
}

static void add_modifier(fray_world *world, fr_fixed *stats, const fr_effect *effect,
                         int64_t stacks)
{
    fr_fixed *percent = &world->battle->percents[effect->stat];
    stats[effect->stat] = fr_saturate(stats[effect->stat] + effect->add * stacks);
    *percent = fr_saturate(*percent + effect->percent * stacks);
}

static void add_control(controls *sum, const fr_effect *effect, int64_t stacks)
{
    fr_fixed magnitude = effect->type == FRAY_EFFECT_SLOW ? -effect->magnitude : effect->magnitude;
    sum->speed_change += magnitude * stacks;
    sum->is_stunned |= effect->type == FRAY_EFFECT_STUN;
    sum->is_rooted |= effect->type == FRAY_EFFECT_ROOT;
}

/* Each stat becomes (base + flat modifiers) x (1 + percentage modifiers). */
static controls apply_modifiers(fray_world *world, fr_index index)
{
    controls sum = {0};
    release_stats(world, index);
    fr_fixed *stats =
        fr_sheet_of(world, index)->stat_changes.count > 0 ? own_stats(world, index) : NULL;
    FR_EACH (const fr_aura_instance, instance, world->aura_sets[index].auras) {
        const fr_aura *aura = fr_defs_aura(world->defs, instance->aura);
        if (!stats && (aura->effect_types & FR_EFFECT_BIT(FRAY_EFFECT_STAT))) {
            stats = own_stats(world, index);
        }
        for (const fr_effect *effect = aura->effects;
             effect && effect < aura->effects + aura->effect_count; effect++) {
            if (!fr_aura_effect_acts(world, index, instance, effect)) {
                continue;
            }
            add_control(&sum, effect, instance->stacks);
            if (stats && effect->type == FRAY_EFFECT_STAT) {
                add_modifier(world, stats, effect, instance->stacks);
            }
        }
    }
    for (uint32_t stat = 0; stats && stat < stat_count(world); stat++) {
        fr_fixed factor = FR_ONE + world->battle->percents[stat] / 100;
        stats[stat] = fr_scale(stats[stat], fr_max(factor, 0));
    }
    return sum;
}

/* Current HP follows its maximum up and down, but never down to death. */
static void refresh_maximum(fray_world *world, fr_index index, fray_pool which)
{
    fr_pool *pool = &world->vitals[index].pools[which];
    fr_fixed least =
        which == FRAY_POOL_HP ? fr_min(FR_ONE, fr_def_of(world, index)->stats[FR_STAT_HP_MAX]) : 0;
    fr_drops max =
        fr_max(fr_stat_of(world, index, FR_STAT_HP_MAX + which), least) * world->tick_rate;
    if (max == pool->max) {
        return;
    }
    fr_pool_change(pool, world->regen_ticks, 0);
    if (which == FRAY_POOL_HP && pool->value > 0 && fr_is_active(world, index)) {
        fr_drops kept = fr_min(pool->value, FR_ONE * world->tick_rate);
        pool->value = fr_max(pool->value + max - pool->max, kept);
    }
    pool->max = max;
    pool->value = fr_min(pool->value, max);
}

static void refresh_speed(fray_world *world, fr_index index, controls sum)
{
    fr_vitals *vitals = &world->vitals[index];
    bool is_player = world->tags[index].is_player;
    bool is_freed =
        (vitals->is_stunned && !sum.is_stunned) || (vitals->is_rooted && !sum.is_rooted);
    vitals->is_stunned = sum.is_stunned;
    vitals->is_rooted = sum.is_rooted;
    bool can_move = fr_is_active(world, index) && !sum.is_stunned && !sum.is_rooted;
    fr_length speed = fr_speed_from(
        vitals->stats[FR_STAT_SPEED], vitals->stats[FR_STAT_SPEED_MULTIPLIER], sum.speed_change,
        is_player ? world->settings->slowest_player : 0, fr_emotion_of(world, index)->speed);
    world->bodies[index].speed = can_move ? speed : 0;
    if (is_freed && !is_player) {
        fr_mind_on_ready(world, index);
    }
}

void fr_vitals_refresh(fray_world *world, fr_index index)
{
    controls sum = apply_modifiers(world, index);
    for (int pool = 0; pool < FR_POOL_COUNT; pool++) {
        refresh_maximum(world, index, (fray_pool)pool);
    }
    refresh_speed(world, index, sum);
    fr_vitals_refresh_regen(world, index);
}

static fr_fixed rest_factor(const fray_world *world, fray_posture rest)
{
    if (rest == FRAY_POSTURE_STANDING) {
        return FR_ONE;
    }
    return rest == FRAY_POSTURE_RESTING ? world->settings->resting_regen
                                        : world->settings->sleeping_regen;
}

void fr_vitals_refresh_regen(fray_world *world, fr_index index)
{
    fr_vitals *vitals = &world->vitals[index];
    const fr_regen *state = &world->settings->regen[world->fighters[index].state];
    fr_fixed rest = rest_factor(world, vitals->rest);
    const fr_fixed factors[FR_POOL_COUNT] = {
        [FRAY_POOL_HP] =
            fr_scale(fr_scale(state->hp_regen, rest), fr_emotion_of(world, index)->hp_regen),
        [FRAY_POOL_MP] = FR_ONE,
        [FRAY_POOL_EP] = fr_scale(state->ep_regen, rest),
    };
    bool is_dead = world->tags[index].life == FR_LIFE_DEAD;
    for (int i = 0; i < FR_POOL_COUNT; i++) {
        fr_pool_change(&vitals->pools[i], world->regen_ticks, 0);
        fr_fixed rate = fr_scale(vitals->stats[FR_STAT_HP_REGEN + i], factors[i]);
        vitals->pools[i].rate = is_dead ? 0 : fr_max(rate, 0);
    }
}

void fr_vitals_change(fray_world *world, fr_index index, fray_pool pool, fr_fixed amount)
{
    fr_pool_change(&world->vitals[index].pools[pool], world->regen_ticks,
                   fr_saturate(amount) * world->tick_rate);
}

void fr_vitals_set(fray_world *world, fr_index index, fray_pool pool, fr_fixed level)
{
    fr_vitals_change(world, index, pool, -FR_FIXED_MAX);
    fr_vitals_change(world, index, pool, level);
}

void fr_vitals_fill(fray_world *world, fr_index index)
{
    for (int pool = 0; pool < FR_POOL_COUNT; pool++) {
        fr_vitals_change(world, index, (fray_pool)pool, FR_FIXED_MAX);
    }
}

void fr_vitals_spawn(fray_world *world, fr_index index)
{
    const fr_creature *def = fr_def_of(world, index);
    fr_vitals *vitals = &world->vitals[index];
    vitals->emotion = (uint8_t)def->emotion;
    fr_vitals_refresh(world, index);
    for (int pool = 0; pool < FR_POOL_COUNT; pool++) {
        fr_vitals_change(world, index, (fray_pool)pool, def->start[pool]);
    }
}

void fr_vitals_free(fray_world *world, fr_index index)
{
    release_stats(world, index);
}

void fr_vitals_archive(fr_archive *archive, fray_world *world, fr_index index)
{
    fr_vitals *vitals = &world->vitals[index];
    for (int i = 0; i < FR_POOL_COUNT; i++) {
        fr_pool pool = {.value = fr_drops_of(world, index, (fray_pool)i),
                        .max = vitals->pools[i].max,
                        .since = world->regen_ticks};
        fr_archive_i64(archive, &pool.value);
        fr_archive_i64(archive, &pool.max);
        bool is_valid = pool.value >= 0 && pool.value <= pool.max &&
                        pool.max <= FR_FIXED_MAX * FRAY_MAX_TICK_RATE;
        if (fr_archive_is_loading(archive) && fr_archive_check(archive, is_valid)) {
            vitals->pools[i] = pool;
        }
    }
    fr_archive_u8(archive, &vitals->emotion, FRAY_EMOTION_CONFUSED);
    fr_archive_u8(archive, &vitals->rest, FRAY_POSTURE_SLEEPING);
}
