/* The catalog's gear, shops, levels and quests, and a zone's doors. */
#include "net/catalog_game.h"

#include "fray/fray.h"
#include "net/lists.h"
#include "net/wire.h"

#include <string.h>

static fray_def find(const fray_defs *defs, fray_kind kind, const char *id)
{
    return id == NULL ? 0 : fray_defs_find(defs, kind, id);
}

static uint32_t places_in(const fray_defs *defs, const char *slot)
{
    const fray_settings_def *settings = fray_defs_settings(defs);
    for (size_t i = 0; i < settings->slot_count; i++) {
        if (fray_id_compare(settings->slots[i].name, slot) == 0) {
            return (uint32_t)settings->slots[i].value;
        }
    }
    return 1;
}

static char *plural_of(arena *scratch, const fray_defs *defs, fray_def item)
{
    const fray_item_def *def = fray_defs_item(defs, item);
    if (def->plural != NULL) {
        return wire_text(def->plural);
    }
    size_t size = strlen(fray_defs_name(defs, FRAY_KIND_ITEM, item)) + sizeof "2 ies";
    char *counted = arena_take(scratch, size, 1);
    fray_defs_count_item(defs, item, 2, counted, size);
    return counted + strlen("2 ");
}

static void describe_item(arena *scratch, const fray_defs *defs, fray_def item,
                          Fray__ItemInfo *info)
{
    const fray_item_def *def = fray_defs_item(defs, item);
    info->plural = plural_of(scratch, defs, item);
    info->price = def->price > 0 ? (uint32_t)def->price : 0; /* negative if it has none */
    info->bound = def->bound;
    info->attack = find(defs, FRAY_KIND_ABILITY, def->attack);
    info->condition = wire_text(def->condition);
    info->places = def->slot == NULL ? 0 : places_in(defs, def->slot);
    info->n_stats = def->stat_count;
    info->stats = arena_messages(scratch, &fray__stat_bonus__descriptor, def->stat_count);
    for (size_t i = 0; i < def->stat_count; i++) {
        info->stats[i]->stat = wire_text(def->stats[i].name);
        info->stats[i]->add = def->stats[i].value;
    }
}

/* Shops with the same terms share a list, or a world's catalog would grow as shops times items. */
static uint32_t price_list_of(arena *scratch, const fray_defs *defs, fray_def mob,
                              Fray__Catalog *catalog)
{
    double buys_at = fray_defs_mob(defs, mob)->shop->buys_at;
    for (fray_def other = 1; other < mob; other++) {
        const Fray__Shop *shop = catalog->mobs[other - 1]->shop;
        if (shop != NULL && shop->currency == catalog->mobs[mob - 1]->shop->currency &&
            fray_defs_mob(defs, other)->shop->buys_at == buys_at) {
            return shop->price_list;
        }
    }
    Fray__PriceList *list = arena_message(scratch, &fray__price_list__descriptor);
    list->n_prices = catalog->n_items;
    list->prices = arena_take(scratch, list->n_prices, sizeof(int64_t));
    for (fray_def item = 1; item <= list->n_prices; item++) {
        list->prices[item - 1] = fray_defs_sale_price(defs, mob, item);
    }
    catalog->price_lists[catalog->n_price_lists++] = list;
    return (uint32_t)catalog->n_price_lists;
}

static void describe_shop(arena *scratch, const fray_defs *defs, fray_def mob,
                          Fray__Catalog *catalog)
{
    const fray_shop_def *def = fray_defs_mob(defs, mob)->shop;
    Fray__Shop *shop = arena_message(scratch, &fray__shop__descriptor);
    catalog->mobs[mob - 1]->shop = shop;
    shop->currency = find(defs, FRAY_KIND_ITEM, def->currency);
    shop->n_sells = def->sell_count;
    shop->sells = arena_take(scratch, def->sell_count, sizeof(uint32_t));
    for (size_t i = 0; i < def->sell_count; i++) {
        shop->sells[i] = find(defs, FRAY_KIND_ITEM, def->sells[i]);
    }
    shop->price_list = price_list_of(scratch, defs, mob, catalog);
}

