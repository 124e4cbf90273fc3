/* The fighting activity: it gathers the planner's context, and carries out its plan. */
#include "mind/fight.h"

#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "mind/behavior.h"
#include "mind/defence.h"
#include "mind/displacement.h"
#include "mind/engagement.h"
#include "mind/flee.h"
#include "mind/flying.h"
#include "mind/hazard.h"
#include "mind/maneuver.h"
#include "mind/specialty.h"
#include "mind/spread.h"
#include "movement/movement.h"
#include "state/notify.h"

/* fr_reach has the last word: distance alone ignores walls, and the shape of reach on tiles. */
static void assess_ability(fr_fight *fight)
{
    fr_plan_context *context = &fight->context;
    fr_option option = fight->option;
    fr_length range =
        option.range < 0 ? context->distance
                         : fr_reach_distance(fight->world, fight->npc, fight->target, option.range);
    context->has_ability = true;
    context->ability_range =
        option.is_in_reach ? (fr_length)fr_max(range, context->distance) : range;
    context->is_obstructed = !option.is_in_reach;
}

static void assess_position(fr_fight *fight)
{
    fr_plan_context *context = &fight->context;
    fray_world *world = fight->world;
    if (context->distance > fr_slack_distance(context->preferred_distance)) {
        return;
    }
    context->is_obstructed =
        fight->stand_range <= FR_CLOSE_QUARTERS
            ? fr_reach(world, fight->npc, fight->target, fight->stand_range) != FRAY_REFUSAL_NONE
            : !fr_can_see(world, fight->npc, fight->target);
}

static bool may_act(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    bool is_casting = fr_is_casting(world, npc);
    fr_mind_set_flag(mind, FR_MIND_WAITING,
                     is_casting || world->vitals[npc].is_rooted || world->vitals[npc].has_block);
    return !is_casting && fr_timer_expired(world, npc, mind->next_action_at) &&
           !fr_is_awaiting_attack(world, npc);
}

static void assess(fr_fight *fight)
{
    fray_world *world = fight->world;
    fr_index npc = fight->npc;
    const fr_creature *def = fr_def_of(world, npc);
    fr_plan_context *context = &fight->context;
    context->has_preference = def->tactics->preferred_distance > 0;
    fight->stand_range = context->has_preference ? def->tactics->preferred_distance
                                                 : (fr_length)fr_max(def->combat_distance, 0);
    context->distance =
        fr_distance(world, fr_position_of(world, npc), fr_position_of(world, fight->target));
    context->preferred_distance = fr_reach_distance(world, npc, fight->target, fight->stand_range);
    context->comfort_distance = fr_comfort_distance(fight);
    context->emergency_distance = fr_emergency_distance(def->tactics);
    context->should_flee = fr_should_flee(world, npc);
    context->may_retreat = context->comfort_distance > 0 && fr_may_retreat(world, npc);
    context->is_casting = fr_cast_holds_still(world, npc);
    fight->may_act = may_act(world, npc);
    if (fight->may_act) {
        fight->option = fr_rotation_choose(world, npc, fight->target, FR_PURPOSE_FIGHT);
    }
    if (fight->option.ability) {
        assess_ability(fight);
    } else {
        assess_position(fight);
    }
}

static fr_plan_result decide(const fr_fight *fight)
{
    const fr_plan_context *context = &fight->context;
    fr_plan_result result = fr_plan(context);
    bool is_held = context->is_casting && result.plan == FRAY_PLAN_HOLD;
    fight->world->minds[fight->npc].decision = (fr_decision){
        .tick = (uint32_t)fight->world->ticks,
        .ability = fight->option.ability,
        .distance = context->distance,
        .ability_range = context->ability_range,
        .preferred_distance = context->preferred_distance,
        .reason = (uint8_t)(is_held ? FR_REASON_CASTING : result.rule),
        .should_flee = context->should_flee,
        .is_casting = context->is_casting,
        .may_retreat = context->may_retreat,
    };
    return result;
}

static inline void chase(const fr_fight *fight, fr_length range)
{
    /* Its slot could be inside the area. */
    bool use_slots = fr_def_of(fight->world, fight->npc)->tactics->use_slots &&
                     !fr_is_avoiding_hazard(fight->world, fight->npc);
    fr_move_chase(fight->world, fight->npc, fight->target, range,
                  use_slots ? FR_MOVE_USE_SLOTS : 0);
}

static bool is_chasing(const fr_fight *fight)
{
    return fight->world->bodies[fight->npc].is_moving &&
           fr_move_goal(fight->world, fight->npc) == FR_GOAL_CHASE;
}

void fr_fight_hold_range(const fr_fight *fight)
{
    if (fight->stand_range <= FR_CLOSE_QUARTERS || is_chasing(fight)) {
        chase(fight, fight->stand_range);
    } else if (fr_move_goal(fight->world, fight->npc) != FR_GOAL_NONE) {
        fr_move_stop(fight->world, fight->npc);
    }
}

void fr_fight_circle_to(const fr_fight *fight, fr_point side)
{
    chase(fight, fight->stand_range);
    fr_move_circle_to(fight->world, fight->npc, side);
}

void fr_fight_strike(const fr_fight *fight, fr_option option)
{
    fray_world *world = fight->world;
    fr_mind *mind = &world->minds[fight->npc];
    fr_fight_hold_range(fight);
    fr_set_behavior(world, fight->npc, FRAY_BEHAVIOR_ATTACK);
    if (option.aim == fight->npc) {
        fr_move_face(world, fight->npc, fr_position_of(world, fight->target));
    }
    mind->decision.ability = option.ability;
    if (fr_rotation_use(world, fight->npc, option)) {
        fr_mind_set_flag(mind, FR_MIND_OPENING | FR_MIND_VARIETY_ROLLED, false);
        fr_mind_set_flag(mind, FR_MIND_MAY_SPREAD,
                         fight->stand_range > FR_CLOSE_QUARTERS &&
                             fr_def_of(world, fight->npc)->tactics->use_slots);
    }
    if (fight->context.distance > fr_slack_distance(fight->context.preferred_distance)) {
        fr_think_soon(world, fight->npc);
    }
}

