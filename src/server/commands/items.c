/* Items in prose: how a player names and counts them, and how they are shown. */
#include "server/commands/commands.h"

#include "net/lists.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_COUNT = 1000000000,
    COUNTED_SIZE = 256
};

const char *item_counted(const struct request *request, fray_def item, int64_t count)
{
    char *text = arena_take(request->scratch, COUNTED_SIZE, 1);
    fray_defs_count_item(request->defs, item, count, text, COUNTED_SIZE);
    return text;
}

bool item_take_count(struct request *request, int64_t least, int64_t *count)
{
    char *words = request->arguments;
    char *rest = NULL;
    *count = strtoll(words, &rest, 10);
    if (strncasecmp(words, "all ", strlen("all ")) == 0) {
        *count = ITEM_COUNT_ALL;
        rest = words + strlen("all ");
    } else if (rest == words || *rest != ' ') {
        *count = 1;
        rest = words;
    } else if (*count < least || *count > MAX_COUNT) {
        prose_line(request->reply, PROSE_WARNING, "Give a number from %" PRId64 " to %d.", least,
                   MAX_COUNT);
        return false;
    }
    request->arguments = text_trim(rest);
    return true;
}

bool item_take_held(struct request *request, int64_t least, fray_order *order)
{
    bool is_banked = order->type == FRAY_ORDER_WITHDRAW;
    size_t count = 0;
    const fray_item_state *held = (is_banked ? list_bank : list_items)(
        request->scratch, request->world, request->player->entity, &count);
    if (!item_take_count(request, least, &order->value)) {
        return false;
    }
    order->def = choice_take_best(request, choices_of_items(request, held, count));
    if (order->def == 0) {
        prose_line(request->reply, PROSE_WARNING, "You have no \"%.40s\"%s.", request->arguments,
                   is_banked ? " in the bank" : "");
        return false;
    }
    for (size_t i = 0; i < count && order->value == ITEM_COUNT_ALL; i++) {
        if (held[i].item == order->def) {
            /* If all are worn, asking for one has the world say so. */
            order->value = held[i].count > held[i].worn ? held[i].count - held[i].worn : 1;
        }
    }
    return true;
}

void item_add_list(const struct request *request, const fray_item_state *items, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const fray_item_state *held = &items[i];
        prose_add(request->reply, PROSE_PLAIN, "  %s",
                  held->item == 0 ? held->id
                                  : fray_defs_name(request->defs, FRAY_KIND_ITEM, held->item));
        if (held->count > 1) {
            prose_add(request->reply, PROSE_PLAIN, " x%" PRId64, held->count);
        }
        if (held->worn > 1) {
            prose_add(request->reply, PROSE_HELP, " (%s x%u)", held->slot, held->worn);
        } else if (held->slot != NULL) {
            prose_add(request->reply, PROSE_HELP, " (%s)", held->slot);
        }
        prose_line(request->reply, PROSE_DETAIL, "%s", held->item == 0 ? " (of no use now)" : "");
    }
}

void item_add_gear(const struct request *request, fray_def item)
{
    const fray_item_def *def = fray_defs_item(request->defs, item);
    if (def->slot != NULL) {
        prose_add(request->reply, PROSE_DETAIL, ", %s", def->slot);
    }
    for (size_t i = 0; i < def->stat_count; i++) {
        prose_add(request->reply, PROSE_DETAIL, ", %s %+g", def->stats[i].name,
                  def->stats[i].value);
    }
    if (def->attack != NULL) {
        fray_def attack = fray_defs_find(request->defs, FRAY_KIND_ABILITY, def->attack);
        prose_add(request->reply, PROSE_DETAIL, ", attacks with %s",
                  fray_defs_name(request->defs, FRAY_KIND_ABILITY, attack));
    }
    if (def->condition != NULL) {
        prose_add(request->reply, PROSE_DETAIL, ", needs %s", def->condition);
    }
    prose_add(request->reply, PROSE_DETAIL, "%s", def->bound ? ", bound" : "");
}
