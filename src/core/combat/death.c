#include "combat/death.h"

#include "combat/cast.h"
#include "combat/damage.h"
#include "combat/equipment.h"
#include "combat/fighter.h"
#include "combat/inventory.h"
#include "combat/protection.h"
#include "combat/trigger.h"
#include "combat/vitals.h"
#include "movement/movement.h"
#include "state/events.h"
#include "state/notify.h"
#include "state/spawn_queue.h"

/* What death and a knockout have in common. */
static void take_down(fray_world *world, fr_index index, fr_life life)
{
    world->entities[index].life = (uint8_t)life;
    fr_timer_set(&world->upkeep_timers, index, 0);
    fr_caster_drop_defence(world, index);
    fr_notify(world, FR_NOTIFY_INTERRUPTED, index);
    fr_move_stop(world, index);
    fr_fighter_leave_combat(world, index);
    fr_threat_forget(world, index);
    fr_aura_clear(world, index, true);
    fr_pool_set(world, index, FRAY_POOL_HP, 0);
}

/* Sets when a player respawns, or when an NPC's corpse is removed. */
static void start_death_timer(fray_world *world, fr_index index)
{
    const fr_settings *settings = world->settings;
    fr_fighter *fighter = &world->fighters[index];
    if (world->entities[index].is_player) {
        fr_time own = fr_def_of(world, index)->respawn;
        fighter->state_ends = world->now + (own >= 0 ? own : settings->respawn);
        return;
    }
    fighter->state_ends = world->now + settings->corpse_time;
    if (fr_has_loot(world, index)) {
        return;
    }
    if (world->entities[index].is_summon) {
        fr_corpse_limit(world, index, settings->respawn);
    } else {
        fr_notify(world, FR_NOTIFY_EMPTY_CORPSE, index);
    }
}

void fr_corpse_limit(fray_world *world, fr_index index, fr_time longest)
{
    world->fighters[index].state_ends = world->now + fr_min(world->settings->corpse_time, longest);
}

void fr_death_set_down(fray_world *world, fr_index index, fr_life life)
{
    take_down(world, index, life);
    if (life == FR_LIFE_DEAD) {
        start_death_timer(world, index);
    } else {
        fr_notify(world, FR_NOTIFY_STATE_CHANGED, index);
    }
}

static void die(fray_world *world, fr_index index, fr_index finisher, const fr_event_facts *blow)
{
    if (finisher != FR_NOBODY) {
        fr_fighter_credit(world, index, fr_entity_at(world, fr_master_of(world, finisher)),
                          FR_FIXED_MAX);
    }
    fr_index credit = fr_fighter_credited(world, index);
    fr_emit(world, FRAY_EVENT_DEATH, credit, index);
    world->entities[index].life = FR_LIFE_DEAD;
    fr_dismiss_summons(world, index);
    if (!world->entities[index].is_player) {
        fr_loot_roll(world, index, credit);
    }
    if (credit != FR_NOBODY && !world->entities[index].gives_no_rewards) {
        fr_notify_with(
            world, (fr_notification){.type = FR_NOTIFY_KILLED, .subject = index, .other = credit});
    }
    /* These run before its auras and its target are cleared, so that they can still read them. */
    fr_trigger_fire(world, index, FRAY_TRIGGER_DEATH, credit, blow);
    if (credit != FR_NOBODY) {
        fr_trigger_fire(world, credit, FRAY_TRIGGER_KILL, index, blow);
    }
    fr_trigger_run(world);
    take_down(world, index, FR_LIFE_DEAD);
    start_death_timer(world, index);
}

static void knock_out(fray_world *world, fr_index index)
{
    fr_emit(world, FRAY_EVENT_KNOCKOUT, fr_fighter_credited(world, index), index);
    fr_death_set_down(world, index, FR_LIFE_UNCONSCIOUS);
}

void fr_deaths_process(fray_world *world)
{
    FR_EACH (const fr_hp_total, total, world->combat->totals) {
        world->vitals[total->index].total = 0;
        if (total->is_finished) {
            die(world, total->index, total->attacker, NULL);
        } else if (total->has_fallen &&
                   fr_def_of(world, total->index)->defeat == FRAY_DEFEAT_KNOCKOUT) {
            knock_out(world, total->index);
        } else if (total->has_fallen) {
            die(world, total->index, FR_NOBODY, &total->blow);
        }
    }
    world->combat->totals.count = 0;
}

