/* Trading between players: `trade`, `offer`, `accept` and `decline`. */
#include "server/commands/commands.h"

#include "net/lists.h"

/*
 * Seconds for which `accept` is turned down after the partner takes something back. A line of text
 * does not say which offer its player had read, and may have been typed before the change arrived.
 */
static const double reading_time = 3;

static int32_t count_offered(const fray_trade_side *side, fray_def item)
{
    for (size_t i = 0; i < side->offer_count; i++) {
        if (side->offers[i].item == item) {
            return side->offers[i].count;
        }
    }
    return 0;
}

static bool has_shrunk(const fray_trade_side *before, const fray_trade_side *now)
{
    for (size_t i = 0; i < before->offer_count; i++) {
        if (count_offered(now, before->offers[i].item) < before->offers[i].count) {
            return true;
        }
    }
    return false;
}

static void add_side(const struct request *request, const fray_trade_side *side)
{
    for (size_t i = 0; i < side->offer_count; i++) {
        prose_add(request->reply, PROSE_PLAIN, "%s %s", i == 0 ? "" : ",",
                  item_counted(request, side->offers[i].item, side->offers[i].count));
    }
    prose_add(request->reply, PROSE_PLAIN, "%s", side->offer_count == 0 ? " nothing" : "");
    prose_line(request->reply, PROSE_HELP, "%s", side->has_accepted ? " (accepted)" : "");
}

void trade_show(const struct request *request)
{
    struct player *player = request->player;
    fray_trade trade;
    if (!fray_trade_get(request->world, player->entity, &trade) || !trade.is_open) {
        return;
    }
    if (has_shrunk(&player->trade_shown.theirs, &trade.theirs)) {
        player->may_accept_at = request->zone->now + reading_time;
    }
    player->trade_shown = trade;
    prose_add(request->reply, PROSE_TITLE, "  You offer:");
    add_side(request, &trade.own);
    prose_add(request->reply, PROSE_TITLE, "  %s offers:", look_name(request, trade.partner));
    add_side(request, &trade.theirs);
}

static void ask_to_trade(const struct request *request, fray_entity partner)
{
    request->player->is_walking = false;
    request->player->trade_shown = (fray_trade){0};
    request_order(request, (fray_order){.type = FRAY_ORDER_TRADE, .target = partner});
}

void trade_command(struct request *request)
{
    fray_trade trade;
    request_skip_preposition(request);
    if (request->arguments[0] != '\0') {
        fray_entity partner = request_find(request, request->arguments);
        if (partner.id != 0) {
            ask_to_trade(request, partner);
        }
    } else if (!fray_trade_get(request->world, request->player->entity, &trade)) {
        prose_line(request->reply, PROSE_WARNING, "You are not trading. Type: trade NAME");
    } else if (!trade.is_open) {
        prose_line(request->reply, PROSE_PLAIN, "%s has yet to answer.",
                   look_name(request, trade.partner));
    } else {
        trade_show(request);
    }
}

void offer_command(struct request *request)
{
    fray_order order = {.type = FRAY_ORDER_OFFER};
    if (item_take_held(request, 0, &order)) {
        request_order(request, order);
    }
}

/* The nearest player who waits for this one's answer. If there is none, the reply says so. */
static fray_entity find_asker(const struct request *request)
{
    size_t count = 0;
    const fray_entity *nearby = request_nearby(request, &count);
    for (size_t i = 0; i < count; i++) {
        fray_trade trade;
        if (fray_trade_get(request->world, nearby[i], &trade) &&
            trade.partner.id == request->player->entity.id) {
            return nearby[i];
        }
    }
    prose_line(request->reply, PROSE_WARNING, "You have no invitation, and no trade.");
    return (fray_entity){0};
}

void accept_trade_command(struct request *request)
{
    struct player *player = request->player;
    fray_trade trade;
    if (!fray_trade_get(request->world, player->entity, &trade) || !trade.is_open) {
        fray_entity asker = find_asker(request);
        if (asker.id != 0) {
            ask_to_trade(request, asker);
        }
    } else if (trade.revision != player->trade_shown.revision ||
               request->zone->now < player->may_accept_at) {
        prose_line(request->reply, PROSE_WARNING,
                   "The offer has just changed. Read it, and accept again in a moment.");
        trade_show(request);
    } else {
        prose_line(request->reply, PROSE_PLAIN, "You accept the trade.");
        request_order(request,
                      (fray_order){.type = FRAY_ORDER_ACCEPT_TRADE, .value = trade.revision});
    }
}

void decline_trade_command(struct request *request)
{
    fray_trade trade;
    fray_order order = {.type = FRAY_ORDER_CANCEL_TRADE};
    bool has_trade = fray_trade_get(request->world, request->player->entity, &trade);
    order.target = has_trade ? order.target : find_asker(request);
    if (has_trade || order.target.id != 0) {
        request_order(request, order);
    }
}
