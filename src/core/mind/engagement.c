/* Entering a fight, keeping a target, and the ways that a fight ends. */
#include "mind/engagement.h"

#include "combat/aura.h"
#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "mind/behavior.h"
#include "mind/boss.h"
#include "mind/displacement.h"
#include "mind/emotion.h"
#include "mind/group.h"
#include "mind/home.h"
#include "mind/maneuver.h"
#include "mind/target_scoring.h"
#include "mind/targeting.h"
#include "movement/movement.h"
#include "state/sheet.h"

bool fr_will_fight(const fray_world *world, fr_index npc)
{
    uint32_t cursor = 0;
    bool is_passive =
        world->minds[npc].stance == FRAY_STANCE_PASSIVE && fr_owner_of(world, npc) != FR_NOBODY;
    return !is_passive && fr_next_ability(world, npc, &cursor) != 0;
}

static void enter_fight(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    if (mind->activity != FR_ACTIVITY_FIGHTING) {
        fr_remember_post(world, npc);
        fr_activity_begin(world, npc, FR_ACTIVITY_FIGHTING);
        fr_mind_set_flag(mind, FR_MIND_AWAY, true);
        fr_mind_set_flag(mind,
                         FR_MIND_IGNORES_UNREACHABLE | FR_MIND_LEASHED | FR_MIND_RECALLED |
                             FR_MIND_VARIETY_ROLLED,
                         false);
    }
    if (mind->mood == FRAY_EMOTION_AFRAID) {
        fr_reset_mood(world, npc);
    }
    fr_think_soon(world, npc);
}

static void take_target(fray_world *world, fr_index npc, fr_index target)
{
    fr_target_take(world, npc, target);
    if (world->minds[npc].role == FRAY_ROLE_TANK) {
        fr_group_lead(world, npc);
    }
}

void fr_fight_begin_against(fray_world *world, fr_index npc, fr_index target)
{
    enter_fight(world, npc);
    take_target(world, npc, target);
}

void fr_fight_begin(fray_world *world, fr_index npc, fr_index enemy)
{
    if (enemy != FR_NOBODY) {
        fr_threat_add(world, npc, enemy, 0);
    }
    fr_index target = fr_target_of(world, npc);
    if (target == FR_NOBODY || !fr_is_taunted(world, npc)) {
        target = fr_target_pick(world, npc);
    }
    target = target == FR_NOBODY ? fr_target_unreachable(world, npc) : target;
    if (fr_is_active(world, target)) {
        fr_fight_begin_against(world, npc, target);
    }
}

void fr_fight_break_off(fray_world *world, fr_index npc)
{
    if (world->minds[npc].activity == FR_ACTIVITY_FIGHTING) {
        fr_retreat_end(world, npc);
        fr_cast_cancel(world, npc);
        fr_fighter_set_target(world, npc, FR_NOBODY);
    }
}

void fr_fight_abandon(fray_world *world, fr_index npc)
{
    fr_fight_break_off(world, npc);
    if (fr_is_fighting(world, npc)) {
        fr_fighter_leave_combat(world, npc);
    }
    fr_resume(world, npc);
}

static void evade(fray_world *world, fr_index npc, fr_reason reason)
{
    fr_retreat_end(world, npc);
    fr_evade_begin(world, npc, reason);
}

/* False if it has gone past its leash, and so left the fight. */
static bool check_leash(fray_world *world, fr_index npc)
{
    fr_length leash = fr_leash_range(world, npc);
    if (leash == 0) {
        return true;
    }
    fr_index owner = fr_leash_holder(world, npc);
    fr_length needed = fr_leash_needed(world, npc, fr_position_of(world, npc));
    fr_length slack = (needed <= leash ? leash : fr_displacement_leash(world, npc)) - needed;
    if (slack >= 0) {
        fr_length speed = fr_top_speed(world, npc);
        speed += owner == FR_NOBODY ? 0 : fr_top_speed(world, owner);
        fr_think_at(world, npc, fr_closing_time(world, slack, speed));
    } else if (owner != FR_NOBODY && leash == fr_def_of(world, npc)->tactics->owner_leash_range) {
        fr_mind_set_flag(&world->minds[npc], FR_MIND_RECALLED, true);
        fr_fight_abandon(world, npc);
    } else {
        evade(world, npc, FR_REASON_LEASHED);
    }
    return slack >= 0;
}

