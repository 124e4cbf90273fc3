#include "combat/equipment.h"

#include "combat/aura.h"
#include "combat/cast.h"
#include "combat/inventory.h"
#include "combat/vitals.h"
#include "expr/expr.h"

bool fr_is_equipped(const fray_world *world, fr_index index, fray_def item)
{
    const fr_item_stack *stack = fr_item_stack_of(world, index, item);
    return stack && stack->worn > 0;
}

/* Nothing else searches the inventory for what is worn, since it may be long. */
static void list_worn(fray_world *world, fr_sheet *sheet)
{
    sheet->worn.count = 0;
    sheet->weapon_attack = 0;
    FR_EACH (const fr_item_stack, stack, sheet->inventory) {
        for (uint8_t i = 0; i < stack->worn; i++) {
            (void)FR_PUSH(&world->store, sheet->worn, stack->item);
            if (!sheet->weapon_attack) {
                sheet->weapon_attack = fr_defs_item(world->defs, stack->item)->attack;
            }
        }
    }
}

fr_fixed fr_equipment_bonus(const fray_world *world, fr_index index, uint32_t stat)
{
    fr_fixed sum = 0;
    FR_EACH (const fray_def, worn, fr_sheet_of(world, index)->worn) {
        const fr_item *item = fr_defs_item(world->defs, *worn);
        for (size_t i = 0; i < item->bonus_count; i++) {
            sum = fr_saturate(sum + (item->bonuses[i].stat == stat ? item->bonuses[i].amount : 0));
        }
    }
    return sum;
}

static bool wears_aura(const fray_world *world, fr_index index, fray_def aura)
{
    FR_EACH (const fray_def, worn, fr_sheet_of(world, index)->worn) {
        if (fr_defs_item(world->defs, *worn)->aura == aura) {
            return true;
        }
    }
    return false;
}

static bool has_equipment_aura(const fray_world *world, fr_index index, fray_def aura)
{
    FR_EACH (const fr_aura_instance, instance, world->aura_sets[index].auras) {
        if (instance->aura == aura && instance->origin == FR_AURA_EQUIPPED) {
            return true;
        }
    }
    return false;
}

static void apply_equipment_aura(fray_world *world, fr_index index, fray_def aura)
{
    fray_entity self = fr_entity_at(world, index);
    fr_aura_application application = {.aura = aura,
                                       .source = self,
                                       .credit = self,
                                       .origin = FR_AURA_EQUIPPED,
                                       .at = world->begin};
    fr_aura_apply(world, index, &application);
}

/* The new go on before the old come off, so that swapping two bonuses to HP costs none. */
void fr_equipment_sync(fray_world *world, fr_index index)
{
    FR_EACH (const fray_def, worn, fr_sheet_of(world, index)->worn) {
        fray_def aura = fr_defs_item(world->defs, *worn)->aura;
        if (aura && !has_equipment_aura(world, index, aura)) {
            apply_equipment_aura(world, index, aura);
        }
    }
    const fr_aura_set *set = &world->aura_sets[index];
    for (uint32_t i = set->auras.count; i-- > 0;) {
        const fr_aura_instance *instance = &set->auras.items[i];
        if (instance->origin == FR_AURA_EQUIPPED && !wears_aura(world, index, instance->aura)) {
            fr_aura_end(world, index, i, 0);
            fr_aura_changed(world, index);
        }
    }
    if (world->sheets[index]) {
        fr_vitals_refresh(world, index);
    }
}

void fr_equipment_strip(fray_world *world, fr_index index)
{
    fr_sheet *sheet = world->sheets[index];
    if (sheet) {
        fr_bag_free(&sheet->inventory, &world->store);
        list_worn(world, sheet);
        fr_equipment_sync(world, index);
    }
}

/* The free places in an item's slot. `rival` is the first other item there, or 0. */
static int32_t free_places(const fray_world *world, fr_index index, fray_def item, fray_def *rival)
{
    const fr_item *def = fr_defs_item(world->defs, item);
    int32_t places = def->places;
    *rival = 0;
    FR_EACH (const fray_def, worn, fr_sheet_of(world, index)->worn) {
        if (def->slot && fray_id_compare(fr_defs_item(world->defs, *worn)->slot, def->slot) == 0) {
            places--;
            *rival = *rival || *worn == item ? *rival : *worn;
        }
    }
    return places;
}

void fr_equipment_restore(fray_world *world, fr_index index, fr_item_stack *stack, int64_t worn)
{
    fray_def rival = 0;
    if (worn > 0) {
        stack->worn = (uint8_t)fr_min(fr_min(worn, stack->count),
                                      free_places(world, index, stack->item, &rival));
        list_worn(world, world->sheets[index]);
    }
}

/* Or a player could wind up with one weapon, and land the blow with another's bonuses. */
static void cancel_lost_attack(fray_world *world, fr_index index, fray_def item)
{
    const fr_cast *cast = &world->casters[index].cast;
    if (fr_is_casting(world, index) && !cast->item &&
        cast->ability == fr_defs_item(world->defs, item)->attack &&
        !fr_knows(world, index, cast->ability)) {
        fr_cast_cancel(world, index);
    }
}

static void change_worn(fray_world *world, fr_index index, fray_def item, bool is_put_on)
{
    fr_item_stack *stack = fr_item_stack_of(world, index, item);
    stack->worn = (uint8_t)(stack->worn + (is_put_on ? 1 : -1));
    world->sheets[index]->revision++;
    list_worn(world, world->sheets[index]);
    fr_item_announce(world, FRAY_EVENT_EQUIP, index, item, is_put_on);
    cancel_lost_attack(world, index, item);
}

void fr_item_wear(fray_world *world, fr_index index, fray_def item)
{
    const fr_item_stack *stack = fr_item_stack_of(world, index, item);
    fray_def rival = 0;
    bool is_full = free_places(world, index, item, &rival) <= 0;
    if (!stack || stack->worn == stack->count || (is_full && !rival)) {
        return;
    }
    if (is_full) {
        change_worn(world, index, rival, false);
    }
    change_worn(world, index, item, true);
    fr_equipment_sync(world, index);
}

fray_refusal fr_item_equip(fray_world *world, fr_index index, fray_def item)
{
    const fr_item *def = fr_defs_item(world->defs, item);
    if (fr_item_count(world, index, item) == 0) {
        return fr_item_refuse_lack(world, index, item, 1);
    }
    if (!def->slot) {
        return FRAY_REFUSAL_INVALID_TARGET;
    }
    if (!fr_expr_require(world, def->condition, def->refusal, fr_scope_of(index, index))) {
        return FRAY_REFUSAL_CONDITION;
    }
    fr_item_wear(world, index, item);
    return FRAY_REFUSAL_NONE;
}

fray_refusal fr_item_unequip(fray_world *world, fr_index index, fray_def item)
{
    if (!fr_is_equipped(world, index, item)) {
        return fr_item_count(world, index, item) ? FRAY_REFUSAL_STATE : FRAY_REFUSAL_NO_ITEM;
    }
    change_worn(world, index, item, false);
    fr_equipment_sync(world, index);
    return FRAY_REFUSAL_NONE;
}

void fr_item_refill_shields(fray_world *world, fr_index index)
{
    fr_sheet *sheet = world->sheets[index];
    while (sheet && sheet->spent_shields.count > 0) {
        fray_def aura = sheet->spent_shields.items[--sheet->spent_shields.count].aura;
        if (has_equipment_aura(world, index, aura)) {
            apply_equipment_aura(world, index, aura);
        }
    }
}
