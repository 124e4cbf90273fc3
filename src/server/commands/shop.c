/* Shops and banks: `list`, `buy`, `sell`, `bank`, `deposit` and `withdraw`. */
#include "server/commands/commands.h"

#include "net/lists.h"

#include <inttypes.h>
#include <string.h>

/* Null unless it is a living NPC. */
static const fray_creature_def *merchant_def(const struct request *request, fray_entity entity)
{
    fray_creature creature = creature_of(request->world, entity);
    bool can_serve = creature.kind == FRAY_KIND_MOB && creature.combat != FRAY_COMBAT_DEAD;
    return can_serve ? creature_definition(request->world, &creature) : NULL;
}

static const fray_shop_def *shop_of(const struct request *request, fray_entity entity)
{
    const fray_creature_def *def = merchant_def(request, entity);
    return def == NULL ? NULL : def->shop;
}

static fray_def item_with_id(const struct request *request, const char *id)
{
    return fray_defs_find(request->defs, FRAY_KIND_ITEM, id);
}

static choices wares_of(const struct request *request, const fray_shop_def *shop)
{
    choices all = {FRAY_KIND_ITEM, arena_take(request->scratch, shop->sell_count, sizeof(fray_def)),
                   shop->sell_count};
    for (size_t i = 0; i < all.count; i++) {
        all.defs[i] = item_with_id(request, shop->sells[i]);
    }
    return all;
}

/* The shopkeepers in sight, nearest first. */
static const fray_entity *shopkeepers(const struct request *request, size_t *count)
{
    size_t total = 0;
    const fray_entity *nearby = request_nearby(request, &total);
    fray_entity *found = arena_take(request->scratch, total, sizeof *found);
    *count = 0;
    for (size_t i = 0; i < total; i++) {
        if (shop_of(request, nearby[i]) != NULL) {
            found[(*count)++] = nearby[i];
        }
    }
    return found;
}

static bool has_shops(const struct request *request, size_t count)
{
    if (count == 0) {
        prose_line(request->reply, PROSE_WARNING, "You see no shop here.");
    }
    return count > 0;
}

static int64_t sale_price(const struct request *request, fray_entity merchant, fray_def item)
{
    return fray_defs_sale_price(request->defs, creature_of(request->world, merchant).def, item);
}

static void list_price(const struct request *request, fray_def item, fray_def currency,
                       int64_t price)
{
    prose_add(request->reply, PROSE_HELP, "  %s",
              fray_defs_name(request->defs, FRAY_KIND_ITEM, item));
    prose_add(request->reply, PROSE_PLAIN, ": %s", item_counted(request, currency, price));
    item_add_gear(request, item);
    buffer_add_text(request->reply, "\n");
}

void shop_show(const struct request *request, fray_entity merchant)
{
    const fray_shop_def *shop = shop_of(request, merchant);
    if (shop == NULL) {
        return;
    }
    const char *name = look_capitalised(request, look_name(request, merchant));
    fray_def currency = item_with_id(request, shop->currency);
    fray_def mob = creature_of(request->world, merchant).def;
    choices wares = wares_of(request, shop);
    prose_line(request->reply, PROSE_TITLE, "%s sells%s", name, wares.count ? ":" : " nothing.");
    for (size_t i = 0; i < wares.count; i++) {
        list_price(request, wares.defs[i], currency,
                   fray_defs_price(request->defs, mob, wares.defs[i]));
    }
    size_t count = 0;
    const fray_item_state *held =
        list_items(request->scratch, request->world, request->player->entity, &count);
    int64_t money = 0;
    bool has_heading = false;
    for (size_t i = 0; i < count; i++) {
        int64_t price = sale_price(request, merchant, held[i].item);
        money += held[i].item == currency ? held[i].count : 0;
        if (price > 0 && held[i].count > held[i].worn) {
            if (!has_heading) {
                prose_line(request->reply, PROSE_TITLE, "%s would pay, for each:", name);
            }
            has_heading = true;
            list_price(request, held[i].item, currency, price);
        }
    }
    prose_line(request->reply, PROSE_DETAIL, "You have %s. Type buy or sell, and an item.",
               item_counted(request, currency, money));
}

