/* Buying, selling and banking at an NPC. The caller sees to it that the player is near. */
#ifndef FR_ECONOMY_MERCHANT_H
#define FR_ECONOMY_MERCHANT_H

#include "state/world.h"

typedef struct fr_purchase {
    fray_order_type type; /* FRAY_ORDER_BUY, SELL, DEPOSIT or WITHDRAW */
    fray_def item;
    int64_t count;
} fr_purchase;

/* Whether the NPC is there to do business with this player. */
fray_refusal fr_merchant_check(const fray_world *world, fr_index player, fr_index npc);
fray_refusal fr_merchant_serve(fray_world *world, fr_index player, fr_index npc,
                               fr_purchase purchase);

#endif
