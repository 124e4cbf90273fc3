/* Random orders for any world. */
#include "support/stir.h"

enum {
    ORDERS_PER_TICK = 3,
    MOST_CONSIDERED = 256
};

fray_status stir_add_players(fray_world *world, uint32_t count)
{
    uint32_t classes = fray_defs_count(fray_world_defs(world), FRAY_KIND_CLASS);
    fray_status status = FRAY_OK;
    for (uint32_t i = 0; i < count && status == FRAY_OK; i++) {
        fray_spawn spawn = fray_spawn_defaults();
        spawn.kind = FRAY_KIND_CLASS;
        spawn.def = classes == 0 ? 0 : 1 + i % classes;
        spawn.is_player = true;
        spawn.name = "hero";
        status = fray_world_spawn(world, &spawn, NULL);
    }
    return status;
}

/* Now and then it is none. */
static fray_entity any_entity(const fray_world *world, fr_random *random, bool prefers_players)
{
    fray_look looks[MOST_CONSIDERED];
    size_t found = fray_world_looks(world, looks, MOST_CONSIDERED);
    uint32_t count = found < MOST_CONSIDERED ? (uint32_t)found : MOST_CONSIDERED;
    if (count == 0) {
        return (fray_entity){0};
    }
    const fray_look *look = &looks[fr_random_below(random, count)];
    for (int tries = 0; prefers_players && tries < 8 && !(look->flags & FRAY_IS_PLAYER); tries++) {
        look = &looks[fr_random_below(random, count)];
    }
    return look->entity;
}

static fray_order_type any_type(fr_random *random)
{
    const fray_order_type common[] = {FRAY_ORDER_CAST, FRAY_ORDER_CAST, FRAY_ORDER_ATTACK,
                                      FRAY_ORDER_LOOT, FRAY_ORDER_INPUT};
    uint32_t roll = fr_random_below(random, 100);
    if (roll < 50) {
        return common[roll % 5];
    }
    if (roll < 85) {
        return (fray_order_type)fr_random_between(random, FRAY_ORDER_INPUT, FRAY_ORDER_FACE);
    }
    return (fray_order_type)fr_random_between(random, FRAY_ORDER_DAMAGE, FRAY_ORDER_FLEE);
}

static fray_kind kind_named_by(fray_order_type type)
{
    switch (type) {
    case FRAY_ORDER_CAST:
    case FRAY_ORDER_LEARN:
    case FRAY_ORDER_FORGET:
        return FRAY_KIND_ABILITY;
    case FRAY_ORDER_APPLY_AURA:
    case FRAY_ORDER_REMOVE_AURA:
        return FRAY_KIND_AURA;
    default:
        return FRAY_KIND_ITEM;
    }
}

/* On the grid of quarter tiles, and sometimes a little outside the zone. */
static double any_coordinate(fr_random *random, int32_t side)
{
    return fr_random_below(random, 4 * ((uint32_t)side + 4)) * 0.25 - 2;
}

/* Each draw is a statement of its own, since compilers differ in the order of initializers. */
fray_order stir_order(const fray_world *world, fr_random *random)
{
    const fray_defs *defs = fray_world_defs(world);
    const fray_zone_def *zone = fray_defs_zone(defs, fray_world_zone(world));
    fray_order order = {.type = any_type(random)};
    order.name = order.type == FRAY_ORDER_DAMAGE ? "fire" : "power";
    order.actor = any_entity(world, random, true);
    order.target = any_entity(world, random, false);
    order.flags = fr_random_below(random, FRAY_ORDER_TRANSFER);
    order.sequence =
        (uint32_t)(uint64_t)(fray_world_time(world) * fray_world_tick_rate(world) + 1.5);
    order.point.x = any_coordinate(random, zone->width);
    order.point.y = any_coordinate(random, zone->height);
    order.amount = order.type == FRAY_ORDER_REPLY ? 0 : fr_random_below(random, 40);
    order.value = fr_random_below(random, 4);
    order.def = fr_random_below(random, fray_defs_count(defs, kind_named_by(order.type)) + 1);
    return order;
}

fray_status stir_tick(fray_world *world, fr_random *random)
{
    for (int i = 0; i < ORDERS_PER_TICK; i++) {
        fray_order order = stir_order(world, random);
        if (fray_world_submit(world, &order) == FRAY_ERROR_MEMORY) {
            return FRAY_ERROR_MEMORY;
        }
    }
    return fray_world_step(world);
}
