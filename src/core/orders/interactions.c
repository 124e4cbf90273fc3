/* Orders that first walk into range: talking, looting, finishing, shopping, trading and doors. */
#include "combat/cast.h"
#include "combat/death.h"
#include "combat/protection.h"
#include "combat/vitals.h"
#include "dialogue/talk.h"
#include "economy/merchant.h"
#include "economy/trade.h"
#include "movement/movement.h"
#include "orders/queue.h"
#include "state/events.h"
#include "state/names.h"
#include "zone/doors.h"

static bool is_for_door(const fr_interaction *interaction)
{
    return interaction->type == FRAY_ORDER_OPEN_DOOR || interaction->type == FRAY_ORDER_CLOSE_DOOR;
}

/* Null if a reload has removed it. */
static const fr_door *door_of(const fray_world *world, const fr_interaction *interaction)
{
    return fr_door_find(world, fr_name_text(world, interaction->door));
}

/* Talking to a merchant or a banker who has no dialogue shows the wares or the bank. */
static bool is_silent_merchant(const fray_world *world, fr_index npc)
{
    const fr_creature *def = fr_def_of(world, npc);
    return !def->dialogue && (def->shop || def->bank);
}

static fray_refusal check(const fray_world *world, fr_index actor,
                          const fr_interaction *interaction)
{
    fr_index target = fr_index_of(world, interaction->target);
    if (!fr_is_active(world, actor) || fr_is_controlled(world, actor)) {
        return FRAY_REFUSAL_STATE;
    }
    if (is_for_door(interaction)) {
        return door_of(world, interaction) ? FRAY_REFUSAL_NONE : FRAY_REFUSAL_INVALID_TARGET;
    }
    if (target == FR_NOBODY || fr_is_hidden_from(world, target, actor)) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    switch (interaction->type) {
    case FRAY_ORDER_TALK:
        return (is_silent_merchant(world, target) ? fr_merchant_check : fr_talk_check)(world, actor,
                                                                                       target);
    case FRAY_ORDER_LOOT:
        return fr_loot_check(world, actor, target, interaction->item);
    case FRAY_ORDER_FINISH:
        return fr_finish_check(world, actor, target);
    case FRAY_ORDER_TRADE:
        return fr_trade_check(world, actor, target);
    default:
        return fr_merchant_check(world, actor, target);
    }
}

/* A talk or a trade starts well inside the distance at which it breaks off. */
static fr_length range_of(const fray_world *world, fr_index actor,
                          const fr_interaction *interaction)
{
    if (interaction->type != FRAY_ORDER_LOOT && interaction->type != FRAY_ORDER_FINISH) {
        return fr_scale_length(world->settings->talk_range, FR_PERCENT(80));
    }
    fr_length beside = fr_reach_distance(world, actor, fray_entity_index(interaction->target), 0);
    return (fr_length)fr_max(world->settings->use_range, beside);
}

static bool is_in_range(const fray_world *world, fr_index actor, const fr_interaction *interaction)
{
    fr_position at = fr_position_of(world, actor);
    if (is_for_door(interaction)) {
        return fr_distance_outside(world, *door_of(world, interaction)->region, at) <=
               world->settings->use_range;
    }
    fr_index target = fray_entity_index(interaction->target);
    return fr_is_within(world, at, fr_position_of(world, target),
                        range_of(world, actor, interaction)) &&
           fr_can_see(world, actor, target);
}

static fr_position place_of(const fray_world *world, fr_index actor,
                            const fr_interaction *interaction)
{
    if (is_for_door(interaction)) {
        return fr_box_center(*door_of(world, interaction)->region,
                             fr_position_of(world, actor).height);
    }
    return fr_position_of(world, fray_entity_index(interaction->target));
}

static fray_refusal greet(fray_world *world, fr_index actor, fr_index npc)
{
    if (!is_silent_merchant(world, npc)) {
        return fr_talk_begin(world, actor, npc);
    }
    fr_emit(world, fr_def_of(world, npc)->shop ? FRAY_EVENT_SHOP : FRAY_EVENT_BANK, npc, actor);
    return FRAY_REFUSAL_NONE;
}

static fray_refusal perform(fray_world *world, fr_index actor, const fr_interaction *interaction)
{
    fr_index target = fray_entity_index(interaction->target);
    fray_order_type type = (fray_order_type)interaction->type;
    fr_move_face(world, actor, place_of(world, actor, interaction));
    switch (type) {
    case FRAY_ORDER_TALK:
        return greet(world, actor, target);
    case FRAY_ORDER_LOOT:
        fr_loot_take(world, actor, target, interaction->item);
        return FRAY_REFUSAL_NONE;
    case FRAY_ORDER_FINISH:
        fr_finish(world, actor, target);
        return FRAY_REFUSAL_NONE;
    case FRAY_ORDER_TRADE:
        return fr_trade_ask(world, actor, target);
    case FRAY_ORDER_OPEN_DOOR:
    case FRAY_ORDER_CLOSE_DOOR:
        return fr_door_use(world, actor, door_of(world, interaction), type == FRAY_ORDER_OPEN_DOOR);
    default:
        return fr_merchant_serve(world, actor, target,
                                 (fr_purchase){type, interaction->item, interaction->count});
    }
}

