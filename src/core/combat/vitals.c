#include "combat/vitals.h"

#include "archive/archive.h"
#include "combat/aura_effects.h"
#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/queues.h"
#include "expr/expr.h"
#include "movement/movement.h"
#include "state/entity_set.h"
#include "state/events.h"
#include "state/notify.h"
#include "state/sheet.h"

fr_fixed fr_base_stat_of(const fray_world *world, fr_index index, uint32_t stat)
{
    const fr_creature *def = fr_def_of(world, index);
    fr_fixed base = def->stats[stat];
    for (size_t i = 0; i < def->derived_stat_count; i++) {
        if (def->derived_stats[i].stat == stat) {
            base = fr_formula_read(world, def->derived_stats[i].formula, fr_scope_of(index, index));
        }
    }
    FR_EACH (const fr_stat_change, change, fr_sheet_of(world, index)->stat_changes) {
        base += change->stat == stat ? change->amount : 0;
    }
    return fr_saturate(base);
}

static void refresh_maximum(fray_world *world, fr_index index, fray_pool pool)
{
    const fr_creature *def = fr_def_of(world, index);
    fr_fixed max =
        def->pools >> pool & 1 ? fr_stat_of(world, index, world->defs->pool_stats[pool].max) : 0;
    if (pool == FRAY_POOL_HP) {
        fr_fixed own = def->stats[FR_STAT_HP_MAX];
        max = fr_max(max, own > 0 && own < FR_ONE ? own : FR_ONE);
    }
    fr_pool_units units = fr_max(max, 0) * world->tick_rate;
    if (units != fr_pool_of(world, index, pool)->max) {
        fr_pool_resize(world, index, pool, units);
    }
}

static void set_feared(fray_world *world, fr_index index, bool is_feared)
{
    fray_entity entity = fr_entity_at(world, index);
    world->vitals[index].is_feared = is_feared;
    if (is_feared) {
        fr_entity_set_add(&world->store, &world->combat->feared, entity);
    } else {
        fr_entity_set_remove(&world->combat->feared, entity);
        fr_move_stop(world, index);
    }
}

/* Returns whether a stun, a root, a fear or a block has just ended. */
static bool store_modifiers(fray_world *world, fr_index index, fr_modifiers sum)
{
    fr_vitals *vitals = &world->vitals[index];
    bool is_freed = vitals->is_stunned > sum.is_stunned || vitals->is_rooted > sum.is_rooted ||
                    vitals->is_feared > sum.is_feared || vitals->has_block > sum.has_block;
    vitals->is_stunned = sum.is_stunned;
    vitals->is_rooted = sum.is_rooted;
    vitals->has_block = sum.has_block;
    vitals->has_immunity = sum.has_immunity;
    world->entities[index].is_hidden = sum.is_hidden;
    if (vitals->is_feared != sum.is_feared) {
        set_feared(world, index, sum.is_feared);
    }
    return is_freed;
}

static void refresh_speed(fray_world *world, fr_index index, fr_modifiers sum)
{
    const fr_vitals *vitals = &world->vitals[index];
    bool is_player = world->entities[index].is_player;
    bool can_move = fr_is_active(world, index) && !sum.is_stunned && !sum.is_rooted;
    fr_length speed = fr_speed_from(
        vitals->stats[FR_STAT_SPEED], vitals->stats[FR_STAT_SPEED_MULTIPLIER], sum.speed_change,
        is_player ? world->settings->slowest_player : 0, fr_emotion_of(world, index)->speed);
    fr_move_set_speed(world, index, can_move ? speed : 0);
}

void fr_vitals_refresh(fray_world *world, fr_index index)
{
    fr_modifiers sum = fr_modifiers_apply(world, index);
    for (uint32_t pool = 0; pool < world->pool_count; pool++) {
        refresh_maximum(world, index, (fray_pool)pool);
    }
    bool is_freed = store_modifiers(world, index, sum);
    refresh_speed(world, index, sum);
    fr_update_move_status(world, index);
    fr_vitals_refresh_regen(world, index);
    if (is_freed) {
        fr_notify(world, FR_NOTIFY_READY, index);
    }
}

