#include "economy/merchant.h"

#include "combat/fighter.h"
#include "defs/wording.h"
#include "economy/transfer.h"
#include "fray/economy.h"
#include "state/events.h"
#include "state/sheet.h"

static int64_t asking_price(const fray_defs *defs, const fr_shop *shop, fray_def item)
{
    bool sells_it = shop && fr_list_has((fr_number_list){shop->sells, shop->sell_count}, item);
    return sells_it ? fr_defs_item(defs, item)->price : -1;
}

int64_t fray_defs_price(const fray_defs *defs, fray_def mob, fray_def item)
{
    return fray_defs_mob(defs, mob)
               ? asking_price(defs, fr_defs_creature(defs, FRAY_KIND_MOB, mob)->shop, item)
               : -1;
}

/* Rounded for each item, so that selling one at a time pays the same as selling many. */
static int64_t sale_price(const fray_defs *defs, const fr_shop *shop, fray_def item)
{
    int64_t price = fr_defs_item(defs, item)->price;
    return shop && price > 0 && item != shop->currency ? price * shop->buys_at / FR_ONE : 0;
}

int64_t fray_defs_sale_price(const fray_defs *defs, fray_def mob, fray_def item)
{
    bool exist = fray_defs_mob(defs, mob) && fray_defs_item(defs, item);
    return exist ? sale_price(defs, fr_defs_creature(defs, FRAY_KIND_MOB, mob)->shop, item) : 0;
}

fray_refusal fr_merchant_check(const fray_world *world, fr_index player, fr_index npc)
{
    if (!fr_is_active(world, npc)) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    const fr_creature *def = fr_def_of(world, npc);
    if (world->entities[npc].is_player || (!def->shop && !def->bank)) {
        return FRAY_REFUSAL_INVALID_TARGET;
    }
    bool is_busy = fr_is_fighting(world, npc) || world->entities[npc].is_evading;
    return is_busy || !world->entities[player].is_player ? FRAY_REFUSAL_STATE : FRAY_REFUSAL_NONE;
}

static fray_refusal decline(fray_world *world, fr_index player, fr_index npc, const char *words,
                            fray_def item)
{
    char reason[FR_REASON_SIZE];
    fr_text why = fr_text_over(reason, sizeof reason);
    fr_word_about(&why, "", fr_name_of(world, npc), words);
    fr_word_about(&why, "", item ? fray_defs_name(world->defs, FRAY_KIND_ITEM, item) : "", ".");
    fr_give_reason(world, player, reason);
    return FRAY_REFUSAL_INVALID_TARGET;
}

static fray_refusal use_shop(fray_world *world, fr_index player, fr_index npc, fr_purchase purchase)
{
    const fr_shop *shop = fr_def_of(world, npc)->shop;
    bool is_buying = purchase.type == FRAY_ORDER_BUY;
    int64_t price = is_buying ? asking_price(world->defs, shop, purchase.item)
                              : sale_price(world->defs, shop, purchase.item);
    if (!shop || price < (is_buying ? 0 : 1)) {
        return decline(world, player, npc, is_buying ? " sells no " : " buys no ", purchase.item);
    }
    fr_holder buyer =
        is_buying ? (fr_holder){player, FR_IN_INVENTORY} : (fr_holder){npc, FR_IN_SHOP};
    fr_holder seller =
        is_buying ? (fr_holder){npc, FR_IN_SHOP} : (fr_holder){player, FR_IN_INVENTORY};
    const fr_transfer transfers[] = {{seller, buyer, purchase.item, purchase.count},
                                     {buyer, seller, shop->currency, price * purchase.count}};
    fray_refusal refusal = fr_transfer_all(world, player, transfers, 2);
    return is_buying && refusal == FRAY_REFUSAL_NO_ITEM ? FRAY_REFUSAL_COST : refusal;
}

static fray_refusal use_bank(fray_world *world, fr_index player, fr_index npc, fr_purchase purchase)
{
    if (!fr_def_of(world, npc)->bank) {
        return decline(world, player, npc, " keeps no bank", 0);
    }
    bool is_deposit = purchase.type == FRAY_ORDER_DEPOSIT;
    const fr_transfer transfer = {{player, is_deposit ? FR_IN_INVENTORY : FR_IN_BANK},
                                  {player, is_deposit ? FR_IN_BANK : FR_IN_INVENTORY},
                                  purchase.item,
                                  purchase.count};
    return fr_transfer_all(world, player, &transfer, 1);
}

fray_refusal fr_merchant_serve(fray_world *world, fr_index player, fr_index npc,
                               fr_purchase purchase)
{
    if (!purchase.item) {
        return FRAY_REFUSAL_NO_ITEM; /* a reload took it away while the player walked here */
    }
    bool is_shop = purchase.type == FRAY_ORDER_BUY || purchase.type == FRAY_ORDER_SELL;
    return (is_shop ? use_shop : use_bank)(world, player, npc, purchase);
}
