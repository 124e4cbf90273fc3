#include "economy/trade.h"

#include "archive/archive.h"
#include "economy/transfer.h"
#include "fray/economy.h"
#include "movement/movement.h"
#include "state/events.h"

/* One player's half. A trade is open while two halves name each other. */
typedef struct fr_trader {
    fray_entity player;
    fray_entity partner;
    uint32_t revision;
    fr_time expires; /* while the partner has not answered */
    fray_trade_side side;
} fr_trader;

typedef struct fr_trades {
    FR_LIST(fr_trader) traders;
    uint32_t last_revision;
} fr_trades;

bool fr_trades_create(fray_world *world)
{
    world->trades = fr_store_allocate(&world->store, 1, sizeof *world->trades);
    return world->trades != NULL;
}

static fr_trader *trader_of(const fray_world *world, fray_entity player)
{
    FR_EACH (fr_trader, trader, world->trades->traders) {
        if (trader->player.id == player.id) {
            return trader;
        }
    }
    return NULL;
}

/* The other half, or null if the trade is not open. */
static fr_trader *counterpart(const fray_world *world, const fr_trader *trader)
{
    fr_trader *other = trader ? trader_of(world, trader->partner) : NULL;
    return other && other->partner.id == trader->player.id ? other : NULL;
}

bool fr_is_trading(const fray_world *world, fr_index player)
{
    return counterpart(world, trader_of(world, fr_entity_at(world, player))) != NULL;
}

static void tell(fray_world *world, fray_entity player, fray_entity partner, fray_trade_step step)
{
    if (fr_index_of(world, player) != FR_NOBODY) {
        fr_emit(world, FRAY_EVENT_TRADE, fr_index_of(world, partner), fr_index_of(world, player))
            ->value = step;
    }
}

static void remove_half(fray_world *world, fray_entity player)
{
    size_t position = (size_t)(trader_of(world, player) - world->trades->traders.items);
    FR_REMOVE(world->trades->traders, position);
}

static void end(fray_world *world, const fr_trader *trader, fray_trade_step step)
{
    fray_entity player = trader->player;
    fray_entity partner = trader->partner;
    if (counterpart(world, trader)) {
        remove_half(world, partner);
    }
    remove_half(world, player);
    tell(world, player, partner, step);
    tell(world, partner, player, step);
}

/* Whatever either had accepted is no longer what is on offer. */
static void revise(fray_world *world, fr_trader *trader, fr_trader *other, fray_trade_step step)
{
    fr_trades *trades = world->trades;
    trades->last_revision = trades->last_revision % UINT32_MAX + 1;
    trader->revision = other->revision = trades->last_revision;
    trader->side.has_accepted = other->side.has_accepted = false;
    tell(world, trader->player, other->player, step);
    tell(world, other->player, trader->player, step);
}

fray_refusal fr_trade_check(const fray_world *world, fr_index player, fr_index partner)
{
    if (!fr_is_active(world, partner)) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    if (partner == player || !world->entities[partner].is_player) {
        return FRAY_REFUSAL_INVALID_TARGET;
    }
    return fr_is_active(world, player) && world->entities[player].is_player ? FRAY_REFUSAL_NONE
                                                                            : FRAY_REFUSAL_STATE;
}

fray_refusal fr_trade_ask(fray_world *world, fr_index player, fr_index partner)
{
    fr_trader asked = {.player = fr_entity_at(world, player),
                       .partner = fr_entity_at(world, partner),
                       .expires = world->now + world->settings->talk_timeout};
    const fr_trader *present = trader_of(world, asked.player);
    if (present && present->partner.id == asked.partner.id) {
        return FRAY_REFUSAL_NONE;
    }
    fr_trade_cancel(world, player, FR_NOBODY);
    if (!FR_PUSH(&world->store, world->trades->traders, asked)) {
        return FRAY_REFUSAL_LIMIT;
    }
    fr_trader *trader = trader_of(world, asked.player);
    fr_trader *other = counterpart(world, trader);
    if (other) {
        revise(world, trader, other, FRAY_TRADE_OPENED);
    } else {
        tell(world, asked.player, asked.partner, FRAY_TRADE_ASKING);
        tell(world, asked.partner, asked.player, FRAY_TRADE_ASKED);
    }
    return FRAY_REFUSAL_NONE;
}

