/* What the schema alone cannot check or work out about items and shops. */
#include "schema/builder.h"

enum {
    MOST_PLACES = 16
};

void fr_check_slots(fr_builder *builder, const fray_settings_def *def)
{
    fr_builder_enter(builder, "slots", 0);
    for (size_t i = 0; i < def->slot_count; i++) {
        fr_fixed places = fr_fixed_from(def->slots[i].value);
        if (places % FR_ONE != 0 || places < FR_ONE || places > MOST_PLACES * FR_ONE) {
            fr_report_problem(builder, def->slots[i].name, "a slot has from 1 to %d places",
                              MOST_PLACES);
        }
    }
    fr_builder_leave(builder);
}

static int32_t places_in(const fray_settings_def *settings, const char *slot)
{
    for (size_t i = 0; i < settings->slot_count; i++) {
        if (settings->slots[i].name && fray_id_compare(settings->slots[i].name, slot) == 0) {
            return (int32_t)(fr_fixed_from(settings->slots[i].value) / FR_ONE);
        }
    }
    return 1;
}

static void link_bonuses(fr_builder *builder, const fray_item_def *def, fr_item *item)
{
    fray_defs *defs = builder->defs;
    fr_stat_bonus *bonuses =
        def->stat_count ? fr_store_allocate(&defs->store, def->stat_count, sizeof *bonuses) : NULL;
    fr_builder_enter(builder, "stats", 0);
    for (size_t i = 0; bonuses && i < def->stat_count; i++) {
        const char *name = def->stats[i].name;
        bonuses[item->bonus_count++] =
            (fr_stat_bonus){fr_builder_find(builder, name, &defs->stats, "stat", name),
                            fr_fixed_from(def->stats[i].value)};
    }
    fr_builder_leave(builder);
    item->bonuses = bonuses;
}

static void check_needs_slot(fr_builder *builder, const char *key, bool is_given)
{
    if (is_given) {
        fr_report_problem(builder, key,
                          "an item's `%s` holds while it is equipped, so it needs a `slot`", key);
    }
}

void fr_link_item(fr_builder *builder, void *given, void *compiled)
{
    const fray_item_def *def = given;
    fr_item *item = compiled;
    if (def->slot) {
        item->reusable = true;
        item->places = places_in(fray_defs_settings(builder->defs), def->slot);
    } else {
        check_needs_slot(builder, "aura", def->aura != NULL);
        check_needs_slot(builder, "stats", def->stat_count > 0);
        check_needs_slot(builder, "attack", def->attack != NULL);
    }
    const fr_aura *aura = item->aura ? fr_defs_aura(builder->defs, item->aura) : NULL;
    if (aura && (aura->ends_on || aura->charges > 0 || aura->lasts_while)) {
        fr_report_problem(builder, "aura",
                          "an item's `aura` holds while it is equipped, so it cannot have "
                          "`ends_on`, `charges` or `lasts_while`");
    }
    link_bonuses(builder, def, item);
}

void fr_link_shop(fr_builder *builder, void *given, void *compiled)
{
    const fray_shop_def *def = given;
    const fr_shop *shop = compiled;
    fr_builder_enter(builder, "sells", 0);
    for (size_t i = 0; i < shop->sell_count; i++) {
        fray_def ware = shop->sells[i];
        fr_builder_enter(builder, NULL, i);
        if (ware && ware == shop->currency) {
            fr_report_problem(builder, NULL, "a shop cannot sell its own currency");
        } else if (ware && fr_defs_item(builder->defs, ware)->price < 0) {
            fr_report_problem(builder, NULL, "`%s` has no `price` to be sold at", def->sells[i]);
        }
        fr_builder_leave(builder);
    }
    fr_builder_leave(builder);
}
