/* The parts of a snapshot that hold what a character owns. */
#include "net/own_writer.h"

#include "fray/fray.h"
#include "net/audience.h"
#include "net/lists.h"

static Fray__ItemState **describe_items(own_writer *w, const fray_item_state *held, size_t count)
{
    Fray__ItemState **items = arena_messages(w->scratch, &fray__item_state__descriptor, count);
    for (size_t i = 0; i < count; i++) {
        items[i]->instance = held[i].instance;
        items[i]->item = held[i].item;
        items[i]->id = wire_text(held[i].id);
        items[i]->count = held[i].count;
        items[i]->slot = wire_text(held[i].slot);
        items[i]->worn = held[i].worn;
    }
    return items;
}

Fray__ItemState **own_items_of(own_writer *w, fray_entity holder, size_t *count)
{
    const fray_item_state *held = list_items(w->scratch, w->world, holder, count);
    return describe_items(w, held, *count);
}

/* It compares before it encodes, since a list can be long and most changes are to something else.
 */
static void add_items(own_writer *w, own_part part, wire_field field, const fray_item_state *held,
                      size_t count)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash = own_hash(own_hash(hash, held[i].instance), (uint64_t)held[i].count);
        hash = own_hash(hash, (uint64_t)held[i].item << 32 | held[i].worn);
    }
    w->own->has_had[part] |= count > 0;
    if (w->own->has_had[part] && own_has_changed(w, part, hash)) {
        Fray__Items all = FRAY__ITEMS__INIT;
        all.items = describe_items(w, held, count);
        all.n_items = count;
        wire_add_message(w->out, field, &all.base);
    }
}

static Fray__Stat **stats_of(own_writer *w, size_t *count)
{
    for (*count = 0; fray_defs_stat_name(w->defs, (uint32_t)*count) != NULL;) {
        ++*count;
    }
    Fray__Stat **stats = arena_messages(w->scratch, &fray__stat__descriptor, *count);
    for (size_t i = 0; i < *count; i++) {
        Fray__Stat *stat = stats[i];
        stat->name = wire_text(fray_defs_stat_name(w->defs, (uint32_t)i));
        fray_creature_stat(w->world, w->entity, stat->name, &stat->base_value, &stat->current);
    }
    return stats;
}

static Fray__Flag **flags_of(own_writer *w, size_t *count)
{
    size_t total = 0;
    const fray_flag_state *all = list_flags(w->scratch, w->world, w->entity, &total);
    Fray__Flag **flags = arena_messages(w->scratch, &fray__flag__descriptor, total);
    *count = 0;
    for (size_t i = 0; i < total; i++) {
        if (audience_sees_flag(w->defs, all[i].name)) {
            flags[*count]->name = wire_text(all[i].name);
            flags[(*count)++]->value = all[i].value;
        }
    }
    return flags;
}

static void add_stats_and_flags(own_writer *w)
{
    Fray__Sheet sheet = FRAY__SHEET__INIT;
    sheet.flags = flags_of(w, &sheet.n_flags);
    sheet.stats = stats_of(w, &sheet.n_stats);
    if (!w->own->has_separate_inventory) {
        sheet.inventory = own_items_of(w, w->entity, &sheet.n_inventory);
    }
    own_add_if_changed(w, OWN_SHEET, WIRE_SHEET, &sheet.base);
}

static void add_progress(own_writer *w)
{
    int32_t level = fray_creature_level(w->world, w->entity);
    int64_t needed = fray_defs_experience_for(w->defs, level);
    int64_t next = fray_defs_experience_for(w->defs, level + 1);
    Fray__Progress progress = FRAY__PROGRESS__INIT;
    progress.level = (uint32_t)level;
    progress.experience = fray_creature_flag(w->world, w->entity, "experience");
    progress.level_experience = needed > 0 ? needed : 0;
    progress.next_level_experience = next > 0 ? next : 0;
    own_add_if_changed(w, OWN_PROGRESS, WIRE_PROGRESS, &progress.base);
}

static void add_possessions(own_writer *w)
{
    size_t count = 0;
    if (w->own->has_separate_inventory) {
        const fray_item_state *held = list_items(w->scratch, w->world, w->entity, &count);
        add_items(w, OWN_INVENTORY, WIRE_INVENTORY, held, count);
    }
    const fray_item_state *banked = list_bank(w->scratch, w->world, w->entity, &count);
    add_items(w, OWN_BANK, WIRE_BANK, banked, count);
    if (has_levels(w->defs)) {
        add_progress(w);
    }
}

void own_add_sheet(own_writer *w)
{
    uint64_t revision = own_hash(0, w->creature->sheet_revision);
    uint32_t aura_revision = w->scene->looks[fray_entity_index(w->entity)].aura_revision;
    if (own_has_changed(w, OWN_POSSESSIONS_READ, revision)) {
        add_possessions(w);
    }
    if (own_has_changed(w, OWN_STATS_READ, own_hash(revision, aura_revision))) {
        add_stats_and_flags(w);
    }
}

static Fray__TradeSide *side_of(own_writer *w, const fray_trade_side *side)
{
    Fray__TradeSide *message = arena_message(w->scratch, &fray__trade_side__descriptor);
    message->accepted = side->has_accepted;
    message->n_offers = side->offer_count;
    message->offers = arena_messages(w->scratch, &fray__offer__descriptor, side->offer_count);
    for (size_t i = 0; i < side->offer_count; i++) {
        message->offers[i]->item = side->offers[i].item;
        message->offers[i]->count = (uint32_t)side->offers[i].count;
    }
    return message;
}

void own_add_trade(own_writer *w)
{
    fray_trade trade;
    Fray__Trade message = FRAY__TRADE__INIT;
    bool is_trading = fray_trade_get(w->world, w->entity, &trade);
    if (is_trading) {
        message.partner = trade.partner.id;
        message.partner_name = wire_text(creature_of(w->world, trade.partner).name);
        message.open = trade.is_open;
        message.revision = trade.revision;
        message.own = side_of(w, &trade.own);
        message.theirs = side_of(w, &trade.theirs);
    }
    own_add_optional(w, OWN_TRADE, WIRE_TRADE, &message.base, !is_trading);
}