void fr_trade_cancel(fray_world *world, fr_index player, fr_index asker)
{
    const fr_trader *trader =
        trader_of(world, fr_entity_at(world, asker == FR_NOBODY ? player : asker));
    if (trader && (asker == FR_NOBODY || trader->partner.id == fr_entity_at(world, player).id)) {
        end(world, trader, FRAY_TRADE_CANCELLED);
    }
}

static fray_refusal refuse(fray_world *world, fr_index player, fray_refusal refusal,
                           const char *reason)
{
    fr_give_reason(world, player, reason);
    return refusal;
}

/* False if it already was so, or there is no room for another offer. */
static bool set_offer(fray_trade_side *side, fray_def item, int64_t count)
{
    size_t at = 0;
    while (at < side->offer_count && side->offers[at].item != item) {
        at++;
    }
    bool is_new = at == side->offer_count;
    if (is_new ? count == 0 || at == FRAY_MAX_TRADE_OFFERS : side->offers[at].count == count) {
        return false;
    }
    side->offers[at] = (fray_offer){item, (int32_t)count};
    side->offer_count += is_new;
    if (count == 0) {
        memmove(&side->offers[at], &side->offers[at + 1],
                (--side->offer_count - at) * sizeof(fray_offer));
    }
    return true;
}

static bool has_offer(const fray_trade_side *side, fray_def item)
{
    bool has_it = false;
    for (size_t i = 0; i < side->offer_count; i++) {
        has_it |= side->offers[i].item == item;
    }
    return has_it;
}

fray_refusal fr_trade_offer(fray_world *world, fr_index player, fray_def item, int64_t count)
{
    fr_trader *trader = trader_of(world, fr_entity_at(world, player));
    fr_trader *other = counterpart(world, trader);
    const fr_holder holder = {player, FR_IN_INVENTORY};
    if (!other) {
        return refuse(world, player, FRAY_REFUSAL_STATE, "You are not trading with anyone.");
    }
    if (count > 0 && fr_defs_item(world->defs, item)->bound) {
        return refuse(world, player, FRAY_REFUSAL_CONDITION,
                      "It is bound to you, and cannot be traded.");
    }
    if (count > fr_spare_count(world, holder, item)) {
        return fr_refuse_shortage(world, player, holder, item, count);
    }
    if (set_offer(&trader->side, item, count)) {
        revise(world, trader, other, FRAY_TRADE_CHANGED);
    } else if (count > 0 && !has_offer(&trader->side, item)) {
        return refuse(world, player, FRAY_REFUSAL_LIMIT,
                      "A trade has no room for more kinds of item.");
    }
    return FRAY_REFUSAL_NONE;
}

static size_t list_transfers(const fr_trader *trader, fr_transfer *transfers)
{
    for (size_t i = 0; i < trader->side.offer_count; i++) {
        transfers[i] = (fr_transfer){{fray_entity_index(trader->player), FR_IN_INVENTORY},
                                     {fray_entity_index(trader->partner), FR_IN_INVENTORY},
                                     trader->side.offers[i].item,
                                     trader->side.offers[i].count};
    }
    return trader->side.offer_count;
}

static bool can_go_on(const fray_world *world, const fr_trader *trader)
{
    fr_index player = fr_index_of(world, trader->player);
    fr_index partner = fr_index_of(world, trader->partner);
    return !fr_trade_check(world, player, partner) &&
           (world->now < trader->expires || counterpart(world, trader)) &&
           fr_is_within(world, fr_position_of(world, player), fr_position_of(world, partner),
                        world->settings->talk_range);
}