void fr_vitals_refresh_derived(fray_world *world, fr_index index)
{
    if (fr_def_of(world, index)->derived_stat_count > 0) {
        fr_vitals_refresh(world, index);
    }
}

static fr_fixed rest_factor(const fray_world *world, fray_posture rest)
{
    if (rest == FRAY_POSTURE_STANDING) {
        return FR_ONE;
    }
    return rest == FRAY_POSTURE_RESTING ? world->settings->resting_regen
                                        : world->settings->sleeping_regen;
}

/* Combat, rest and emotion change how fast HP and EP come back, but not how fast they drain. */
static fr_fixed regen_of(const fray_world *world, fr_index index, fray_pool pool)
{
    fr_fixed rate = fr_stat_of(world, index, world->defs->pool_stats[pool].regen);
    if (pool > FRAY_POOL_EP && fr_is_fighting(world, index)) {
        const fr_resource *resource = fr_defs_resource(world->defs, pool - FRAY_POOL_EP);
        return fr_saturate(rate - resource->regen + resource->combat_regen);
    }
    if (rate <= 0 || (pool != FRAY_POOL_HP && pool != FRAY_POOL_EP)) {
        return rate;
    }
    const fr_regen *state = &world->settings->regen[world->fighters[index].state];
    fr_fixed rest = rest_factor(world, world->vitals[index].rest);
    if (pool == FRAY_POOL_EP) {
        return fr_scale(rate, fr_scale(state->ep_regen, rest));
    }
    return fr_scale(
        rate, fr_scale(fr_scale(state->hp_regen, rest), fr_emotion_of(world, index)->hp_regen));
}

void fr_vitals_refresh_regen(fray_world *world, fr_index index)
{
    bool is_dead = world->entities[index].life == FR_LIFE_DEAD;
    for (uint32_t i = 0; i < world->pool_count; i++) {
        fr_pool_set_rate(world, index, (fray_pool)i,
                         is_dead ? 0 : regen_of(world, index, (fray_pool)i));
    }
}

void fr_vitals_spawn(fray_world *world, fr_index index)
{
    const fr_creature *def = fr_def_of(world, index);
    fr_vitals *vitals = &world->vitals[index];
    vitals->emotion = (uint8_t)def->emotion;
    fr_vitals_refresh(world, index);
    for (uint32_t pool = 0; pool < world->pool_count; pool++) {
        fr_pool_add(world, index, (fray_pool)pool, def->start[pool]);
    }
}

void fr_vitals_free(fray_world *world, fr_index index)
{
    fr_stats_release(world, index);
    fr_entity_set_remove(&world->combat->feared, fr_entity_at(world, index));
}

void fr_vitals_archive(fr_archive *archive, fray_world *world, fr_index index)
{
    fr_vitals *vitals = &world->vitals[index];
    fr_pools_archive(archive, world, index);
    fr_archive_u8(archive, &vitals->emotion, FRAY_EMOTION_CONFUSED);
    fr_archive_u8(archive, &vitals->rest, FRAY_POSTURE_SLEEPING);
}

void fr_stat_add(fray_world *world, fr_index index, uint32_t stat, fr_fixed amount)
{
    fr_stat_store(world, index, stat, amount);
    fr_vitals_refresh(world, index);
    fray_event *event = fr_emit(world, FRAY_EVENT_STAT, FR_NOBODY, index);
    event->text = fray_defs_stat_name(world->defs, stat);
    event->amount = fr_fixed_out(amount);
}

void fr_vitals_set_emotion(fray_world *world, fr_index index, fray_emotion emotion)
{
    world->vitals[index].emotion = (uint8_t)emotion;
    fr_vitals_refresh(world, index);
}

void fr_update_move_status(fray_world *world, fr_index index)
{
    fr_move_set_status(world, index,
                       (fr_move_status){
                           .is_held_by_cast = fr_cast_holds_still(world, index),
                           .is_resting = world->vitals[index].rest != FRAY_POSTURE_STANDING,
                           .is_fighting = fr_is_fighting(world, index),
                       });
}
