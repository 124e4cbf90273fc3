/* Talking, looting and finishing: orders that first walk into range. */
#include "combat/cast.h"
#include "combat/death.h"
#include "combat/vitals.h"
#include "dialogue/talk.h"
#include "movement/movement.h"
#include "orders/queue.h"
#include "state/events.h"

static fray_refusal check(const fray_world *world, fr_index actor,
                          const fr_interaction *interaction)
{
    fr_index target = fr_index_of(world, interaction->target);
    if (!fr_is_active(world, actor) || fr_is_controlled(world, actor)) {
        return FRAY_REFUSAL_STATE;
    }
    if (target == FR_NOBODY) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    switch (interaction->type) {
    case FRAY_ORDER_TALK:
        return fr_talk_check(world, actor, target);
    case FRAY_ORDER_LOOT:
        return fr_loot_check(world, actor, target, interaction->item);
    default:
        return fr_finish_check(world, actor, target);
    }
}

/* A talk starts well inside the distance at which it breaks off. */
static fr_length range_of(const fray_world *world, fr_index actor,
                          const fr_interaction *interaction)
{
    if (interaction->type == FRAY_ORDER_TALK) {
        return fr_scale_length(world->settings->talk_range, FR_PERCENT(80));
    }
    fr_length beside = fr_reach_distance(world, actor, fray_entity_index(interaction->target), 0);
    return (fr_length)fr_max(world->settings->use_range, beside);
}

static bool is_in_range(const fray_world *world, fr_index actor, const fr_interaction *interaction)
{
    fr_index target = fray_entity_index(interaction->target);
    return fr_is_within(world, fr_position_of(world, actor), fr_position_of(world, target),
                        range_of(world, actor, interaction)) &&
           fr_can_see(world, actor, target);
}

static fray_refusal perform(fray_world *world, fr_index actor, const fr_interaction *interaction)
{
    fr_index target = fray_entity_index(interaction->target);
    fr_move_face(world, actor, fr_position_of(world, target));
    if (interaction->type == FRAY_ORDER_TALK) {
        return fr_talk_begin(world, actor, target);
    }
    if (interaction->type == FRAY_ORDER_LOOT) {
        fr_loot_take(world, actor, target, interaction->item);
    } else {
        fr_finish(world, actor, target);
    }
    return FRAY_REFUSAL_NONE;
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
    fr_interaction interaction = {order->actor, order->target, order->id,
                                  order->type == FRAY_ORDER_LOOT ? order->def : 0,
                                  (uint8_t)order->type};
    fray_refusal refusal = check(world, actor, &interaction);
    if (refusal) {
        return refusal;
    }
    if (is_in_range(world, actor, &interaction)) {
        return perform(world, actor, &interaction);
    }
    if (!world->entities[actor].is_player) {
        return FRAY_REFUSAL_RANGE; /* its mind has the use of its legs */
    }
    fr_interaction_cancel(world, actor);
    if (FR_PUSH(&world->store, world->order_queue->interactions, interaction)) {
        fr_cast_set_attacking(world, actor, false);
        fr_move_approach(world, actor, fray_entity_index(order->target),
                         range_of(world, actor, &interaction),
                         order->flags & FRAY_ORDER_SPRINT ? FR_MOVE_SPRINT : 0);
    }
    return FRAY_REFUSAL_NONE;
}

/* Returns whether it is still under way. */
static bool pursue(fray_world *world, const fr_interaction *interaction)
{
    fr_index actor = fr_index_of(world, interaction->actor);
    fr_goal goal = actor == FR_NOBODY ? FR_GOAL_NONE : fr_move_goal(world, actor);
    if (actor == FR_NOBODY || (goal != FR_GOAL_APPROACH && goal != FR_GOAL_NONE)) {
        return false;
    }
    fray_refusal refusal = check(world, actor, interaction);
    if (!refusal && !is_in_range(world, actor, interaction)) {
        if (goal == FR_GOAL_APPROACH) {
            return true;
        }
        bool has_way = fr_can_walk_to(
            world, actor, fr_position_of(world, fray_entity_index(interaction->target)));
        refusal = has_way ? FRAY_REFUSAL_RANGE : FRAY_REFUSAL_UNREACHABLE;
    }
    if (goal == FR_GOAL_APPROACH) {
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
