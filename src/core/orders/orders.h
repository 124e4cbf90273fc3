/* What each type of order needs, and what it does. */
#ifndef FR_ORDERS_ORDERS_H
#define FR_ORDERS_ORDERS_H

#include "state/world.h"

/* Who may be an order's actor. */
typedef enum fr_actor_rule {
    FR_ACTOR_ACTIVE,  /* alive and conscious */
    FR_ACTOR_PRESENT, /* the dead too */
    FR_ACTOR_OPTIONAL /* it is only a source, or not read */
} fr_actor_rule;

typedef enum fr_need {
    FR_NEED_NOT,
    FR_NEED_MAYBE,
    FR_NEED_ALWAYS
} fr_need;

typedef struct fr_order_rule {
    const char *name;
    /* The order is well formed. `actor` is FR_NOBODY only where that is allowed. */
    fray_refusal (*run)(fray_world *world, fr_index actor, const fray_order *order);
    fr_actor_rule actor;
    bool needs_target; /* present, and not dead */
    fr_need def;
    fray_kind kind;      /* of its def */
    int64_t least, most; /* of its value; both 0 if it has none */
    bool reads_name;
} fr_order_rule;

/* Null for an unknown type. */
const fr_order_rule *fr_order_rule_of(fray_order_type type);

bool fr_order_is_well_formed(const fray_world *world, const fray_order *order);

/* Carries it out, or raises its refusal. */
void fr_order_run(fray_world *world, const fray_order *order);

#endif
