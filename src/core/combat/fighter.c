/* The combat state machine, targets and kill credit. */
#include "combat/fighter.h"

#include "archive/archive.h"
#include "combat/aura.h"
#include "combat/cast.h"
#include "combat/hostility.h"
#include "combat/lasting_area.h"
#include "combat/protection.h"
#include "combat/trigger.h"
#include "combat/vitals.h"
#include "movement/movement.h"
#include "state/entity_set.h"
#include "state/events.h"
#include "state/notify.h"
#include "state/spawn_queue.h"

void fr_fighter_set_state(fray_world *world, fr_index index, fray_combat_state state)
{
    fr_fighter *fighter = &world->fighters[index];
    if (fighter->state == state) {
        return;
    }
    const fr_settings *settings = world->settings;
    if (state == FRAY_COMBAT_DISENGAGING) {
        fighter->state_ends = world->now + settings->disengage_time;
    } else if (fighter->state != FRAY_COMBAT_ENGAGING) {
        fighter->state_ends = world->now + settings->combat_timeout;
    }
    fighter->state = (uint8_t)state;
    fighter->promotion = 0;
    fr_timer_set(&world->upkeep_timers, index, 0);
    fr_timer_set(&world->aura_timers, index, 0); /* for its timer triggers */
    fr_stand_up(world, index);
    fr_vitals_refresh_regen(world, index);
    fr_update_move_status(world, index);
    fr_emit(world, FRAY_EVENT_COMBAT, FR_NOBODY, index)->value = state;
    fr_notify(world, FR_NOTIFY_STATE_CHANGED, index);
}

void fr_fighter_engage(fray_world *world, fr_index index)
{
    bool can_fight = fr_is_active(world, index) && !world->entities[index].is_evading;
    if (can_fight && world->fighters[index].state == FRAY_COMBAT_OUT) {
        fr_fighter_set_state(world, index, FRAY_COMBAT_ENGAGING);
    }
}

void fr_fighter_resume(fray_world *world, fr_index index, fray_combat_state state, fr_time ends)
{
    fr_fighter_set_state(world, index, state);
    world->fighters[index].state_ends = ends;
}

void fr_fighter_note_hostility(fray_world *world, fr_index index)
{
    fr_fighter_engage(world, index);
    fr_fighter *fighter = &world->fighters[index];
    if (fighter->state == FRAY_COMBAT_DISENGAGING) {
        fr_fighter_set_state(world, index, FRAY_COMBAT_IN);
    }
    if (fr_is_fighting(world, index)) {
        fighter->is_only_helping = false;
        fighter->state_ends = world->now + world->settings->combat_timeout;
        /* A reload may have shortened the timeout, which makes the next upkeep earlier. */
        fr_timer_hasten(&world->upkeep_timers, index, fighter->state_ends);
    }
}

void fr_fighter_note_damage(fray_world *world, fr_index index)
{
    fr_fighter_note_hostility(world, index);
    fr_fighter *fighter = &world->fighters[index];
    if (fighter->state == FRAY_COMBAT_ENGAGING && fighter->promotion == 0) {
        fighter->promotion = 2; /* this tick's upkeep, and the next one's */
        fr_timer_set(&world->upkeep_timers, index, 0);
    }
}

/* When it will start to disengage; 0 if it has, or is not fighting. */
static fr_time fight_ends(const fr_fighter *fighter)
{
    bool is_live = fighter->state == FRAY_COMBAT_ENGAGING || fighter->state == FRAY_COMBAT_IN;
    return is_live ? fighter->state_ends : 0;
}

void fr_fighter_join(fray_world *world, fr_index helper, fr_index helped)
{
    fr_fighter *fighter = &world->fighters[helper];
    fr_time own_end = fight_ends(fighter);
    fr_time their_end = fight_ends(&world->fighters[helped]);
    bool is_second_hand = world->fighters[helped].is_only_helping;
    if (their_end == 0 || (is_second_hand && their_end <= own_end)) {
        return;
    }
    fr_fighter_note_damage(world, helper);
    if (fr_is_fighting(world, helper)) {
        fighter->is_only_helping = true;
        fighter->state_ends = is_second_hand ? their_end : fighter->state_ends;
        fr_timer_set(&world->upkeep_timers, helper, 0);
    }
}

