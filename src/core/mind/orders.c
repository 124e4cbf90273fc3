/* Orders to NPCs: an owner's to its pets, and the host's to any. */
#include "mind/orders.h"

#include "combat/cast.h"
#include "combat/combat.h"
#include "combat/fighter.h"
#include "mind/behavior.h"
#include "mind/engagement.h"
#include "mind/flee.h"
#include "mind/group.h"
#include "mind/home.h"
#include "mind/mind.h"
#include "mind/senses.h"
#include "movement/movement.h"
#include "state/sheet.h"

static bool has_abilities(const fray_world *world, fr_index npc)
{
    uint32_t cursor = 0;
    return fr_next_ability(world, npc, &cursor) != 0;
}

static fray_refusal attack(fray_world *world, fr_index npc, fr_index target)
{
    bool is_held = fr_is_taunted(world, npc) && fr_target_of(world, npc) != target;
    if (!has_abilities(world, npc) || is_held) {
        return FRAY_REFUSAL_STATE;
    }
    bool is_new = world->minds[npc].activity != FR_ACTIVITY_FIGHTING;
    if (is_new || fr_target_of(world, npc) != target) {
        fr_fight_begin_against(world, npc, target);
    }
    if (is_new) {
        fr_group_call(world, npc, target);
    }
    return FRAY_REFUSAL_NONE;
}

/* Stops whatever it is doing, except a conversation. */
static void stand_down(fray_world *world, fr_index npc)
{
    fr_cast_cancel(world, npc);
    if (world->minds[npc].activity != FR_ACTIVITY_TALKING) {
        fr_fight_abandon(world, npc);
    }
}

static fray_refusal pet_attack(fray_world *world, fr_index pet, const fray_order *order)
{
    fray_refusal refusal = attack(world, pet, fr_index_of(world, order->target));
    if (refusal == FRAY_REFUSAL_NONE) {
        fr_mind_set_flag(&world->minds[pet], FR_MIND_ORDERED, true);
    }
    return refusal;
}

static void pet_stay(fray_world *world, fr_index pet)
{
    fr_mind_set_flag(&world->minds[pet], FR_MIND_STAYING, true);
    fr_mind_set_flag(&world->minds[pet], FR_MIND_RECALLED, false);
    fr_home_set(world, pet, fr_box_at(fr_position_of(world, pet)));
    stand_down(world, pet);
}

static void pet_follow(fray_world *world, fr_index pet)
{
    fr_mind_set_flag(&world->minds[pet], FR_MIND_STAYING, false);
    fr_mind_set_flag(&world->minds[pet], FR_MIND_RECALLED, true);
    stand_down(world, pet);
}

static void pet_stance(fray_world *world, fr_index pet, fray_stance stance)
{
    fr_mind *mind = &world->minds[pet];
    stance = stance == FRAY_STANCE_DEFAULT ? fr_def_of(world, pet)->stance : stance;
    mind->stance = (uint8_t)(stance == FRAY_STANCE_DEFAULT ? FRAY_STANCE_DEFENSIVE : stance);
    fr_think_soon(world, pet);
    if (stance == FRAY_STANCE_PASSIVE && !world->entities[pet].is_evading) {
        stand_down(world, pet);
    }
}

static fray_refusal order_pet(fray_world *world, fr_index pet, const fray_order *order)
{
    fr_mind_wake(world, pet);
    if (order->type == FRAY_ORDER_PET_STANCE) {
        pet_stance(world, pet, (fray_stance)order->value);
    } else if (world->entities[pet].is_evading) {
        return FRAY_REFUSAL_STATE;
    } else if (order->type == FRAY_ORDER_PET_ATTACK) {
        return pet_attack(world, pet, order);
    } else if (order->type == FRAY_ORDER_PET_STAY) {
        pet_stay(world, pet);
    } else {
        pet_follow(world, pet);
    }
    return FRAY_REFUSAL_NONE;
}

static fray_refusal check_pet_target(const fray_world *world, fr_index owner, fray_entity wanted)
{
    fr_index target = fr_index_of(world, wanted);
    if (wanted.id && !fr_is_active(world, target)) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    return fr_is_enemy(world, owner, target) ? FRAY_REFUSAL_NONE : FRAY_REFUSAL_INVALID_TARGET;
}