fray_refusal fr_trade_accept(fray_world *world, fr_index player, int64_t revision)
{
    fr_trader *trader = trader_of(world, fr_entity_at(world, player));
    const fr_trader *other = counterpart(world, trader);
    if (!other || !can_go_on(world, trader)) {
        return refuse(world, player, FRAY_REFUSAL_STATE, "You are not trading with anyone.");
    }
    if (revision != 0 && revision != trader->revision) {
        return refuse(world, player, FRAY_REFUSAL_STALE_CHOICE,
                      "The offer has changed. Look at it again.");
    }
    if (!other->side.has_accepted) {
        if (!trader->side.has_accepted) {
            tell(world, trader->partner, trader->player, FRAY_TRADE_ACCEPTED);
        }
        trader->side.has_accepted = true;
        return FRAY_REFUSAL_NONE;
    }
    fr_transfer transfers[2 * FRAY_MAX_TRADE_OFFERS];
    size_t count = list_transfers(trader, transfers);
    count += list_transfers(other, transfers + count);
    fray_refusal refusal = fr_transfer_all(world, player, transfers, count);
    if (!refusal) {
        end(world, trader, FRAY_TRADE_DONE);
    }
    return refusal;
}

/* Returns whether any changed. */
static bool trim_offers(const fray_world *world, fr_trader *trader)
{
    const fr_holder holder = {fray_entity_index(trader->player), FR_IN_INVENTORY};
    bool has_changed = false;
    for (size_t i = trader->side.offer_count; i-- > 0;) {
        fray_offer offer = trader->side.offers[i];
        int64_t spare = fr_spare_count(world, holder, offer.item);
        has_changed |= spare < offer.count && set_offer(&trader->side, offer.item, spare);
    }
    return has_changed;
}

void fr_trades_upkeep(fray_world *world)
{
    for (uint32_t i = 0; i < world->trades->traders.count;) {
        fr_trader *trader = &world->trades->traders.items[i++];
        fr_trader *other = counterpart(world, trader);
        if (!can_go_on(world, trader)) {
            i -= other && other < trader ? 2 : 1;
            end(world, trader, FRAY_TRADE_CANCELLED);
        } else if (other && trim_offers(world, trader)) {
            revise(world, trader, other, FRAY_TRADE_CHANGED);
        }
    }
}

bool fray_trade_get(const fray_world *world, fray_entity player, fray_trade *trade)
{
    const fr_trader *trader = world && trade ? trader_of(world, player) : NULL;
    const fr_trader *other = counterpart(world, trader);
    if (trade) {
        *trade = (fray_trade){0};
    }
    if (trader) {
        *trade = (fray_trade){.partner = trader->partner,
                              .is_open = other != NULL,
                              .revision = trader->revision,
                              .own = trader->side,
                              .theirs = other ? other->side : (fray_trade_side){0}};
    }
    return trader != NULL;
}

/* False if the content no longer lets one of its offers be made. */
static bool archive_side(fr_archive *archive, const fray_world *world, fray_trade_side *side)
{
    uint8_t count = (uint8_t)side->offer_count;
    bool is_valid = true;
    fr_archive_bool(archive, &side->has_accepted);
    fr_archive_u8(archive, &count, FRAY_MAX_TRADE_OFFERS);
    for (fray_offer *offer = side->offers; offer < side->offers + count; offer++) {
        fr_archive_def(archive, FRAY_KIND_ITEM, &offer->item);
        fr_archive_i32(archive, &offer->count);
        fr_archive_check(archive, offer->count > 0);
        is_valid &= offer->item && !fr_defs_item(world->defs, offer->item)->bound;
    }
    if (fr_archive_is_loading(archive)) {
        side->offer_count = count;
    }
    return is_valid;
}

void fr_trades_archive(fr_archive *archive, fray_world *world)
{
    fr_trades *trades = world->trades;
    bool are_valid = true;
    if (!fr_archive_has_version(archive, 2)) {
        return;
    }
    fr_archive_u32(archive, &trades->last_revision);
    FR_ARCHIVE_LIST(archive, trades->traders);
    FR_EACH (fr_trader, trader, trades->traders) {
        fr_archive_entity(archive, &trader->player);
        fr_archive_entity(archive, &trader->partner);
        fr_archive_u32(archive, &trader->revision);
        fr_archive_moment(archive, &trader->expires);
        are_valid &= archive_side(archive, world, &trader->side);
        fr_archive_check(archive, trader->player.id != trader->partner.id &&
                                      trader_of(world, trader->player) == trader);
    }
    if (!are_valid) {
        trades->traders.count = 0;
    }
}
