/* A bot's choice of target, ability and direction. */
#include "tools/bots/tactics.h"

#include <math.h>

/* In seconds. */
static const double patience = 15; /* with a target that it does not manage to hit */
static const double roaming_time = 6;
static const double order_interval = 2;

static const double golden_angle = 2.399963229728653;

tactics tactics_make(uint32_t number)
{
    return (tactics){.random = (number + UINT64_C(1)) * UINT64_C(0x9E3779B97F4A7C15),
                     .heading = number * golden_angle};
}

/* From 0 to under 1. */
static double roll(tactics *plan)
{
    plan->random = plan->random * UINT64_C(6364136223846793005) + 1;
    return (double)(plan->random >> 11) * 0x1p-53;
}

void tactics_learn(tactics *plan, const Fray__Abilities *known)
{
    plan->ability_count = 0;
    for (size_t i = 0; i < known->n_abilities && plan->ability_count < TACTICS_MOST_ABILITIES;
         i++) {
        if (known->abilities[i]->ability != known->attack && known->abilities[i]->ready_tick == 0) {
            plan->abilities[plan->ability_count++] = known->abilities[i]->ability;
        }
    }
}

void tactics_note_blow(tactics *plan, double now)
{
    plan->give_up_at = now + patience;
}

static bool is_prey(const sighting *seen)
{
    const uint32_t spared =
        FRAY__ENTITY_FLAG__ENTITY_FLAG_PLAYER | FRAY__ENTITY_FLAG__ENTITY_FLAG_EVADING;
    return seen != NULL && seen->entity != 0 && seen->is_hostile && seen->hp > 0 &&
           (seen->flags & spared) == 0;
}

/* A near one, but not always the nearest, or bots that stand together would never part. */
static uint64_t pick_target(tactics *plan, const sight *known, const sighting *self)
{
    uint64_t best = 0;
    double least = INFINITY;
    for (const sighting *seen = known->slots; seen < known->slots + known->slot_count; seen++) {
        if (!is_prey(seen) || seen->entity == plan->shunned) {
            continue;
        }
        double cost = hypot(seen->x - self->x, seen->y - self->y) * (0.1 + roll(plan));
        if (cost < least) {
            least = cost;
            best = seen->entity;
        }
    }
    return best;
}

static void fight(tactics *plan, const sighting *self, Fray__Order *order)
{
    order->target = plan->target;
    if ((self->flags & FRAY__ENTITY_FLAG__ENTITY_FLAG_ATTACKING) == 0) {
        order->type = FRAY__ORDER_TYPE__ORDER_TYPE_ATTACK;
    } else if (plan->ability_count > 0) {
        order->type = FRAY__ORDER_TYPE__ORDER_TYPE_CAST;
        order->def = plan->abilities[(size_t)(roll(plan) * (double)plan->ability_count)];
    }
}

static void roam(tactics *plan, tactics_move *move, double now)
{
    if (now >= plan->turn_at) {
        plan->heading = plan->turn_at == 0 ? plan->heading : 2 * M_PI * roll(plan);
        plan->turn_at = now + roaming_time;
    }
    move->x = (float)cos(plan->heading);
    move->y = (float)sin(plan->heading);
}

static void engage(tactics *plan, Fray__Order *order, double now)
{
    order->type = FRAY__ORDER_TYPE__ORDER_TYPE_ATTACK;
    order->target = plan->target;
    plan->give_up_at = now + patience;
    plan->order_at = now + order_interval;
}

tactics_move tactics_decide(tactics *plan, const sight *known, uint64_t own_entity, double now)
{
    tactics_move move = {.order = FRAY__ORDER__INIT};
    const sighting *self = sight_find(known, own_entity);
    if (self == NULL || self->hp == 0) {
        plan->target = 0;
        return move;
    }
    if (plan->target != 0 && now >= plan->give_up_at) {
        plan->shunned = plan->target;
        plan->target = 0;
    }
    if (!is_prey(sight_find(known, plan->target))) {
        plan->target = pick_target(plan, known, self);
        if (plan->target != 0) {
            engage(plan, &move.order, now);
        } else {
            roam(plan, &move, now);
        }
    } else if (now >= plan->order_at) {
        plan->order_at = now + order_interval;
        fight(plan, self, &move.order);
    }
    return move;
}