static void make_active(fray_world *world, fr_index index)
{
    world->entities[index].life = FR_LIFE_ACTIVE;
    fr_aura_apply_innate(world, index, true);
    fr_vitals_refresh(world, index);
}

static void respawn(fray_world *world, fr_index index)
{
    make_active(world, index);
    fr_fighter_set_state(world, index, FRAY_COMBAT_OUT);
    fr_trigger_rearm(world, index);
    fr_pools_reset(world, index);
    fr_item_refill_shields(world, index);
    fr_respawn_protection_start(world, index, world->settings->respawn_protection);
    fr_trigger_fire(world, index, FRAY_TRIGGER_RESPAWN, FR_NOBODY, NULL);
    const fr_location *place = world->zone->respawn_at;
    bool is_elsewhere = place && place->zone && place->zone != world->zone_number;
    /* In a host zone the body has yet to move, so the event takes the teleport's destination. */
    fr_position at = fr_position_of(world, index);
    if (!place) {
        at = fr_move_teleport(world, index, fr_zone_start(world));
    } else if (!is_elsewhere) {
        at = fr_move_send(world, index, place);
    }
    fr_event_at(fr_emit(world, FRAY_EVENT_RESPAWN, FR_NOBODY, index), at);
    if (is_elsewhere) {
        fr_move_send(world, index, place);
    }
}

void fr_revive(fray_world *world, fr_index index, fr_index source, fr_fixed hp)
{
    /* A `death` or `kill` trigger cannot undo the death that it is part of. */
    if (world->entities[index].life == FR_LIFE_DEAD &&
        world->fighters[index].state != FRAY_COMBAT_DEAD) {
        return;
    }
    if (fr_has_loot(world, index)) {
        fr_equipment_strip(world, index);
    }
    make_active(world, index);
    fr_fighter_set_state(world, index, FRAY_COMBAT_OUT);
    fr_trigger_rearm(world, index);
    fr_pool_set(world, index, FRAY_POOL_HP, fr_max(hp, FR_ONE));
    fr_event_at(fr_emit(world, FRAY_EVENT_RESPAWN, source, index), fr_position_of(world, index));
    fr_notify(world, FR_NOTIFY_STATE_CHANGED, index);
    fr_trigger_fire(world, index, FRAY_TRIGGER_RESPAWN, source, NULL);
}

static fr_time try_to_wake(fray_world *world, fr_index index)
{
    if (fr_hp_fraction(world, index) < world->settings->wake_at) {
        return world->now;
    }
    make_active(world, index);
    fr_emit(world, FRAY_EVENT_WAKE, FR_NOBODY, index);
    fr_notify(world, FR_NOTIFY_STATE_CHANGED, index);
    return FR_NEVER;
}

fr_time fr_death_upkeep(fray_world *world, fr_index index)
{
    if (world->entities[index].life == FR_LIFE_UNCONSCIOUS) {
        return try_to_wake(world, index);
    }
    if (world->fighters[index].state_ends > world->now) {
        return world->fighters[index].state_ends;
    }
    if (world->entities[index].is_player) {
        respawn(world, index);
        return world->now;
    }
    fr_despawn(world, index);
    return FR_NEVER;
}

fray_refusal fr_finish_check(const fray_world *world, fr_index index, fr_index target)
{
    if (target == FR_NOBODY || world->entities[target].life == FR_LIFE_DEAD) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    bool is_helpless = world->entities[target].life == FR_LIFE_UNCONSCIOUS;
    return is_helpless && fr_is_hostile(world, index, target) ? FRAY_REFUSAL_NONE
                                                              : FRAY_REFUSAL_INVALID_TARGET;
}

void fr_finish(fray_world *world, fr_index index, fr_index target)
{
    fr_operation operation = fr_operation_between(world, FR_OPERATION_FINISH, index, target);
    fr_operation_queue(world, &operation);
}
