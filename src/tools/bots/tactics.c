/* A bot's choice of target, ability and direction. */
#include "tools/bots/tactics.h"

#include "memory/heap.h"

#include <math.h>
#include <stdlib.h>

/* In seconds. */
static const double patience = 15; /* with a target that it does not manage to hit */
static const double roaming_time = 6;
static const double order_interval = 2;

static const double golden_angle = 2.399963229728653;

struct tactics tactics_make(uint32_t number)
{
    return (struct tactics){.random = (number + UINT64_C(1)) * UINT64_C(0x9E3779B97F4A7C15),
                            .heading = number * golden_angle};
}

void tactics_free(struct tactics *tactics)
{
    free(tactics->looks);
    *tactics = (struct tactics){0};
}

/* From 0 to under 1. */
static double roll(struct tactics *tactics)
{
    tactics->random = tactics->random * UINT64_C(6364136223846793005) + 1;
    return (double)(tactics->random >> 11) * 0x1p-53;
}

void tactics_note_hit(struct tactics *tactics, double now)
{
    tactics->give_up_at = now + patience;
}

static bool is_prey(double hp, uint32_t flags)
{
    return hp > 0 && (flags & (FRAY_IS_PLAYER | FRAY_IS_EVADING)) == 0;
}

static bool has_prey(const struct tactics *tactics, const fray_client *client)
{
    fray_creature target = FRAY_CREATURE_INIT;
    return fray_client_creature(client, tactics->target, &target) == FRAY_OK &&
           is_prey(target.hp, target.flags);
}

/* A near one, but not always the nearest, or bots that stand together would never part. */
static fray_entity pick_target(struct tactics *tactics, const fray_client *client, fray_point from)
{
    size_t count = fray_client_looks(client, NULL, 0);
    HEAP_RESERVE(tactics->looks, tactics->look_capacity, count);
    fray_client_looks(client, tactics->looks, count);
    fray_entity best = {0};
    double best_cost = INFINITY;
    for (const fray_look *look = tactics->looks; look < tactics->looks + count; look++) {
        if (!is_prey(look->hp, look->flags) || look->entity.id == tactics->abandoned.id) {
            continue;
        }
        double cost = hypot(look->x - from.x, look->y - from.y) * (0.1 + roll(tactics));
        if (cost < best_cost && fray_client_is_hostile(client, look->entity)) {
            best_cost = cost;
            best = look->entity;
        }
    }
    return best;
}

/* Not one for the dead, since a bot aims at its enemy, nor one that it lacks a resource for. */
static bool is_worth_casting(const fray_client *client, fray_entity self, fray_def ability)
{
    const fray_message *info = fray_client_definition(client, FRAY_KIND_ABILITY, ability);
    fray_pool_state pools[FRAY_POOL_EP + 1 + FRAY_MAX_RESOURCES];
    size_t cost_count = fray_message_count(info, "costs");
    size_t pool_count =
        cost_count > 0 ? fray_client_pools(client, self, pools, COUNT_OF(pools)) : 0;
    for (size_t i = 0; i < cost_count * pool_count; i++) {
        const fray_message *cost = fray_message_child(info, "costs", i / pool_count);
        const fray_pool_state *pool = &pools[i % pool_count];
        if (fray_message_integer(cost, "pool", 0) == pool->pool &&
            fray_message_number(cost, "amount", 0) > pool->value) {
            return false;
        }
    }
    return fray_message_integer(info, "target", 0) != FRAY_TARGET_DEAD_ALLY;
}

/* One of those that are ready, other than the attack, each as likely as the next; or 0. */
static fray_def pick_ability(struct tactics *tactics, const fray_client *client, fray_def attack)
{
    const fray_message *abilities = fray_client_message(client, "abilities");
    fray_client_info info = FRAY_INIT(fray_client_info);
    fray_client_get(client, &info);
    fray_def picked = 0;
    size_t candidates = 0;
    for (size_t i = 0, count = fray_message_count(abilities, "abilities"); i < count; i++) {
        const fray_message *state = fray_message_child(abilities, "abilities", i);
        fray_def ability = (fray_def)fray_message_integer(state, "ability", 0);
        if (ability != attack && fray_message_integer(state, "ready_tick", 0) == 0 &&
            is_worth_casting(client, info.self, ability) &&
            roll(tactics) * (double)++candidates < 1) {
            picked = ability;
        }
    }
    return picked;
}

static void attack(struct tactics *tactics, fray_client *client, double now)
{
    tactics->order_at = now + order_interval;
    fray_client_order(client, &(fray_order){FRAY_ORDER_ATTACK, .target = tactics->target});
}

static void fight(struct tactics *tactics, fray_client *client, const fray_creature *self,
                  double now)
{
    if ((self->flags & FRAY_IS_ATTACKING) == 0) {
        attack(tactics, client, now);
        return;
    }
    fray_order cast = {FRAY_ORDER_CAST, .target = tactics->target,
                       .def = pick_ability(tactics, client, self->attack)};
    tactics->order_at = now + order_interval;
    if (cast.def != 0) {
        fray_client_order(client, &cast);
    }
}

static fray_point roam(struct tactics *tactics, double now)
{
    if (now >= tactics->turn_at) {
        tactics->heading = tactics->turn_at == 0 ? tactics->heading : 2 * M_PI * roll(tactics);
        tactics->turn_at = now + roaming_time;
    }
    return (fray_point){cos(tactics->heading), sin(tactics->heading)};
}

/* Returns the direction to steer in. */
static fray_point decide(struct tactics *tactics, fray_client *client, const fray_creature *self,
                         double now)
{
    if (tactics->target.id != 0 && now >= tactics->give_up_at) {
        tactics->abandoned = tactics->target;
        tactics->target.id = 0;
    }
    if (!has_prey(tactics, client)) {
        tactics->target = pick_target(tactics, client, self->position);
        if (tactics->target.id == 0) {
            return roam(tactics, now);
        }
        tactics->give_up_at = now + patience;
        attack(tactics, client, now);
    } else if (now >= tactics->order_at) {
        fight(tactics, client, self, now);
    }
    return (fray_point){0, 0};
}

void tactics_play(struct tactics *tactics, fray_client *client, fray_entity self, double now)
{
    if (now < tactics->order_at && has_prey(tactics, client)) {
        return; /* most ticks: the fight goes on */
    }
    fray_creature creature = FRAY_CREATURE_INIT;
    bool is_alive = fray_client_creature(client, self, &creature) == FRAY_OK && creature.hp > 0;
    tactics->target.id = is_alive ? tactics->target.id : 0;
    fray_client_steer(client, is_alive ? decide(tactics, client, &creature, now) : (fray_point){0},
                      false);
}
