#include "orders/orders.h"

#include "base/memory.h"
#include "combat/combat.h"
#include "combat/equipment.h"
#include "combat/fighter.h"
#include "combat/inventory.h"
#include "combat/protection.h"
#include "combat/vitals.h"
#include "dialogue/talk.h"
#include "economy/trade.h"
#include "mind/mind.h"
#include "mind/schedule.h"
#include "movement/movement.h"
#include "orders/queue.h"
#include "population/population.h"
#include "population/spawner.h"
#include "state/events.h"
#include "state/spawn_queue.h"
#include "zone/zone.h"

static bool is_player(const fray_world *world, fr_index actor)
{
    return world->entities[actor].is_player;
}

static fr_index target_of(const fray_world *world, const fray_order *order)
{
    return fr_index_of(world, order->target);
}

/* Halving is exact, so a direction of any size keeps its angle. */
static fr_point direction_of(const fray_order *order)
{
    fray_point way = order->point;
    while (way.x > FRAY_MAX_ZONE_SIDE || way.x < -FRAY_MAX_ZONE_SIDE ||
           way.y > FRAY_MAX_ZONE_SIDE || way.y < -FRAY_MAX_ZONE_SIDE) {
        way = (fray_point){way.x / 2, way.y / 2};
    }
    return fr_point_from(way);
}

static uint32_t move_flags_of(const fray_order *order)
{
    return (order->flags & FRAY_ORDER_SPRINT ? FR_MOVE_SPRINT : 0) |
           (order->flags & FRAY_ORDER_APPEND ? FR_MOVE_APPEND : 0) |
           (order->flags & FRAY_ORDER_NO_RUN ? FR_MOVE_NO_RUN : 0);
}

static fray_refusal run_input(fray_world *world, fr_index actor, const fray_order *order)
{
    if (!is_player(world, actor)) {
        return FRAY_REFUSAL_STATE;
    }
    fr_input_push(world, actor, order->sequence, direction_of(order),
                  order->flags & FRAY_ORDER_SPRINT);
    return FRAY_REFUSAL_NONE;
}

