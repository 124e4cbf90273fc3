/* Items move between holders, whole or not at all. Buying, selling, banking and trading all are
 * this. */
#ifndef FR_ECONOMY_TRANSFER_H
#define FR_ECONOMY_TRANSFER_H

#include "state/world.h"

typedef enum fr_holding {
    FR_IN_INVENTORY,
    FR_IN_BANK,
    FR_IN_SHOP /* which never runs out, and never fills up */
} fr_holding;

typedef struct fr_holder {
    fr_index creature;
    fr_holding holding;
} fr_holder;

typedef struct fr_transfer {
    fr_holder from, to;
    fray_def item;
    int64_t count;
} fr_transfer;

/* How many it could hand over. What is worn stays where it is. */
int64_t fr_spare_count(const fray_world *world, fr_holder holder, fray_def item);

/* Gives `actor` the reason why that holder cannot hand over so many, and returns the refusal. */
fray_refusal fr_refuse_shortage(fray_world *world, fr_index actor, fr_holder holder, fray_def item,
                                int64_t needed);

/* Makes every one of them or, with a refusal and a reason for `actor`, none. */
fray_refusal fr_transfer_all(fray_world *world, fr_index actor, const fr_transfer *transfers,
                             size_t count);

#endif
