/* Shops, banks and trades between players. docs/items.md has the rules, and orders.h the orders. */
#ifndef FRAY_ECONOMY_H
#define FRAY_ECONOMY_H

#include "fray/creature.h"

FRAY_BEGIN_DECLS

#define FRAY_MAX_TRADE_OFFERS 16

/* What a mob's shop asks for one of an item; -1 if it does not sell that. */
FRAY_API int64_t fray_defs_price(const fray_defs *defs, fray_def mob, fray_def item);

/* What a mob's shop pays for one of an item; 0 if it does not buy that. */
FRAY_API int64_t fray_defs_sale_price(const fray_defs *defs, fray_def mob, fray_def item);

/* "1 coin" or "25 coins", cut to fit. */
FRAY_API void fray_defs_count_item(const fray_defs *defs, fray_def item, int64_t count, char *text,
                                   size_t capacity);

/* What a character has in the bank, which is the same at every banker. Like fray_creature_items. */
FRAY_API size_t fray_creature_bank(const fray_world *world, fray_entity entity,
                                   fray_item_state *items, size_t capacity);

/* The value of FRAY_EVENT_TRADE, which each of the two gets, with the other as its source. */
typedef enum fray_trade_step {
    FRAY_TRADE_ASKING, /* the target has asked the source to trade */
    FRAY_TRADE_ASKED,  /* the source has asked the target */
    FRAY_TRADE_OPENED,
    FRAY_TRADE_CHANGED,  /* an offer changed, which withdraws both acceptances */
    FRAY_TRADE_ACCEPTED, /* by the source. The one who accepts gets no event */
    FRAY_TRADE_DONE,     /* store both characters together, or a crash could double the items */
    FRAY_TRADE_CANCELLED
} fray_trade_step;

typedef struct fray_offer {
    fray_def item;
    int32_t count;
} fray_offer;

typedef struct fray_trade_side {
    bool has_accepted;
    size_t offer_count;
    fray_offer offers[FRAY_MAX_TRADE_OFFERS];
} fray_trade_side;

typedef struct fray_trade {
    fray_entity partner;
    bool is_open;      /* else the partner has yet to answer */
    uint32_t revision; /* differs after every change: send it with FRAY_ORDER_ACCEPT_TRADE */
    fray_trade_side own, theirs;
    uint64_t reserved[2];
} fray_trade;

/* False if the player is in no trade, and has asked for none. */
FRAY_API bool fray_trade_get(const fray_world *world, fray_entity player, fray_trade *trade);

FRAY_END_DECLS

#endif