/* An order to go somewhere replaces an attack. Steering by input only ends its chase. */
static fray_refusal run_move(fray_world *world, fr_index actor, const fray_order *order)
{
    if (!is_player(world, actor)) {
        return fr_mind_order(world, actor, order);
    }
    fr_interaction_cancel(world, actor);
    fr_cast_set_attacking(world, actor, false);
    if (order->type == FRAY_ORDER_MOVE) {
        fr_move_steer(world, actor, direction_of(order), move_flags_of(order));
    } else if (order->type == FRAY_ORDER_WALK_TO) {
        fr_move_walk_to(world, actor, fr_position_from(order->point, order->height),
                        move_flags_of(order));
    } else {
        fr_move_stop(world, actor);
        fr_cast_cancel(world, actor);
    }
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_attack(fray_world *world, fr_index actor, const fray_order *order)
{
    return fr_command_attack(world, actor, target_of(world, order),
                             order->flags & FRAY_ORDER_SPRINT);
}

static fr_cast cast_of(const fray_order *order)
{
    bool has_point = order->flags & FRAY_ORDER_AT_POINT;
    return (fr_cast){
        .target = order->target,
        .point = has_point ? fr_position_from(order->point, order->height) : (fr_position){0},
        .order = order->id,
        .has_point = has_point,
    };
}

static fray_refusal run_cast(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_cast cast = cast_of(order);
    cast.ability = order->def;
    return fr_cast_explain(world, actor, &cast, fr_cast_request(world, actor, &cast, 0));
}

static fray_refusal run_use(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_cast use = cast_of(order);
    use.item = order->def;
    return fr_item_use(world, actor, use);
}

static fray_refusal run_release(fray_world *world, fr_index actor, const fray_order *order)
{
    (void)order;
    return fr_cast_release(world, actor);
}

static fray_refusal run_equip(fray_world *world, fr_index actor, const fray_order *order)
{
    if (fr_is_controlled(world, actor)) {
        return FRAY_REFUSAL_STATE;
    }
    return (order->type == FRAY_ORDER_EQUIP ? fr_item_equip : fr_item_unequip)(world, actor,
                                                                               order->def);
}

static fray_refusal run_face(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_index target = target_of(world, order);
    if (fr_is_controlled(world, actor)) {
        return FRAY_REFUSAL_STATE;
    }
    if (order->flags & FRAY_ORDER_AT_POINT) {
        fr_move_face(world, actor, cast_of(order).point);
    } else if (target != FR_NOBODY && !fr_is_hidden_from(world, target, actor)) {
        fr_move_face(world, actor, fr_position_of(world, target));
    } else {
        return order->target.id ? FRAY_REFUSAL_STALE_TARGET : FRAY_REFUSAL_INVALID_TARGET;
    }
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_posture(fray_world *world, fr_index actor, const fray_order *order)
{
    return fr_posture_order(world, actor, (fray_posture)order->value);
}

static fray_refusal run_reply(fray_world *world, fr_index actor, const fray_order *order)
{
    return fr_talk_reply(world, actor, order->value,
                         order->amount <= UINT32_MAX ? (uint32_t)order->amount : UINT32_MAX);
}

static fray_refusal run_offer(fray_world *world, fr_index actor, const fray_order *order)
{
    return fr_trade_offer(world, actor, order->def, order->value);
}

static fray_refusal run_accept_trade(fray_world *world, fr_index actor, const fray_order *order)
{
    return fr_trade_accept(world, actor, order->value);
}

static fray_refusal run_cancel_trade(fray_world *world, fr_index actor, const fray_order *order)
{
    if (!order->target.id || target_of(world, order) != FR_NOBODY) {
        fr_trade_cancel(world, actor, target_of(world, order));
    }
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_despawn(fray_world *world, fr_index actor, const fray_order *order)
{
    (void)order; /* one with FRAY_ORDER_TRANSFER never gets here: see queue.c */
    fr_despawn(world, actor);
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_replace_travellers(fray_world *world, fr_index actor,
                                           const fray_order *order)
{
    (void)actor;
    (void)order;
    fr_spawners_replace_travellers(world);
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_despawn_surplus(fray_world *world, fr_index actor, const fray_order *order)
{
    (void)order;
    fr_spawner_despawn_surplus(world, actor);
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_damage(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_combat_damage(world, actor, target_of(world, order), fr_fixed_from(order->amount),
                     (fray_damage_type)order->value,
                     fr_id_find(&world->defs->schools, order->name));
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_heal(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_combat_heal(world, actor, target_of(world, order), (fray_pool)order->value,
                   fr_fixed_from(order->amount));
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_aura(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_combat_set_aura(world, actor, target_of(world, order), order->def,
                       order->type == FRAY_ORDER_APPLY_AURA);
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_teleport(fray_world *world, fr_index actor, const fray_order *order)
{
    if (!is_player(world, actor)) {
        fr_mind_wake(world, actor);
    }
    fr_move_teleport(world, actor, fr_position_from(order->point, order->height));
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_place(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_move_place(world, actor, fr_position_from(order->point, order->height),
                  fr_point_from((fray_point){order->facing_x, order->facing_y}), order->flags);
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_lock(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_move_set_locked(world, actor, order->value != 0);
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_set_tile(fray_world *world, fr_index actor, const fray_order *order)
{
    (void)actor;
    fr_move_set_tile(world, (int32_t)order->point.x, (int32_t)order->point.y,
                     (fray_tile)order->value);
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_give(fray_world *world, fr_index actor, const fray_order *order)
{
    if (order->value > FR_COUNT_MAX - fr_item_count(world, actor, order->def)) {
        return FRAY_REFUSAL_LIMIT;
    }
    fr_item_give(world, actor, order->def, order->value);
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_take(fray_world *world, fr_index actor, const fray_order *order)
{
    return fr_item_take(world, actor, order->def, order->value)
               ? FRAY_REFUSAL_NONE
               : fr_item_refuse_lack(world, actor, order->def, order->value);
}

static fray_refusal run_set_flag(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_flag_set(world, actor, order->name, order->value);
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_set_zone_flag(fray_world *world, fr_index actor, const fray_order *order)
{
    (void)actor;
    if (world->zone->lockout > 0) {
        fr_remove_defeated(world, order->name, order->value - fr_zone_flag_get(world, order->name));
    }
    fr_zone_flag_set(world, order->name, order->value);
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_set_calendar(fray_world *world, fr_index actor, const fray_order *order)
{
    (void)actor;
    fr_calendar_set(world, fr_time_from(order->amount));
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_set_hour(fray_world *world, fr_index actor, const fray_order *order)
{
    (void)actor;
    fr_schedules_set_hour(world, fr_fixed_from(order->amount));
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_add_stat(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_stat_add(world, actor, fr_id_find(&world->defs->stats, order->name),
                fr_fixed_from(order->amount));
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_learn(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_learn(world, actor, order->def, order->type == FRAY_ORDER_LEARN);
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_set_emotion(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_emotion_impose(world, actor, (fray_emotion)order->value, fr_time_from(order->amount));
    return FRAY_REFUSAL_NONE;
}

static fray_refusal run_set_party(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_sheet *sheet = fr_sheet_edit(world, actor);
    if (sheet) {
        sheet->party = order->value;
    }
    return FRAY_REFUSAL_NONE;
}

#define ABILITY .def = FR_NEED_ALWAYS, .kind = FRAY_KIND_ABILITY
#define AURA .def = FR_NEED_ALWAYS, .kind = FRAY_KIND_AURA
#define ITEM .def = FR_NEED_ALWAYS, .kind = FRAY_KIND_ITEM
#define NAMED .reads_name = true
#define ON_ANYONE .actor = FR_ACTOR_PRESENT
#define FROM_ANYONE .actor = FR_ACTOR_OPTIONAL, .needs_target = true
#define VALUE(low, high) .least = (low), .most = (high)

static const fr_order_rule rules[] = {
    [FRAY_ORDER_INPUT] = {"input", run_input, ON_ANYONE},
    [FRAY_ORDER_MOVE] = {"move", .run = run_move},
    [FRAY_ORDER_WALK_TO] = {"walk_to", .run = run_move},
    [FRAY_ORDER_STOP] = {"stop", .run = run_move},
    [FRAY_ORDER_ATTACK] = {"attack", .run = run_attack},
    [FRAY_ORDER_CAST] = {"cast", run_cast, ABILITY},
    [FRAY_ORDER_RELEASE] = {"release", .run = run_release},
    [FRAY_ORDER_FINISH] = {"finish", .run = fr_interaction_start},
    [FRAY_ORDER_LOOT] = {"loot", fr_interaction_start, .def = FR_NEED_MAYBE,
                         .kind = FRAY_KIND_ITEM},
    [FRAY_ORDER_USE] = {"use", run_use, ITEM},
    [FRAY_ORDER_EQUIP] = {"equip", run_equip, ITEM},
    [FRAY_ORDER_UNEQUIP] = {"unequip", run_equip, ITEM},
    [FRAY_ORDER_POSTURE] = {"posture", run_posture, VALUE(0, FRAY_POSTURE_FLYING)},
    [FRAY_ORDER_TALK] = {"talk", .run = fr_interaction_start},
    [FRAY_ORDER_REPLY] = {"reply", run_reply, VALUE(0, INT64_MAX)},
    [FRAY_ORDER_PET_ATTACK] = {"pet_attack", .run = fr_mind_order},
    [FRAY_ORDER_PET_FOLLOW] = {"pet_follow", .run = fr_mind_order},
    [FRAY_ORDER_PET_STAY] = {"pet_stay", .run = fr_mind_order},
    [FRAY_ORDER_PET_STANCE] = {"pet_stance", fr_mind_order, VALUE(0, FRAY_STANCE_AGGRESSIVE)},
    [FRAY_ORDER_FACE] = {"face", .run = run_face},
    [FRAY_ORDER_BUY] = {"buy", fr_interaction_start, ITEM, VALUE(1, FR_COUNT_MAX)},
    [FRAY_ORDER_SELL] = {"sell", fr_interaction_start, ITEM, VALUE(1, FR_COUNT_MAX)},
    [FRAY_ORDER_DEPOSIT] = {"deposit", fr_interaction_start, ITEM, VALUE(1, FR_COUNT_MAX)},
    [FRAY_ORDER_WITHDRAW] = {"withdraw", fr_interaction_start, ITEM, VALUE(1, FR_COUNT_MAX)},
    [FRAY_ORDER_TRADE] = {"trade", .run = fr_interaction_start},
    [FRAY_ORDER_OFFER] = {"offer", run_offer, ITEM, VALUE(0, FR_COUNT_MAX)},
    [FRAY_ORDER_ACCEPT_TRADE] = {"accept_trade", run_accept_trade, VALUE(0, UINT32_MAX)},
    [FRAY_ORDER_CANCEL_TRADE] = {"cancel_trade", run_cancel_trade, ON_ANYONE},
    [FRAY_ORDER_OPEN_DOOR] = {"open_door", .run = fr_interaction_start, NAMED},
    [FRAY_ORDER_CLOSE_DOOR] = {"close_door", .run = fr_interaction_start, NAMED},
    [FRAY_ORDER_DESPAWN] = {"despawn", run_despawn, ON_ANYONE},
    [FRAY_ORDER_DAMAGE] = {"damage", run_damage, FROM_ANYONE, VALUE(0, FRAY_DAMAGE_TRUE), NAMED},
    [FRAY_ORDER_HEAL] = {"heal", run_heal, FROM_ANYONE, VALUE(0, FR_MAX_POOLS - 1)},
    [FRAY_ORDER_APPLY_AURA] = {"apply_aura", run_aura, FROM_ANYONE, AURA},
    [FRAY_ORDER_REMOVE_AURA] = {"remove_aura", run_aura, FROM_ANYONE, AURA},
    [FRAY_ORDER_TELEPORT] = {"teleport", run_teleport, ON_ANYONE},
    [FRAY_ORDER_LOCK_MOVEMENT] = {"lock_movement", run_lock, ON_ANYONE, VALUE(0, 1)},
    [FRAY_ORDER_SET_TILE] = {"set_tile", run_set_tile, .actor = FR_ACTOR_OPTIONAL,
                             VALUE(0, FRAY_TILE_LOW)},
    [FRAY_ORDER_GIVE] = {"give", run_give, ON_ANYONE, ITEM, VALUE(1, FR_COUNT_MAX)},
    [FRAY_ORDER_TAKE] = {"take", run_take, ON_ANYONE, ITEM, VALUE(1, FR_COUNT_MAX)},
    [FRAY_ORDER_SET_FLAG] = {"set_flag", run_set_flag, ON_ANYONE,
                             VALUE(-FR_COUNT_MAX, FR_COUNT_MAX), NAMED},
    [FRAY_ORDER_ADD_STAT] = {"add_stat", run_add_stat, ON_ANYONE, NAMED},
    [FRAY_ORDER_LEARN] = {"learn", run_learn, ON_ANYONE, ABILITY},
    [FRAY_ORDER_FORGET] = {"forget", run_learn, ON_ANYONE, ABILITY},
    [FRAY_ORDER_SET_EMOTION] = {"set_emotion", run_set_emotion, VALUE(0, FRAY_EMOTION_CONFUSED)},
    [FRAY_ORDER_SET_PARTY] = {"set_party", run_set_party, ON_ANYONE, VALUE(INT64_MIN, INT64_MAX)},
    [FRAY_ORDER_SET_ZONE_FLAG] = {"set_zone_flag", run_set_zone_flag, .actor = FR_ACTOR_OPTIONAL,
                                  VALUE(-FR_COUNT_MAX, FR_COUNT_MAX), NAMED},
    [FRAY_ORDER_SET_CALENDAR] = {"set_calendar", run_set_calendar, .actor = FR_ACTOR_OPTIONAL},
    [FRAY_ORDER_SET_HOUR] = {"set_hour", run_set_hour, .actor = FR_ACTOR_OPTIONAL},
    [FRAY_ORDER_REPLACE_TRAVELLERS] = {"replace_travellers", run_replace_travellers,
                                       .actor = FR_ACTOR_OPTIONAL},
    [FRAY_ORDER_DESPAWN_SURPLUS] = {"despawn_surplus", run_despawn_surplus, ON_ANYONE},
    [FRAY_ORDER_FLEE] = {"flee", .run = fr_mind_order},
    [FRAY_ORDER_PLACE] = {"place", run_place, ON_ANYONE},
};

const fr_order_rule *fr_order_rule_of(fray_order_type type)
{
    return (unsigned)type < FR_COUNT(rules) && rules[type].name ? &rules[type] : NULL;
}

const char *fray_order_name(fray_order_type type)
{
    const fr_order_rule *rule = fr_order_rule_of(type);
    return rule ? rule->name : "unknown";
}

static fray_refusal check_parties(const fray_world *world, const fr_order_rule *rule,
                                  fr_index actor, fr_index target)
{
    if (actor == FR_NOBODY && rule->actor != FR_ACTOR_OPTIONAL) {
        return FRAY_REFUSAL_STALE_ACTOR;
    }
    if (rule->actor == FR_ACTOR_ACTIVE && !fr_is_active(world, actor)) {
        return FRAY_REFUSAL_STATE;
    }
    if (rule->needs_target &&
        (target == FR_NOBODY || world->entities[target].life == FR_LIFE_DEAD)) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    return FRAY_REFUSAL_NONE;
}

void fr_order_run(fray_world *world, const fray_order *order)
{
    const fr_order_rule *rule = fr_order_rule_of(order->type);
    fr_index actor = fr_index_of(world, order->actor);
    fray_refusal refusal = check_parties(world, rule, actor, target_of(world, order));
    if (!refusal) {
        refusal = rule->run(world, actor, order);
    }
    if (refusal) {
        fray_def def = rule->def == FR_NEED_NOT ? 0 : order->def;
        fr_emit_refusal(world, order->actor, order->id, refusal,
                        rule->kind == FRAY_KIND_ABILITY ? def : 0,
                        rule->kind == FRAY_KIND_ITEM ? def : 0);
    }
}