void fr_fighter_on_freed(fray_world *world, fr_index index, fr_index source)
{
    if (fr_is_fighting(world, index) && fr_is_active(world, source) &&
        fr_is_hostile(world, index, source)) {
        fr_fighter_note_hostility(world, index);
        fr_threat_renew_all(world, index);
    }
}

static void drop_target(fray_world *world, fr_index index)
{
    fr_fighter *fighter = &world->fighters[index];
    fighter->target = (fray_entity){0};
    fighter->forced_until = 0;
    fr_cast_set_attacking(world, index, false);
    if (world->entities[index].is_player && fr_move_goal(world, index) == FR_GOAL_CHASE) {
        fr_move_stop(world, index);
    }
}

void fr_fighter_set_target(fray_world *world, fr_index index, fr_index target)
{
    fr_fighter *fighter = &world->fighters[index];
    bool is_npc = !world->entities[index].is_player;
    if (target == FR_NOBODY) {
        drop_target(world, index);
        return;
    }
    if (fr_target_of(world, index) == target) {
        return;
    }
    fr_threat_add(world, index, target, 0);
    if (is_npc && !fr_threat_find(world, index, target)) {
        return;
    }
    fighter->target = fr_entity_at(world, target);
    fighter->forced_until = 0;
    fr_fighter_engage(world, index);
    if (fighter->state == FRAY_COMBAT_DISENGAGING) {
        fr_fighter_set_state(world, index, FRAY_COMBAT_IN);
    }
    fr_alert_pets(world, index, target);
    if (is_npc && !fighter->has_aggroed) {
        fighter->has_aggroed = true;
        fr_emit(world, FRAY_EVENT_AGGRO, index, target);
        fr_trigger_fire(world, index, FRAY_TRIGGER_AGGRO, target, NULL);
    }
}

static void clear_fight(fray_world *world, fr_index index)
{
    drop_target(world, index);
    fr_threat_clear(world, index);
    world->fighters[index].contributions.count = 0;
}

void fr_fighter_leave_combat(fray_world *world, fr_index index)
{
    clear_fight(world, index);
    fr_cast_cancel(world, index);
    bool is_dead = world->entities[index].life == FR_LIFE_DEAD;
    fr_fighter_set_state(world, index, is_dead ? FRAY_COMBAT_DEAD : FRAY_COMBAT_OUT);
}

void fr_fighter_evade(fray_world *world, fr_index index)
{
    fr_emit(world, FRAY_EVENT_EVADE, FR_NOBODY, index);
    fr_trigger_fire(world, index, FRAY_TRIGGER_EVADE, fr_target_of(world, index), NULL);
    world->entities[index].is_evading = true;
    fr_fighter_leave_combat(world, index);
    fr_threat_forget(world, index);
    fr_aura_clear(world, index, false);
    fr_lasting_areas_end_for(world, index);
    fr_aura_apply_innate(world, index, true);
    fr_trigger_reset(world, index);
    fr_dismiss_summons(world, index);
}

void fr_fighter_end_evade(fray_world *world, fr_index index)
{
    world->entities[index].is_evading = false;
    fr_pools_reset(world, index);
}

void fr_fighter_credit(fray_world *world, fr_index victim, fray_entity credit, fr_fixed damage)
{
    fr_fighter *fighter = &world->fighters[victim];
    uint32_t at = fr_entity_position(fighter->contributions.items, fighter->contributions.count,
                                     sizeof(fr_contribution), credit);
    if (at < fighter->contributions.count &&
        fighter->contributions.items[at].entity.id == credit.id) {
        fr_contribution *known = &fighter->contributions.items[at];
        known->damage = fr_saturate(known->damage + damage);
    } else {
        (void)FR_INSERT(&world->store, fighter->contributions, at,
                        (fr_contribution){credit, damage});
    }
}

fr_index fr_fighter_credited(const fray_world *world, fr_index victim)
{
    fr_index best = FR_NOBODY;
    fr_fixed most = -1;
    FR_EACH (const fr_contribution, contribution, world->fighters[victim].contributions) {
        fr_index index = fr_index_of(world, contribution->entity);
        if (index != FR_NOBODY && index != victim && contribution->damage > most) {
            best = index;
            most = contribution->damage;
        }
    }
    return best;
}