/* It is refused only if no pet obeys. */
static fray_refusal order_pets(fray_world *world, fr_index owner, const fray_order *order)
{
    fray_refusal refusal = order->type == FRAY_ORDER_PET_ATTACK
                               ? check_pet_target(world, owner, order->target)
                               : FRAY_REFUSAL_NONE;
    if (refusal != FRAY_REFUSAL_NONE) {
        return refusal;
    }
    bool is_obeyed = false;
    for (uint32_t i = 0; i < fr_sheet_of(world, owner)->pets.count; i++) {
        fr_index pet = fr_index_of(world, fr_sheet_of(world, owner)->pets.items[i]);
        if (fr_is_active(world, pet) && !world->entities[pet].is_player) {
            is_obeyed |= order_pet(world, pet, order) == FRAY_REFUSAL_NONE;
        }
    }
    return is_obeyed ? FRAY_REFUSAL_NONE : FRAY_REFUSAL_STATE;
}

static fray_refusal flee(fray_world *world, fr_index npc, const fray_order *order)
{
    fr_index danger = fr_index_of(world, order->target);
    const fr_position *own = fr_def_of(world, npc)->flee_from;
    if (order->flags & FRAY_ORDER_AT_POINT) {
        fr_flee_from_point(world, npc, fr_position_from(order->point, order->height));
    } else if (danger != FR_NOBODY) {
        fr_flee_from_creature(world, npc, danger, FR_REASON_TOLD_TO_FLEE);
    } else if (!order->target.id && own) {
        fr_flee_from_point(world, npc, *own);
    } else {
        return order->target.id ? FRAY_REFUSAL_STALE_TARGET : FRAY_REFUSAL_INVALID_TARGET;
    }
    return FRAY_REFUSAL_NONE;
}

static uint32_t move_flags(const fray_order *order)
{
    return (order->flags & FRAY_ORDER_SPRINT ? FR_MOVE_SPRINT : 0U) |
           (order->flags & FRAY_ORDER_APPEND ? FR_MOVE_APPEND : 0U) |
           (order->flags & FRAY_ORDER_NO_RUN ? FR_MOVE_NO_RUN : 0U);
}

/* It moves as a player would, at its plain speed. */
static void run_ordered_move(fray_world *world, fr_index npc, const fray_order *order)
{
    if (world->minds[npc].activity != FR_ACTIVITY_ORDERED_MOVE) {
        fr_remember_post(world, npc);
        fr_fight_break_off(world, npc);
        fr_activity_begin(world, npc, FR_ACTIVITY_ORDERED_MOVE);
        fr_set_behavior(world, npc, FRAY_BEHAVIOR_WANDER);
        fr_move_set_pace(world, npc, FR_ONE);
    }
    if (order->type == FRAY_ORDER_MOVE) {
        fr_move_steer(world, npc, fr_point_from(order->point), move_flags(order));
    } else {
        fr_move_walk_to(world, npc, fr_position_from(order->point, order->height),
                        move_flags(order));
    }
}

void fr_ordered_move_think(fray_world *world, fr_index npc)
{
    fr_decide(world, npc, FR_REASON_ORDERED_MOVE);
    if (fr_move_goal(world, npc) == FR_GOAL_NONE) {
        fr_resume(world, npc);
    } else {
        fr_think_at(world, npc, world->now + FR_SECOND / 10);
    }
}

fray_refusal fr_mind_order(fray_world *world, fr_index actor, const fray_order *order)
{
    if (order->type >= FRAY_ORDER_PET_ATTACK && order->type <= FRAY_ORDER_PET_STANCE) {
        return order_pets(world, actor, order);
    }
    if (world->entities[actor].is_player || world->entities[actor].is_evading) {
        return FRAY_REFUSAL_STATE;
    }
    fr_mind_wake(world, actor);
    switch (order->type) {

    case FRAY_ORDER_FLEE:
        return flee(world, actor, order);
    case FRAY_ORDER_STOP:
        stand_down(world, actor);
        return FRAY_REFUSAL_NONE;
    default:
        run_ordered_move(world, actor, order);
        return FRAY_REFUSAL_NONE;
    }
}

fray_refusal fr_command_attack(fray_world *world, fr_index index, fr_index target, bool sprint)
{
    fray_refusal refusal = fr_attack_check(world, index, target);
    if (refusal) {
        return refusal;
    }
    if (world->entities[index].is_player) {
        fr_attack_start(world, index, target, sprint);
        return FRAY_REFUSAL_NONE;
    }
    if (world->entities[index].is_evading) {
        return FRAY_REFUSAL_STATE;
    }
    fr_mind_wake(world, index);
    return attack(world, index, target);
}

fray_stance fr_stance_of(const fray_world *world, fr_index npc)
{
    return (fray_stance)world->minds[npc].stance;
}