static void describe_creature(arena *scratch, const fray_defs *defs, const fray_creature_def *def,
                              Fray__CreatureInfo *info)
{
    info->level = has_levels(defs) ? (uint32_t)def->level : 0;
    info->bank = def->bank;
    info->n_unlocks = def->unlock_count;
    info->unlocks = arena_messages(scratch, &fray__unlock__descriptor, def->unlock_count);
    for (size_t i = 0; i < def->unlock_count; i++) {
        info->unlocks[i]->ability = find(defs, FRAY_KIND_ABILITY, def->unlocks[i].ability);
        info->unlocks[i]->level = (uint32_t)def->unlocks[i].level;
    }
}

static void describe_quest(arena *scratch, const fray_defs *defs, fray_def quest,
                           Fray__QuestInfo *info)
{
    const fray_quest_def *def = fray_defs_quest(defs, quest);
    info->id = wire_text(def->id);
    info->name = wire_text(fray_defs_name(defs, FRAY_KIND_QUEST, quest));
    info->description = wire_text(def->description);
    info->repeatable = def->repeatable;
    info->n_objectives = def->objective_count;
    info->objectives =
        arena_messages(scratch, &fray__objective_info__descriptor, def->objective_count);
    for (size_t i = 0; i < def->objective_count; i++) {
        const fray_objective_def *objective = &def->objectives[i];
        info->objectives[i]->text = wire_text(objective->text);
        info->objectives[i]->count = (uint32_t)objective->count;
        info->objectives[i]->kill = find(defs, FRAY_KIND_MOB, objective->kill);
        info->objectives[i]->item = find(defs, FRAY_KIND_ITEM, objective->item);
    }
}

static void add_levels(arena *scratch, const fray_defs *defs, Fray__Catalog *catalog)
{
    catalog->levels = arena_take(scratch, FRAY_MAX_LEVEL, sizeof(int64_t));
    for (int32_t level = 1; fray_defs_experience_for(defs, level) >= 0; level++) {
        catalog->levels[catalog->n_levels++] = fray_defs_experience_for(defs, level);
    }
}

void catalog_add_game(arena *scratch, const fray_defs *defs, Fray__Catalog *catalog)
{
    for (fray_def item = 1; item <= catalog->n_items; item++) {
        describe_item(scratch, defs, item, catalog->items[item - 1]);
    }
    catalog->price_lists = arena_take(scratch, catalog->n_mobs, sizeof(void *));
    for (fray_def mob = 1; mob <= catalog->n_mobs; mob++) {
        describe_creature(scratch, defs, fray_defs_mob(defs, mob), catalog->mobs[mob - 1]);
        if (fray_defs_mob(defs, mob)->shop != NULL) {
            describe_shop(scratch, defs, mob, catalog);
        }
    }
    for (fray_def def = 1; def <= catalog->n_classes; def++) {
        describe_creature(scratch, defs, fray_defs_class(defs, def), catalog->classes[def - 1]);
    }
    catalog->n_quests = fray_defs_count(defs, FRAY_KIND_QUEST);
    catalog->quests = arena_messages(scratch, &fray__quest_info__descriptor, catalog->n_quests);
    for (fray_def quest = 1; quest <= catalog->n_quests; quest++) {
        describe_quest(scratch, defs, quest, catalog->quests[quest - 1]);
    }
    add_levels(scratch, defs, catalog);
}

Fray__Door **catalog_doors(arena *scratch, const fray_zone_def *zone)
{
    Fray__Door **all = arena_messages(scratch, &fray__door__descriptor, zone->door_count);
    for (size_t i = 0; i < zone->door_count; i++) {
        const fray_door_def *door = &zone->doors[i];
        all[i]->id = wire_text(door->id);
        all[i]->name = wire_text(door_name(door));
        all[i]->x_min = (float)door->region->x_min;
        all[i]->y_min = (float)door->region->y_min;
        all[i]->x_max = (float)door->region->x_max;
        all[i]->y_max = (float)door->region->y_max;
    }
    return all;
}
