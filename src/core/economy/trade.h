/*
 * Trades between players. Offers stay in their owners' inventories until both have accepted, and
 * then change hands in one transfer. So a trade that ends in any other way has nothing to undo.
 */
#ifndef FR_ECONOMY_TRADE_H
#define FR_ECONOMY_TRADE_H

#include "state/world.h"

bool fr_trades_create(fray_world *world);

/* Whether it is in a trade that both have agreed to. */
bool fr_is_trading(const fray_world *world, fr_index player);

fray_refusal fr_trade_check(const fray_world *world, fr_index player, fr_index partner);
/* Opens the trade if the partner has asked for it too. Any other trade of the player's ends. */
fray_refusal fr_trade_ask(fray_world *world, fr_index player, fr_index partner);
fray_refusal fr_trade_offer(fray_world *world, fr_index player, fray_def item, int64_t count);
/* A `revision` of 0 is any. */
fray_refusal fr_trade_accept(fray_world *world, fr_index player, int64_t revision);
/* Ends its own trade or, if `asker` is not FR_NOBODY, turns down that one's request. */
void fr_trade_cancel(fray_world *world, fr_index player, fr_index asker);

/* Ends the trades that cannot go on, and cuts offers down to what their owners still have. */
void fr_trades_upkeep(fray_world *world);
void fr_trades_archive(fr_archive *archive, fray_world *world);

#endif