void list_command(struct request *request)
{
    if (request->arguments[0] == '\0') {
        size_t count = 0;
        const fray_entity *merchants = shopkeepers(request, &count);
        if (has_shops(request, count)) {
            shop_show(request, merchants[0]);
        }
        return;
    }
    fray_entity named = request_find(request, request->arguments);
    if (named.id != 0 && shop_of(request, named) == NULL) {
        prose_line(request->reply, PROSE_WARNING, "%s keeps no shop.",
                   look_capitalised(request, look_name(request, named)));
    }
    shop_show(request, named);
}

static fray_def take_ware_if_named(struct request *request, bool in_full, fray_entity *seller)
{
    size_t count = 0;
    const fray_entity *merchants = shopkeepers(request, &count);
    fray_def item = 0;
    for (size_t i = 0; item == 0 && i < count; i++) {
        *seller = merchants[i];
        item = choice_take(request, wares_of(request, shop_of(request, *seller)), in_full);
    }
    return item;
}

/* Takes the item from the arguments. A whole name in any shop wins over part of one in a nearer. */
static fray_def take_ware(struct request *request, fray_entity *seller)
{
    fray_def item = take_ware_if_named(request, true, seller);
    return item != 0 ? item : take_ware_if_named(request, false, seller);
}

fray_def shop_find_ware(const struct request *request, const char *name)
{
    struct request trial = request_make(request->zone, request->player, name);
    fray_entity seller = {0};
    return take_ware(&trial, &seller);
}

/* What is left of the line may name the merchant: "from smith". */
static void deal(struct request *request, fray_order order)
{
    request_skip_preposition(request);
    if (request->arguments[0] != '\0') {
        order.target = request_find(request, request->arguments);
    }
    if (order.target.id != 0) {
        request->player->is_walking = false;
        request_order(request, order);
    }
}

void buy_command(struct request *request)
{
    size_t count = 0;
    fray_order order = {.type = FRAY_ORDER_BUY};
    shopkeepers(request, &count);
    if (!has_shops(request, count) || !item_take_count(request, 1, &order.value)) {
        return;
    }
    order.def = take_ware(request, &order.target);
    if (order.def == 0) {
        prose_line(request->reply, PROSE_WARNING, "Nobody here sells \"%.40s\". Type list.",
                   request->arguments);
    } else if (order.value == ITEM_COUNT_ALL) {
        prose_line(request->reply, PROSE_WARNING, "A shop never runs out. Say how many.");
    } else {
        deal(request, order);
    }
}

void sell_command(struct request *request)
{
    size_t count = 0;
    const fray_entity *merchants = shopkeepers(request, &count);
    fray_order order = {.type = FRAY_ORDER_SELL};
    if (!has_shops(request, count) || !item_take_held(request, 1, &order)) {
        return;
    }
    /* The nearest who buys it; or else the nearest, who will say so. */
    size_t i = 0;
    while (i < count && sale_price(request, merchants[i], order.def) == 0) {
        i++;
    }
    order.target = merchants[i < count ? i : 0];
    deal(request, order);
}

static fray_entity find_banker(const struct request *request)
{
    size_t count = 0;
    const fray_entity *nearby = request_nearby(request, &count);
    for (size_t i = 0; i < count; i++) {
        const fray_creature_def *def = merchant_def(request, nearby[i]);
        if (def != NULL && def->bank) {
            return nearby[i];
        }
    }
    prose_line(request->reply, PROSE_WARNING, "You see no banker here.");
    return (fray_entity){0};
}

void bank_show(const struct request *request)
{
    size_t count = 0;
    const fray_item_state *banked =
        list_bank(request->scratch, request->world, request->player->entity, &count);
    prose_line(request->reply, PROSE_TITLE, "Your bank holds%s", count > 0 ? ":" : " nothing.");
    item_add_list(request, banked, count);
}

void bank_command(struct request *request)
{
    bank_show(request);
}

void deposit_command(struct request *request)
{
    fray_order order = {.type = (fray_order_type)request->variant, .target = find_banker(request)};
    if (order.target.id != 0 && item_take_held(request, 1, &order)) {
        deal(request, order);
    }
}