static fr_length closing_range(const fr_fight *fight, fr_plan_result result)
{
    if (!fight->option.ability || result.goal_distance == fight->context.preferred_distance) {
        return fight->stand_range;
    }
    /* On tiles, melee and polearm reach are fixed shapes, so the range must not be shortened. */
    bool is_shape =
        fight->world->zone->movement == FRAY_MOVEMENT_TILE && fight->option.range <= 2 * FR_TILE;
    return is_shape ? fight->option.range : fr_safe_range(fight->option.range);
}

static void close_in(const fr_fight *fight, fr_plan_result result)
{
    fray_world *world = fight->world;
    const fr_plan_context *context = &fight->context;
    chase(fight, closing_range(fight, result));
    fr_set_behavior(world, fight->npc, FRAY_BEHAVIOR_CHASE);
    fr_length stop_distance =
        context->has_ability ? context->ability_range : context->preferred_distance;
    fr_length speed =
        fr_speed_in(world, fight->npc, FRAY_BEHAVIOR_CHASE) + fr_top_speed(world, fight->target);
    if (!fr_move_is_queuing(world, fight->npc)) {
        fr_think_at(world, fight->npc,
                    fr_closing_time(world, context->distance - stop_distance, speed));
    }
}

static void hold(const fr_fight *fight)
{
    fray_world *world = fight->world;
    if (fr_stumble(fight)) {
        return;
    }
    fr_fight_hold_range(fight);
    bool is_moving = is_chasing(fight) && !fight->context.is_casting;
    fr_set_behavior(world, fight->npc, is_moving ? FRAY_BEHAVIOR_CHASE : FRAY_BEHAVIOR_ATTACK);
    if (fr_is_awaiting_attack(world, fight->npc)) {
        fr_set_reason(world, fight->npc, FR_REASON_BRACING);
    }
}

/* Thinks again by the time that its target could be too close. */
static void watch_distance(const fr_fight *fight)
{
    const fr_plan_context *context = &fight->context;
    fr_length least = context->is_casting ? context->emergency_distance : context->comfort_distance;
    if (context->may_retreat && context->distance >= least) {
        fr_length speed = fr_top_speed(fight->world, fight->target);
        fr_think_at(fight->world, fight->npc,
                    fr_closing_time(fight->world, context->distance - least, speed));
    }
}

static bool is_retreat(fray_plan plan)
{
    return plan == FRAY_PLAN_EMERGENCY_RETREAT || plan == FRAY_PLAN_BACK_AWAY;
}

/* True if a defender's or a rogue's own move has replaced the plan. */
static bool use_specialty(const fr_fight *fight)
{
    fray_specialty specialty = fr_def_of(fight->world, fight->npc)->tactics->specialty;
    return !fight->context.is_casting &&
           ((specialty == FRAY_SPECIALTY_DEFENDER && fr_defender_act(fight)) ||
            (specialty == FRAY_SPECIALTY_ROGUE && fr_rogue_act(fight)));
}

static void carry_out(fr_fight *fight, fr_plan_result result)
{
    bool is_healing = result.plan != FRAY_PLAN_EMERGENCY_RETREAT && fr_healer_act(fight);
    if (!is_healing && is_retreat(result.plan)) {
        if (fr_retreat(fight, result.plan)) {
            return;
        }
        fight->context.may_retreat = false;
        result = decide(fight);
        if (!fr_check_reachable(fight, result.plan)) {
            return;
        }
    }
    if (result.plan == FRAY_PLAN_CLOSE) {
        fr_retreat_forfeit(fight);
    }
    fr_retreat_end(fight->world, fight->npc);
    if (is_healing || use_specialty(fight) || fr_spread_out(fight, result.plan) ||
        fr_variety(fight, result.plan)) {
        return;
    }
    if (result.plan == FRAY_PLAN_ATTACK) {
        fr_fight_strike(fight, fight->option);
    } else if (result.plan == FRAY_PLAN_CLOSE) {
        close_in(fight, result);
    } else {
        hold(fight);
    }
}

void fr_fight_think(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    if (fr_mind_has_flag(mind, FR_MIND_TALKING)) {
        fr_notify(world, FR_NOTIFY_INTERRUPTED, npc);
    }
    fr_fight fight = {.world = world, .npc = npc};
    fight.target = fr_fight_update_target(world, npc);
    if (fight.target == FR_NOBODY) {
        return;
    }
    fr_think_at(world, npc, world->now + FR_THINK_INTERVAL);
    if (mind->extra) {
        fr_displacement_keep_fighting(world, npc, fight.target);
    }
    if (fr_is_controlled(world, npc)) {
        mind->unreachable_since = FR_NEVER;
        fr_mind_set_flag(mind, FR_MIND_WAITING, true);
        fr_decide(world, npc, FR_REASON_STUNNED);
        return;
    }
    fr_flying_match_target(world, npc, fight.target);
    assess(&fight);
    fr_plan_result result = decide(&fight);
    if (result.plan == FRAY_PLAN_FLEE) {
        fr_flee_from_creature(world, npc, fight.target, FR_REASON_HURT);
    } else if (fr_check_reachable(&fight, result.plan) && !fr_avoid_hazards(&fight, result)) {
        watch_distance(&fight);
        carry_out(&fight, result);
    }
}
