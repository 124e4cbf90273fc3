/* Orders between their submission and the tick in which they run. */
#ifndef FR_ORDERS_QUEUE_H
#define FR_ORDERS_QUEUE_H

#include "state/world.h"

/* An order to act on a creature or a door, which waits while its actor walks into range. */
typedef struct fr_interaction {
    fray_entity actor;
    fray_entity target;
    uint32_t order;
    fray_def item;
    int32_t count;
    fr_name door;
    uint8_t type; /* a fray_order_type */
} fr_interaction;

/* An order whose `name` has been interned. */
typedef struct fr_queued_order {
    fray_order order;
    fr_name name;
} fr_queued_order;

typedef FR_LIST(fr_queued_order) fr_queued_orders;

typedef struct fr_order_queue {
    fr_queued_orders waiting;
    uint32_t idle_ticks;
    fr_queued_orders held_for_input; /* on inputs that are still in their queues */
    FR_LIST(fr_interaction) interactions;
} fr_order_queue;

bool fr_order_queue_create(fray_world *world);
void fr_order_queue_archive(fr_archive *archive, fray_world *world);

/* The first phase of a tick. */
void fr_order_queue_run(fray_world *world);

/* Runs the order at once if its target is in range, and otherwise starts walking there. */
fray_refusal fr_interaction_start(fray_world *world, fr_index actor, const fray_order *order);
/* Finishes those that have come into range, and gives up on those that never will. */
void fr_interactions_run(fray_world *world);
/* Drops the actor's interaction, since another order has sent it elsewhere. */
void fr_interaction_cancel(fray_world *world, fr_index actor);

#endif