/* Waiting for a slot or a doorway is still fighting, for as long as the target is. */
static void stay_in_combat_while_queuing(fray_world *world, fr_index index)
{
    fr_index target = fr_target_of(world, index);
    if (target == FR_NOBODY || !fr_move_is_queuing(world, index)) {
        return;
    }
    fr_time target_ends = world->fighters[target].state_ends;
    if (world->fighters[target].state == FRAY_COMBAT_IN && target_ends > world->now) {
        if (world->fighters[index].state == FRAY_COMBAT_DISENGAGING) {
            fr_fighter_set_state(world, index, FRAY_COMBAT_IN);
        }
        world->fighters[index].state_ends = target_ends;
    }
}

/* Whether it is casting at an enemy, is held by one, or holds one. */
static bool has_hostility_under_way(const fray_world *world, fr_index index)
{
    fr_index aim = fr_index_of(world, world->casters[index].cast.target);
    if ((fr_is_active(world, aim) && fr_is_hostile(world, index, aim)) ||
        fr_is_hindered(world, index, FR_NOBODY)) {
        return true;
    }
    FR_EACH (const fray_entity, npc, world->fighters[index].engaged_npcs) {
        if (fr_is_hindered(world, fray_entity_index(*npc), index)) {
            return true;
        }
    }
    fr_index target = fr_target_of(world, index);
    return target != FR_NOBODY && fr_is_hindered(world, target, index);
}

fr_time fr_fighter_upkeep(fray_world *world, fr_index index)
{
    fr_fighter *fighter = &world->fighters[index];
    if (fighter->promotion > 0 && --fighter->promotion == 0) {
        fr_fighter_set_state(world, index, FRAY_COMBAT_IN);
    }
    if (fighter->state_ends <= world->now && fr_is_fighting(world, index) &&
        has_hostility_under_way(world, index)) {
        fr_fighter_note_hostility(world, index);
    } else if (fighter->state_ends <= world->now) {
        stay_in_combat_while_queuing(world, index);
    }
    while (fr_is_fighting(world, index) && fighter->state_ends <= world->now) {
        bool is_over = fighter->state == FRAY_COMBAT_DISENGAGING;
        if (is_over) {
            clear_fight(world, index);
        }
        fr_fighter_set_state(world, index, is_over ? FRAY_COMBAT_OUT : FRAY_COMBAT_DISENGAGING);
    }
    if (!fr_is_fighting(world, index)) {
        return FR_NEVER;
    }
    fr_time next = fr_min(fr_threat_expire(world, index), fighter->state_ends);
    return fighter->promotion > 0 ? world->now : next;
}

void fr_fighter_free(fray_world *world, fr_index index)
{
    fr_fighter *fighter = &world->fighters[index];
    FR_FREE(&world->store, fighter->threats);
    FR_FREE(&world->store, fighter->engaged_npcs);
    FR_FREE(&world->store, fighter->contributions);
}

void fr_fighter_archive(fr_archive *archive, fray_world *world, fr_index index)
{
    fr_fighter *fighter = &world->fighters[index];
    fr_archive_u8(archive, &fighter->state, FRAY_COMBAT_DEAD);
    fr_archive_u8(archive, &fighter->promotion, 2);
    fr_archive_bool(archive, &fighter->has_aggroed);
    if (fr_archive_has_version(archive, 2)) {
        fr_archive_bool(archive, &fighter->is_only_helping);
    }
    fr_archive_entity(archive, &fighter->target);
    fr_archive_time(archive, &fighter->state_ends);
    fr_archive_time(archive, &fighter->forced_until);
    FR_ARCHIVE_LIST(archive, fighter->threats);
    FR_EACH (fr_threat, threat, fighter->threats) {
        fr_archive_entity(archive, &threat->entity);
        fr_archive_fixed(archive, &threat->amount);
        fr_archive_time(archive, &threat->renewed);
        fr_archive_check(archive, fr_index_of(world, threat->entity) != FR_NOBODY &&
                                      threat->renewed <= world->now);
    }
    FR_ARCHIVE_LIST(archive, fighter->contributions);
    FR_EACH (fr_contribution, contribution, fighter->contributions) {
        fr_archive_entity(archive, &contribution->entity);
        fr_archive_fixed(archive, &contribution->damage);
    }
}
