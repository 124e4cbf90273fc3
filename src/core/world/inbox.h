/* Orders between their submission and the tick in which they run. */
#ifndef FR_WORLD_INBOX_H
#define FR_WORLD_INBOX_H

#include "world/state.h"

/* An order to act on a creature, which waits while its actor walks into range. */
typedef struct fr_errand {
    fray_entity actor;
    fray_entity target;
    uint32_t order;
    fray_def item;
    uint8_t type; /* FRAY_ORDER_TALK, LOOT or FINISH */
} fr_errand;

/* An order whose `name` has been interned. */
typedef struct fr_letter {
    fray_order order;
    fr_name name;
} fr_letter;

typedef FR_LIST(fr_letter) fr_letters;

typedef struct fr_inbox {
    fr_letters waiting;
    uint32_t idle_ticks;
    fr_letters riding; /* on inputs that are still in their queues */
    FR_LIST(fr_errand) errands;
} fr_inbox;

bool fr_inbox_create(fray_world *world);
void fr_inbox_archive(fr_archive *archive, fray_world *world);

/* The first phase of a tick. */
void fr_inbox_run(fray_world *world);

/* Does it at once if it is in range, and otherwise sets off. */
fray_refusal fr_errand_start(fray_world *world, fr_index actor, const fray_order *order);
/* Finishes those that have come into range, and gives up on those that never will. */
void fr_errands_run(fray_world *world);
/* Forgets the actor's errand, since another order has taken over its legs. */
void fr_errand_drop(fray_world *world, fr_index actor);

#endif
