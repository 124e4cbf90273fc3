#include "combat/vitals.h"

#include "archive/archive.h"
#include "combat/aura_effects.h"
#include "combat/cast.h"
#include "combat/fighter.h"
#include "movement/movement.h"
#include "state/events.h"
#include "state/notify.h"
#include "state/sheet.h"

fr_fixed fr_base_stat_of(const fray_world *world, fr_index index, uint32_t stat)
{
    fr_fixed base = fr_def_of(world, index)->stats[stat];
    FR_EACH (const fr_stat_change, change, fr_sheet_of(world, index)->stat_changes) {
        base += change->stat == stat ? change->amount : 0;
    }
    return fr_saturate(base);
}

/* Current HP follows its maximum up and down, but never down to death. */
static void refresh_maximum(fray_world *world, fr_index index, fray_pool which)
{
    const fr_pool *pool = fr_pool_of(world, index, which);
    fr_fixed least =
        which == FRAY_POOL_HP ? fr_min(FR_ONE, fr_def_of(world, index)->stats[FR_STAT_HP_MAX]) : 0;
    fr_pool_units max =
        fr_max(fr_stat_of(world, index, FR_STAT_HP_MAX + which), least) * world->tick_rate;
    if (max == pool->max) {
        return;
    }
    fr_pool_units value = fr_pool_units_of(world, index, which);
    fr_pool_units change = 0;
    if (which == FRAY_POOL_HP && value > 0 && fr_is_active(world, index)) {
        change = fr_max(max - pool->max, fr_min(value, FR_ONE * world->tick_rate) - value);
    }
    fr_pool_resize(world, index, which, max, change);
}

static void refresh_speed(fray_world *world, fr_index index, fr_modifiers sum)
{
    fr_vitals *vitals = &world->vitals[index];
    bool is_player = world->entities[index].is_player;
    bool is_freed =
        (vitals->is_stunned && !sum.is_stunned) || (vitals->is_rooted && !sum.is_rooted);
    vitals->is_stunned = sum.is_stunned;
    vitals->is_rooted = sum.is_rooted;
    bool can_move = fr_is_active(world, index) && !sum.is_stunned && !sum.is_rooted;
    fr_length speed = fr_speed_from(
        vitals->stats[FR_STAT_SPEED], vitals->stats[FR_STAT_SPEED_MULTIPLIER], sum.speed_change,
        is_player ? world->settings->slowest_player : 0, fr_emotion_of(world, index)->speed);
    fr_move_set_speed(world, index, can_move ? speed : 0);
    if (is_freed) {
        fr_notify(world, FR_NOTIFY_READY, index);
    }
}

void fr_vitals_refresh(fray_world *world, fr_index index)
{
    fr_modifiers sum = fr_modifiers_apply(world, index);
    for (int pool = 0; pool < FR_POOL_COUNT; pool++) {
        refresh_maximum(world, index, (fray_pool)pool);
    }
    refresh_speed(world, index, sum);
    fr_update_move_status(world, index);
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
    bool is_dead = world->entities[index].life == FR_LIFE_DEAD;
    for (int i = 0; i < FR_POOL_COUNT; i++) {

        fr_fixed rate = fr_scale(vitals->stats[FR_STAT_HP_REGEN + i], factors[i]);
        fr_pool_set_rate(world, index, (fray_pool)i, is_dead ? 0 : fr_max(rate, 0));
    }
}

void fr_vitals_spawn(fray_world *world, fr_index index)
{
    const fr_creature *def = fr_def_of(world, index);
    fr_vitals *vitals = &world->vitals[index];
    vitals->emotion = (uint8_t)def->emotion;
    fr_vitals_refresh(world, index);
    for (int pool = 0; pool < FR_POOL_COUNT; pool++) {
        fr_pool_add(world, index, (fray_pool)pool, def->start[pool]);
    }
}

void fr_vitals_free(fray_world *world, fr_index index)
{
    fr_stats_release(world, index);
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