static bool has_fired_health_trigger(const fray_world *world, fr_index npc)
{
    const fr_creature *def = fr_def_of(world, npc);
    FR_EACH (const fr_trigger_state, trigger, world->aura_sets[npc].triggers) {
        if (!trigger->aura && trigger->is_spent && trigger->number < def->trigger_count &&
            def->triggers[trigger->number].on == FRAY_TRIGGER_HEALTH_BELOW) {
            return true;
        }
    }
    return false;
}

static void stop_attacking(fray_world *world, fr_index npc)
{
    fr_fight_break_off(world, npc);
    fr_resume(world, npc);
}

/* Only evading re-arms `health_below` triggers, and the next attempt should meet all of them. */
static void end_fight(fray_world *world, fr_index npc)
{
    bool has_rejected_enemies =
        world->fighters[npc].threats.count > 0 && fr_scores_targets(world, npc);
    bool has_phase_to_undo =
        has_fired_health_trigger(world, npc) && fr_owner_of(world, npc) == FR_NOBODY;
    if (fr_boss_has_won(world, npc) || (has_phase_to_undo && !has_rejected_enemies)) {
        evade(world, npc, FR_REASON_RESETTING);
    } else {
        stop_attacking(world, npc);
    }
}

/* For an NPC that has lost its target. FR_NOBODY if that ends the fight. */
static fr_index find_next_target(fray_world *world, fr_index npc)
{
    bool goes_on = fr_is_fighting(world, npc) && fr_will_fight(world, npc);
    fr_index next = goes_on ? fr_target_pick(world, npc) : FR_NOBODY;
    next = goes_on && next == FR_NOBODY ? fr_target_unreachable(world, npc) : next;
    if (!fr_is_active(world, next)) {
        end_fight(world, npc);
        return FR_NOBODY;
    }
    take_target(world, npc, next);
    return next;
}

static fr_index update_target(fray_world *world, fr_index npc)
{
    fr_index before = fr_target_of(world, npc);
    if (!fr_is_active(world, before) || world->entities[before].is_evading) {
        if (before != FR_NOBODY) {
            fr_threat_remove(world, npc, before);
        }
        return find_next_target(world, npc);
    }
    fr_target_review(world, npc);
    fr_index target = fr_target_of(world, npc);
    if (target == FR_NOBODY) {
        stop_attacking(world, npc);
    } else if (target != before && world->minds[npc].role == FRAY_ROLE_TANK) {
        fr_group_lead(world, npc);
    }
    return target;
}

fr_index fr_fight_update_target(fray_world *world, fr_index npc)
{
    return check_leash(world, npc) ? update_target(world, npc) : FR_NOBODY;
}

static void give_up_on_target(const fr_fight *fight)
{
    fray_world *world = fight->world;
    fr_threat_remove(world, fight->npc, fight->target);
    bool may_pick = fr_will_fight(world, fight->npc);
    fr_index next = may_pick ? fr_target_pick(world, fight->npc) : FR_NOBODY;
    if (next != FR_NOBODY) {
        fr_fight_begin_against(world, fight->npc, next);
    } else {
        evade(world, fight->npc, FR_REASON_GAVE_UP);
    }
}

bool fr_check_reachable(const fr_fight *fight, fray_plan plan)
{
    fray_world *world = fight->world;
    fr_mind *mind = &world->minds[fight->npc];
    if (plan != FRAY_PLAN_CLOSE && mind->unreachable_since == FR_NEVER) {
        return true;
    }
    /* Time spent rooted does not count against it. */
    if (world->vitals[fight->npc].is_rooted || fr_can_reach(world, fight->npc, fight->target)) {
        mind->unreachable_since = FR_NEVER;
        return true;
    }
    mind->unreachable_since = fr_min(mind->unreachable_since, world->begin);
    fr_set_reason(world, fight->npc, FR_REASON_UNREACHABLE);
    fr_time timeout = fr_def_of(world, fight->npc)->tactics->unreachable_timeout;
    if (timeout == 0 || !fr_timer_expired(world, fight->npc, mind->unreachable_since + timeout)) {
        return true;
    }
    if (fr_displacement_rescue(world, fight->npc, fight->target)) {
        mind->unreachable_since = FR_NEVER;
        fr_think_soon(world, fight->npc);
    } else {
        give_up_on_target(fight);
    }
    return false;
}
