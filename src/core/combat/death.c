#include "combat/death.h"

#include "combat/cast.h"
#include "combat/damage.h"
#include "combat/fighter.h"
#include "combat/trigger.h"
#include "combat/vitals.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "script/script.h"
#include "world/events.h"

/* What death and a knockout have in common. */
static void take_down(fray_world *world, fr_index index, fr_life life)
{
    world->tags[index].life = (uint8_t)life;
    world->upkeep_due[index] = 0;
    world->casters[index].defence = 0;
    fr_talk_end_for(world, index);
    fr_move_stop(world, index);
    fr_fighter_leave_combat(world, index);
    fr_threat_forget(world, index);
    fr_aura_clear(world, index);
    fr_vitals_set(world, index, FRAY_POOL_HP, 0);
}

/* How long it stays dead or, for an NPC, how long its corpse stays. */
static fr_time time_dead(const fray_world *world, fr_index index)
{
    const fr_settings *settings = world->settings;
    if (world->tags[index].is_player) {
        fr_time own = fr_def_of(world, index)->respawn;
        return own >= 0 ? own : settings->respawn;
    }
    if (fr_has_loot(world, index)) {
        return settings->corpse_time;
    }
    /* An empty corpse makes way for its successor. */
    return fr_min(settings->corpse_time, world->tags[index].is_summon
                                             ? settings->respawn
                                             : fr_mind_respawn_time(world, index));
}

static void tell_mind(fray_world *world, fr_index index)
{
    if (!world->tags[index].is_player) {
        fr_mind_on_combat_state(world, index);
    }
}

void fr_death_lay_out(fray_world *world, fr_index index, fr_life life)
{
    take_down(world, index, life);
    if (life == FR_LIFE_DEAD) {
        world->fighters[index].state_ends = world->now + time_dead(world, index);
    } else {
        tell_mind(world, index);
    }
}

static void die(fray_world *world, fr_index index, fr_index finisher)
{
    if (finisher != FR_NOBODY) {
        fr_fighter_credit(world, index, fr_entity_at(world, fr_master_of(world, finisher)),
                          FR_FIXED_MAX);
    }
    fr_index credit = fr_fighter_credited(world, index);
    fr_emit(world, FRAY_EVENT_DEATH, credit, index);
    fr_trigger_fire(world, index, FRAY_TRIGGER_DEATH, credit);
    if (credit != FR_NOBODY) {
        fr_trigger_fire(world, credit, FRAY_TRIGGER_KILL, index);
    }
    take_down(world, index, FR_LIFE_DEAD);
    fr_dismiss_summons(world, index);
    if (!world->tags[index].is_player) {
        fr_loot_roll(world, index, credit);
    }
    world->fighters[index].state_ends = world->now + time_dead(world, index);
}

static void knock_out(fray_world *world, fr_index index)
{
    fr_emit(world, FRAY_EVENT_KNOCKOUT, fr_fighter_credited(world, index), index);
    fr_death_lay_out(world, index, FR_LIFE_UNCONSCIOUS);
}

void fr_death_reap(fray_world *world)
{
    FR_EACH (const fr_tally, tally, world->battle->tallies) {
        world->vitals[tally->index].tally = 0;
        if (tally->is_finished) {
            die(world, tally->index, tally->attacker);
        } else if (tally->has_fallen &&
                   fr_def_of(world, tally->index)->defeat == FRAY_DEFEAT_KNOCKOUT) {
            knock_out(world, tally->index);
        } else if (tally->has_fallen) {
            die(world, tally->index, FR_NOBODY);
        }
    }
    world->battle->tallies.count = 0;
}

static void revive(fray_world *world, fr_index index)
{
    world->tags[index].life = FR_LIFE_ACTIVE;
    fr_aura_apply_innate(world, index, true);
    fr_vitals_refresh(world, index);
}

static void respawn(fray_world *world, fr_index index)
{
    revive(world, index);
    fr_fighter_set_state(world, index, FRAY_COMBAT_OUT);
    fr_trigger_rearm(world, index);
    fr_vitals_fill(world, index);
    fr_move_teleport(world, index, fr_zone_start(world));
    fr_emit(world, FRAY_EVENT_RESPAWN, FR_NOBODY, index)->point =
        fr_point_out(fr_position_of(world, index));
}

static fr_time try_to_wake(fray_world *world, fr_index index)
{
    if (fr_hp_fraction(world, index) < world->settings->wake_at) {
        return world->now;
    }
    revive(world, index);
    fr_emit(world, FRAY_EVENT_WAKE, FR_NOBODY, index);
    tell_mind(world, index);
    return FR_NEVER;
}

fr_time fr_death_upkeep(fray_world *world, fr_index index)
{
    if (world->tags[index].life == FR_LIFE_UNCONSCIOUS) {
        return try_to_wake(world, index);
    }
    if (world->fighters[index].state_ends > world->now) {
        return world->fighters[index].state_ends;
    }
    if (world->tags[index].is_player) {
        respawn(world, index);
    } else {
        fr_despawn(world, index, false);
    }
    return FR_NEVER;
}

fray_refusal fr_finish_check(const fray_world *world, fr_index index, fr_index target)
{
    if (target == FR_NOBODY || world->tags[target].life == FR_LIFE_DEAD) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    bool is_helpless = world->tags[target].life == FR_LIFE_UNCONSCIOUS;
    return is_helpless && fr_is_hostile(world, index, target) ? FRAY_REFUSAL_NONE
                                                              : FRAY_REFUSAL_INVALID_TARGET;
}

void fr_finish(fray_world *world, fr_index index, fr_index target)
{
    fr_operation operation = fr_operation_between(world, FR_OPERATION_FINISH, index, target);
    fr_operation_queue(world, &operation);
}
