/* The one attacking state: it gathers the planner's context, and carries out its plan. */
#include "mind/fight.h"

#include "combat/aura.h"
#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "mind/answer.h"
#include "mind/behavior.h"
#include "mind/emotion.h"
#include "mind/flee.h"
#include "mind/group.h"
#include "mind/home.h"
#include "mind/maneuver.h"
#include "mind/specialty.h"
#include "mind/targeting.h"
#include "mind/wings.h"
#include "movement/movement.h"
#include "script/script.h"
#include "world/sheet.h"

/* Up to here a fighter stays on its target's heels, rather than waiting for it to drift away. */
#define CLOSE_QUARTERS (3 * FR_TILE)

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
        fr_leave_post(world, npc);
        fr_activity_begin(world, npc, FR_ACTIVITY_FIGHTING);
        fr_mark_as(mind, FR_MARK_AWAY, true);
        fr_mark_as(mind, FR_MARK_SHUNNING | FR_MARK_LEASHED | FR_MARK_RECALLED | FR_MARK_ROLLED,
                   false);
    }
    if (mind->mood == FRAY_EMOTION_AFRAID) {
        fr_feel_at_rest(world, npc);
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
    /* With none that it can reach, it tries for the worst of them until that times out. */
    target = target == FR_NOBODY ? fr_top_threat(world, npc) : target;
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

/* False if it has left the fight for going too far. */
static bool mind_the_leash(fray_world *world, fr_index npc)
{
    fr_length leash = fr_leash_range(world, npc);
    if (leash == 0) {
        return true;
    }
    fr_index owner = fr_leash_holder(world, npc);
    fr_length slack = leash - fr_leash_needed(world, npc, fr_position_of(world, npc));
    if (slack >= 0) {
        fr_length speed = fr_top_speed(world, npc);
        speed += owner == FR_NOBODY ? 0 : fr_top_speed(world, owner);
        fr_think_at(world, npc, fr_closing_time(world, slack, speed));
    } else if (owner != FR_NOBODY && leash == fr_def_of(world, npc)->tactics->owner_leash_range) {
        fr_mark_as(&world->minds[npc], FR_MARK_RECALLED, true);
        fr_fight_abandon(world, npc);
    } else {
        evade(world, npc, FR_REASON_LEASHED);
    }
    return slack >= 0;
}

static bool has_changed_phase(const fray_world *world, fr_index npc)
{
    const fr_creature *def = fr_def_of(world, npc);
    FR_EACH (const fr_trigger_state, trigger, world->aura_sets[npc].triggers) {
        if (!trigger->aura && trigger->ready == FR_NEVER && trigger->number < def->trigger_count &&
            def->triggers[trigger->number].on == FRAY_TRIGGER_HEALTH_BELOW) {
            return true;
        }
    }
    return false;
}

/* Only evading re-arms a boss's phases, and its next challengers should meet all of them. */
static void end_fight(fray_world *world, fr_index npc)
{
    if (has_changed_phase(world, npc) && fr_owner_of(world, npc) == FR_NOBODY) {
        evade(world, npc, FR_REASON_RESETTING);
    } else {
        fr_fight_break_off(world, npc);
        fr_resume(world, npc);
    }
}

/* For one whose target is gone. FR_NOBODY if that ends the fight. */
static fr_index find_next_target(fray_world *world, fr_index npc)
{
    bool goes_on = fr_is_fighting(world, npc) && fr_will_fight(world, npc);
    fr_index next = goes_on ? fr_target_pick(world, npc) : FR_NOBODY;
    next = goes_on && next == FR_NOBODY ? fr_top_threat(world, npc) : next;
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
    if (!fr_is_active(world, before) || world->tags[before].is_evading) {
        if (before != FR_NOBODY) {
            fr_threat_remove(world, npc, before);
        }
        return find_next_target(world, npc);
    }
    fr_target_review(world, npc);
    fr_index target = fr_target_of(world, npc);
    if (target != before && world->minds[npc].role == FRAY_ROLE_TANK) {
        fr_group_lead(world, npc);
    }
    return target;
}

static void give_up_on_target(const fr_bout *bout)
{
    fray_world *world = bout->world;
    fr_threat_remove(world, bout->npc, bout->target);
    bool may_pick = fr_will_fight(world, bout->npc);
    fr_index next = may_pick ? fr_target_pick(world, bout->npc) : FR_NOBODY;
    if (next != FR_NOBODY) {
        fr_fight_begin_against(world, bout->npc, next);
    } else {
        evade(world, bout->npc, FR_REASON_GAVE_UP);
    }
}

/* False if it has dropped its target as unreachable. */
static bool mind_the_terrain(const fr_bout *bout, fray_plan plan)
{
    fray_world *world = bout->world;
    fr_mind *mind = &world->minds[bout->npc];
    if (plan != FRAY_PLAN_CLOSE && mind->unreachable_since == FR_NEVER) {
        return true;
    }
    if (fr_can_reach(world, bout->npc, bout->target)) {
        mind->unreachable_since = FR_NEVER;
        return true;
    }
    mind->unreachable_since = fr_min(mind->unreachable_since, world->begin);
    fr_overrule(world, bout->npc, FR_REASON_UNREACHABLE);
    fr_time timeout = fr_def_of(world, bout->npc)->tactics->unreachable_timeout;
    if (timeout == 0 || !fr_has_come(world, bout->npc, mind->unreachable_since + timeout)) {
        return true;
    }
    give_up_on_target(bout);
    return false;
}

/* The reach test decides, since on tiles and round corners distance alone does not. */
static void size_up_ability(fr_bout *bout)
{
    fr_plan_context *context = &bout->context;
    fr_option option = bout->option;
    fr_length range = option.range < 0
                          ? context->distance
                          : fr_reach_distance(bout->world, bout->npc, bout->target, option.range);
    context->has_ability = true;
    context->ability_range =
        option.is_in_reach ? (fr_length)fr_max(range, context->distance) : range;
    context->is_obstructed = !option.is_in_reach;
}

static void size_up_station(fr_bout *bout)
{
    fr_plan_context *context = &bout->context;
    fray_world *world = bout->world;
    if (context->distance > fr_slack_distance(context->preferred_distance)) {
        return;
    }
    context->is_obstructed =
        bout->station <= CLOSE_QUARTERS
            ? fr_reach(world, bout->npc, bout->target, bout->station) != FRAY_REFUSAL_NONE
            : !fr_has_sight(world, fr_position_of(world, bout->npc),
                            fr_position_of(world, bout->target));
}

static bool may_act(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    bool is_casting = fr_is_casting(world, npc);
    fr_mark_as(mind, FR_MARK_WAITING, is_casting || world->vitals[npc].is_rooted);
    return !is_casting && fr_has_come(world, npc, mind->pace_ready) && !fr_is_bracing(world, npc);
}

static void size_up(fr_bout *bout)
{
    fray_world *world = bout->world;
    fr_index npc = bout->npc;
    const fr_creature *def = fr_def_of(world, npc);
    fr_plan_context *context = &bout->context;
    context->has_preference = def->tactics->preferred_distance > 0;
    bout->station = context->has_preference ? def->tactics->preferred_distance
                                            : (fr_length)fr_max(def->combat_distance, 0);
    context->distance =
        fr_distance(world, fr_position_of(world, npc), fr_position_of(world, bout->target));
    context->preferred_distance = fr_reach_distance(world, npc, bout->target, bout->station);
    context->comfort_distance = fr_comfort_distance(bout);
    context->emergency_distance = fr_emergency_distance(def->tactics);
    context->should_flee = fr_should_flee(world, npc);
    context->may_retreat = context->comfort_distance > 0 && fr_may_retreat(world, npc);
    context->is_casting = fr_cast_holds_still(world, npc);
    bout->may_act = may_act(world, npc);
    if (bout->may_act) {
        bout->option = fr_rotation_choose(world, npc, bout->target, FR_PURPOSE_FIGHT);
    }
    if (bout->option.ability) {
        size_up_ability(bout);
    } else {
        size_up_station(bout);
    }
}

static fr_verdict decide(const fr_bout *bout)
{
    const fr_plan_context *context = &bout->context;
    fr_verdict verdict = fr_plan(context);
    bool is_held = context->is_casting && verdict.plan == FRAY_PLAN_HOLD;
    bout->world->minds[bout->npc].decision = (fr_decision){
        .tick = (uint32_t)bout->world->ticks,
        .ability = bout->option.ability,
        .distance = context->distance,
        .ability_range = context->ability_range,
        .preferred_distance = context->preferred_distance,
        .reason = (uint8_t)(is_held ? FR_REASON_CASTING : verdict.rule),
        .should_flee = context->should_flee,
        .is_casting = context->is_casting,
        .may_retreat = context->may_retreat,
    };
    return verdict;
}

static void chase(const fr_bout *bout, fr_length range)
{
    bool use_slots = fr_def_of(bout->world, bout->npc)->tactics->use_slots;
    fr_move_chase(bout->world, bout->npc, bout->target, range, use_slots ? FR_MOVE_USE_SLOTS : 0);
}

static bool is_under_way(const fr_bout *bout)
{
    return bout->world->bodies[bout->npc].is_moving &&
           fr_move_goal(bout->world, bout->npc) == FR_GOAL_CHASE;
}

void fr_bout_keep_station(const fr_bout *bout)
{
    if (bout->station <= CLOSE_QUARTERS || is_under_way(bout)) {
        chase(bout, bout->station);
    } else if (fr_move_goal(bout->world, bout->npc) != FR_GOAL_NONE) {
        fr_move_stop(bout->world, bout->npc);
    }
}

void fr_bout_edge_round(const fr_bout *bout, fr_point side)
{
    chase(bout, bout->station);
    fr_move_footwork(bout->world, bout->npc, side);
}

void fr_bout_strike(const fr_bout *bout, fr_option option)
{
    fray_world *world = bout->world;
    fr_mind *mind = &world->minds[bout->npc];
    fr_bout_keep_station(bout);
    fr_behave(world, bout->npc, FRAY_BEHAVIOR_ATTACK);
    if (option.aim == bout->npc) {
        fr_move_face(world, bout->npc, fr_position_of(world, bout->target));
    }
    mind->decision.ability = option.ability;
    if (fr_rotation_use(world, bout->npc, option)) {
        fr_mark_as(mind, FR_MARK_OPENING | FR_MARK_ROLLED, false);
    }
    if (bout->context.distance > fr_slack_distance(bout->context.preferred_distance)) {
        fr_think_soon(world, bout->npc);
    }
}

static fr_length closing_range(const fr_bout *bout, fr_verdict verdict)
{
    if (!bout->option.ability || verdict.goal_distance == bout->context.preferred_distance) {
        return bout->station;
    }
    /* On tiles a polearm's reach is a shape, which a tenth less would not be. */
    bool is_shape =
        bout->world->zone->movement == FRAY_MOVEMENT_TILE && bout->option.range <= 2 * FR_TILE;
    return is_shape ? bout->option.range : fr_safe_range(bout->option.range);
}

static void close_in(const fr_bout *bout, fr_verdict verdict)
{
    fray_world *world = bout->world;
    const fr_plan_context *context = &bout->context;
    chase(bout, closing_range(bout, verdict));
    fr_behave(world, bout->npc, FRAY_BEHAVIOR_CHASE);
    fr_length arrival = context->has_ability ? context->ability_range : context->preferred_distance;
    fr_length speed =
        fr_speed_in(world, bout->npc, FRAY_BEHAVIOR_CHASE) + fr_top_speed(world, bout->target);
    if (!fr_move_is_queuing(world, bout->npc)) {
        fr_think_at(world, bout->npc, fr_closing_time(world, context->distance - arrival, speed));
    }
}

static void hold(const fr_bout *bout)
{
    fray_world *world = bout->world;
    if (fr_stumble(bout)) {
        return;
    }
    fr_bout_keep_station(bout);
    bool is_moving = is_under_way(bout) && !bout->context.is_casting;
    fr_behave(world, bout->npc, is_moving ? FRAY_BEHAVIOR_CHASE : FRAY_BEHAVIOR_ATTACK);
    if (fr_is_bracing(world, bout->npc)) {
        fr_overrule(world, bout->npc, FR_REASON_BRACING);
    }
}

/* It looks again by the time that its target could have come too near. */
static void mind_the_distance(const fr_bout *bout)
{
    const fr_plan_context *context = &bout->context;
    fr_length least = context->is_casting ? context->emergency_distance : context->comfort_distance;
    if (context->may_retreat && context->distance >= least) {
        fr_length speed = fr_top_speed(bout->world, bout->target);
        fr_think_at(bout->world, bout->npc,
                    fr_closing_time(bout->world, context->distance - least, speed));
    }
}

static bool is_retreat(fray_plan plan)
{
    return plan == FRAY_PLAN_EMERGENCY_RETREAT || plan == FRAY_PLAN_BACK_AWAY;
}

static void carry_out(fr_bout *bout, fr_verdict verdict)
{
    bool is_healing = verdict.plan != FRAY_PLAN_EMERGENCY_RETREAT && fr_specialty_heal(bout);
    if (!is_healing && is_retreat(verdict.plan)) {
        if (fr_retreat(bout, verdict.plan)) {
            return;
        }
        bout->context.may_retreat = false;
        verdict = decide(bout);
        if (!mind_the_terrain(bout, verdict.plan)) {
            return;
        }
    }
    if (verdict.plan == FRAY_PLAN_CLOSE) {
        fr_retreat_give_up(bout);
    }
    fr_retreat_end(bout->world, bout->npc);
    if (is_healing || fr_specialty_play(bout) || fr_variety(bout, verdict.plan)) {
        return;
    }
    if (verdict.plan == FRAY_PLAN_ATTACK) {
        fr_bout_strike(bout, bout->option);
    } else if (verdict.plan == FRAY_PLAN_CLOSE) {
        close_in(bout, verdict);
    } else {
        hold(bout);
    }
}

void fr_fight_think(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    if (fr_is_marked(mind, FR_MARK_TALKING)) {
        fr_talk_end_for(world, npc);
    }
    fr_bout bout = {.world = world, .npc = npc};
    bout.target = mind_the_leash(world, npc) ? update_target(world, npc) : FR_NOBODY;
    if (bout.target == FR_NOBODY) {
        return;
    }
    fr_think_at(world, npc, world->now + FR_GLANCE_TIME);
    if (world->vitals[npc].is_stunned) {
        fr_mark_as(mind, FR_MARK_WAITING, true);
        fr_decide(world, npc, FR_REASON_STUNNED);
        return;
    }
    fr_wings_match(world, npc, bout.target);
    size_up(&bout);
    fr_verdict verdict = decide(&bout);
    if (verdict.plan == FRAY_PLAN_FLEE) {
        fr_flee_from_creature(world, npc, bout.target, FR_REASON_HURT);
    } else if (mind_the_terrain(&bout, verdict.plan)) {
        mind_the_distance(&bout);
        carry_out(&bout, verdict);
    }
}