/* The movement goal that takes the actor there. */
static fr_goal goal_of(const fr_interaction *interaction)
{
    return is_for_door(interaction) ? FR_GOAL_WALK : FR_GOAL_APPROACH;
}

/* The nearest place just outside a door, since the door itself may be a wall. */
static fr_position doorstep(const fray_world *world, fr_index actor, const fr_box *door)
{
    const fr_length step = FR_TILE / 2;
    fr_position at = fr_position_of(world, actor);
    return (fr_position){(fr_length)fr_clamp(at.x, door->x_min - step, door->x_max + step),
                         (fr_length)fr_clamp(at.y, door->y_min - step, door->y_max + step),
                         fr_box_center(*door, at.height).height};
}

static void set_off(fray_world *world, fr_index actor, const fr_interaction *interaction,
                    uint32_t flags)
{
    fr_cast_set_attacking(world, actor, false);
    if (is_for_door(interaction)) {
        fr_move_walk_to(world, actor, doorstep(world, actor, door_of(world, interaction)->region),
                        flags);
    } else {
        fr_move_approach(world, actor, fray_entity_index(interaction->target),
                         range_of(world, actor, interaction), flags);
    }
}

static fr_interaction interaction_of(fray_world *world, const fray_order *order)
{
    fr_interaction interaction = {.actor = order->actor,
                                  .target = order->target,
                                  .order = order->id,
                                  .type = (uint8_t)order->type};
    bool is_purchase = order->type >= FRAY_ORDER_BUY && order->type <= FRAY_ORDER_WITHDRAW;
    interaction.item = is_purchase || order->type == FRAY_ORDER_LOOT ? order->def : 0;
    interaction.count = is_purchase ? (int32_t)order->value : 0;
    interaction.door = is_for_door(&interaction) ? fr_name_find(world, order->name) : 0;
    return interaction;
}

void fr_interaction_cancel(fray_world *world, fr_index actor)
{
    fr_order_queue *queue = world->order_queue;
    for (uint32_t i = 0; i < queue->interactions.count; i++) {
        if (fr_index_of(world, queue->interactions.items[i].actor) == actor) {
            FR_REMOVE(queue->interactions, i);
            return;
        }
    }
}

fray_refusal fr_interaction_start(fray_world *world, fr_index actor, const fray_order *order)
{
    fr_interaction interaction = interaction_of(world, order);
    fray_refusal refusal = check(world, actor, &interaction);
    if (refusal) {
        return refusal;
    }
    if (is_in_range(world, actor, &interaction)) {
        return perform(world, actor, &interaction);
    }
    if (!world->entities[actor].is_player) {
        return FRAY_REFUSAL_RANGE; /* only its mind moves an NPC */
    }
    fr_interaction_cancel(world, actor);
    if (FR_PUSH(&world->store, world->order_queue->interactions, interaction)) {
        set_off(world, actor, &interaction, order->flags & FRAY_ORDER_SPRINT ? FR_MOVE_SPRINT : 0);
    }
    return FRAY_REFUSAL_NONE;
}

/* Returns whether it is still under way. */
static bool pursue(fray_world *world, const fr_interaction *interaction)
{
    fr_index actor = fr_index_of(world, interaction->actor);
    fr_goal goal = actor == FR_NOBODY ? FR_GOAL_NONE : fr_move_goal(world, actor);
    if (actor == FR_NOBODY || (goal != goal_of(interaction) && goal != FR_GOAL_NONE)) {
        return false;
    }
    fray_refusal refusal = check(world, actor, interaction);
    if (!refusal && !is_in_range(world, actor, interaction)) {
        if (goal != FR_GOAL_NONE) {
            return true;
        }
        bool has_way = fr_can_walk_to(world, actor, place_of(world, actor, interaction));
        refusal = has_way ? FRAY_REFUSAL_RANGE : FRAY_REFUSAL_UNREACHABLE;
    }
    if (goal != FR_GOAL_NONE) {
        fr_move_stop(world, actor);
    }
    refusal = refusal ? refusal : perform(world, actor, interaction);
    if (refusal) {
        fr_emit_refusal(world, interaction->actor, interaction->order, refusal, 0,
                        interaction->item);
    }
    return false;
}

void fr_interactions_run(fray_world *world)
{
    fr_order_queue *queue = world->order_queue;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < queue->interactions.count; i++) {
        fr_interaction interaction = queue->interactions.items[i];
        if (pursue(world, &interaction)) {
            queue->interactions.items[kept++] = interaction;
        }
    }
    queue->interactions.count = kept;
}
