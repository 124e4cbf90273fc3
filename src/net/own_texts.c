/* Fills in the `${...}` of the descriptions that a player can be looking at. */
#include "net/own_writer.h"

#include "fray/fray.h"
#include "net/lists.h"

#include <string.h>

enum {
    MAX_TEXTS = 256
};

typedef struct collector {
    own_writer *w;
    Fray__FilledText *texts[MAX_TEXTS];
    size_t count;
} collector;

static bool is_template(const char *text)
{
    return text != NULL && strstr(text, "${") != NULL;
}

static bool quest_has_template(const fray_quest_def *quest)
{
    bool has_one = is_template(quest->description);
    for (size_t i = 0; i < quest->objective_count; i++) {
        has_one |= is_template(quest->objectives[i].text);
    }
    return has_one;
}

bool own_needs_filled_texts(const fray_defs *defs)
{
    bool has_one = false;
#define SEARCH(lookup)                                        \
    for (fray_def i = 1; lookup(defs, i) != NULL; i++) {      \
        has_one |= is_template(lookup(defs, i)->description); \
    }
    SEARCH(fray_defs_ability)
    SEARCH(fray_defs_aura)
    SEARCH(fray_defs_item)
    SEARCH(fray_defs_mob)
    SEARCH(fray_defs_class)
    SEARCH(fray_defs_zone)
    for (fray_def i = 1; fray_defs_quest(defs, i) != NULL; i++) {
        has_one |= quest_has_template(fray_defs_quest(defs, i));
    }
    return has_one;
}

static void collect(collector *c, const char *text)
{
    if (c->count == MAX_TEXTS || !is_template(text)) {
        return;
    }
    for (size_t i = 0; i < c->count; i++) {
        if (c->texts[i]->text == text) {
            return;
        }
    }
    own_writer *w = c->w;
    Fray__FilledText *entry = arena_message(w->scratch, &fray__filled_text__descriptor);
    entry->text = wire_text(text);
    entry->filled = wire_text(filled_text(w->scratch, w->world, text, w->entity, w->selected));
    c->texts[c->count++] = entry;
}

static void collect_item(collector *c, fray_def item)
{
    const fray_item_def *def = fray_defs_item(c->w->defs, item);
    collect(c, def == NULL ? NULL : def->description);
}

static void collect_items(collector *c, const fray_item_state *items, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        collect_item(c, items[i].item);
    }
}

static void collect_quests(collector *c)
{
    size_t count = 0;
    const fray_quest_state *quests = list_quests(c->w->scratch, c->w->world, c->w->entity, &count);
    for (size_t i = count; i-- > 0;) {
        const fray_quest_def *def = fray_defs_quest(c->w->defs, quests[i].quest);
        collect(c, def->description);
        for (size_t objective = 0; objective < def->objective_count; objective++) {
            collect(c, def->objectives[objective].text);
        }
    }
}

static void collect_abilities(collector *c)
{
    size_t count = 0;
    const fray_ability_state *known =
        list_abilities(c->w->scratch, c->w->world, c->w->entity, &count);
    for (size_t i = 0; i < count; i++) {
        collect(c, fray_defs_ability(c->w->defs, known[i].ability)->description);
    }
}

/* Its description and its auras', and those of its items if the player can see them. */
static void collect_creature(collector *c, fray_entity entity)
{
    own_writer *w = c->w;
    fray_creature creature = creature_of(w->world, entity);
    const fray_creature_def *def = creature_definition(w->world, &creature);
    collect(c, def == NULL ? NULL : def->description);
    size_t count = 0;
    const fray_aura_state *auras = list_auras(w->scratch, w->world, entity, &count);
    for (size_t i = 0; i < count; i++) {
        collect(c, fray_defs_aura(w->defs, auras[i].aura)->description);
    }
    if (entity.id == w->entity.id || fray_creature_may_loot(w->world, w->entity, entity)) {
        const fray_item_state *items = list_items(w->scratch, w->world, entity, &count);
        collect_items(c, items, count);
    }
}

static void collect_trade(collector *c)
{
    fray_trade trade;
    fray_trade_get(c->w->world, c->w->entity, &trade);
    for (size_t i = 0; i < trade.theirs.offer_count; i++) {
        collect_item(c, trade.theirs.offers[i].item);
    }
}

static void collect_merchant(collector *c, fray_entity entity)
{
    own_writer *w = c->w;
    fray_creature creature = creature_of(w->world, entity);
    const fray_creature_def *def = creature_definition(w->world, &creature);
    for (size_t i = 0; def != NULL && def->shop != NULL && i < def->shop->sell_count; i++) {
        collect_item(c, fray_defs_find(w->defs, FRAY_KIND_ITEM, def->shop->sells[i]));
    }
    if (def != NULL && def->bank) {
        size_t count = 0;
        const fray_item_state *banked = list_bank(w->scratch, w->world, w->entity, &count);
        collect_items(c, banked, count);
    }
}

/* The wares and the bank of the NPCs who are about near enough to serve the player. */
static void collect_merchants(collector *c)
{
    own_writer *w = c->w;
    const struct scene *scene = w->scene;
    const scene_body *self = scene_find(scene, w->entity);
    double reach = (fray_defs_settings(w->defs)->talk_range + 2) * SCENE_UNITS_PER_TILE;
    for (size_t slot = 0; slot < w->view->slot_count; slot++) {
        uint32_t index = view_index_in(w->view, slot);
        if (index == VIEW_FREE) {
            continue;
        }
        double dx = scene_short_way(scene->bounds.wraps, scene->bodies[index].x - self->x,
                                    scene->bounds.width);
        double dy = scene_short_way(scene->bounds.wraps, scene->bodies[index].y - self->y,
                                    scene->bounds.height);
        if (dx * dx + dy * dy <= reach * reach &&
            (scene->looks[index].flags & FRAY_IS_PLAYER) == 0) {
            collect_merchant(c, scene->looks[index].entity);
        }
    }
}

void own_add_texts(own_writer *w)
{
    collector c = {.w = w};
    collect(&c, fray_defs_zone(w->defs, fray_world_zone(w->world))->description);
    collect_quests(&c);
    collect_abilities(&c);
    collect_trade(&c);
    if (w->selected.id != 0) {
        collect_creature(&c, w->selected);
    }
    collect_merchants(&c);
    collect_creature(&c, w->entity);
    Fray__FilledTexts all = FRAY__FILLED_TEXTS__INIT;
    all.texts = c.texts;
    all.n_texts = c.count;
    own_add_optional(w, OWN_TEXTS, WIRE_TEXTS, &all.base, c.count == 0);
}
