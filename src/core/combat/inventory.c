#include "combat/inventory.h"

#include "combat/aura.h"
#include "combat/protection.h"
#include "combat/vitals.h"
#include "expr/expr.h"
#include "state/events.h"

fr_item_stack *fr_item_stack_of(const fray_world *world, fr_index index, fray_def item)
{
    FR_EACH (fr_item_stack, stack, fr_sheet_of(world, index)->inventory) {
        if (stack->item == item) {
            return stack;
        }
    }
    return NULL;
}

fr_item_stack *fr_item_stack_in_slot(const fray_world *world, fr_index index, const char *slot)
{
    FR_EACH (fr_item_stack, stack, fr_sheet_of(world, index)->inventory) {
        if (stack->is_equipped &&
            !fray_id_compare(fr_defs_item(world->defs, stack->item)->slot, slot)) {
            return stack;
        }
    }
    return NULL;
}

int64_t fr_item_count(const fray_world *world, fr_index index, fray_def item)
{
    const fr_item_stack *stack = fr_item_stack_of(world, index, item);
    return stack ? stack->count : 0;
}

bool fr_is_equipped(const fray_world *world, fr_index index, fray_def item)
{
    const fr_item_stack *stack = fr_item_stack_of(world, index, item);
    return stack && stack->is_equipped;
}

int64_t fr_item_add(fray_world *world, fr_index index, fray_def item, int64_t count)
{
    fr_sheet *sheet = count > 0 ? fr_sheet_edit(world, index) : NULL;
    if (!sheet) {
        return 0;
    }
    fr_item_stack *stack = fr_item_stack_of(world, index, item);
    if (!stack) {
        if (!FR_PUSH(&world->store, sheet->inventory,
                     (fr_item_stack){.instance = sheet->last_instance + 1, .item = item})) {
            return 0;
        }
        sheet->last_instance++;
        stack = &sheet->inventory.items[sheet->inventory.count - 1];
    }
    int64_t added = fr_min(count, FR_COUNT_MAX - stack->count);
    stack->count += added;
    sheet->revision++;
    return added;
}

void fr_item_subtract(fray_world *world, fr_index index, fray_def item, int64_t count)
{
    fr_sheet *sheet = world->sheets[index];
    fr_item_stack *stack = fr_item_stack_of(world, index, item);
    sheet->revision++;
    stack->count -= count;
    if (stack->count == 0) {
        size_t position = (size_t)(stack - sheet->inventory.items);
        FR_REMOVE(sheet->inventory, position);
    }
}

static void announce(fray_world *world, fray_event_type type, fr_index index, fray_def item,
                     int64_t value)
{
    fray_event *event = fr_emit(world, type, FR_NOBODY, index);
    event->item = item;
    event->value = value;
}

void fr_item_give(fray_world *world, fr_index index, fray_def item, int64_t count)
{
    int64_t added = fr_item_add(world, index, item, count);
    if (added > 0) {
        announce(world, FRAY_EVENT_ITEM, index, item, added);
    }
}

bool fr_item_take(fray_world *world, fr_index index, fray_def item, int64_t count)
{
    int64_t held = fr_item_count(world, index, item);
    if (count > held || count <= 0) {
        return count == 0;
    }
    if (count == held) {
        fr_item_unequip(world, index, item);
    }
    fr_item_subtract(world, index, item, count);
    announce(world, FRAY_EVENT_ITEM, index, item, -count);
    return true;
}

static bool wears_aura(const fray_world *world, fr_index index, fray_def aura)
{
    FR_EACH (const fr_item_stack, stack, fr_sheet_of(world, index)->inventory) {
        if (stack->is_equipped && fr_defs_item(world->defs, stack->item)->aura == aura) {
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
void fr_item_sync_auras(fray_world *world, fr_index index)
{

    FR_EACH (const fr_item_stack, stack, fr_sheet_of(world, index)->inventory) {
        fray_def aura = fr_defs_item(world->defs, stack->item)->aura;
        if (stack->is_equipped && aura && !has_equipment_aura(world, index, aura)) {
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
    fr_vitals_refresh_derived(world, index);
}

static void set_equipped(fray_world *world, fr_index index, fr_item_stack *stack, bool is_equipped)
{
    if (stack->is_equipped != is_equipped) {
        stack->is_equipped = is_equipped;
        world->sheets[index]->revision++;
        announce(world, FRAY_EVENT_EQUIP, index, stack->item, is_equipped);
    }
}

fray_refusal fr_item_equip(fray_world *world, fr_index index, fray_def item)
{
    fr_item_stack *stack = fr_item_stack_of(world, index, item);
    const char *slot = fr_defs_item(world->defs, item)->slot;
    if (!stack || !slot) {
        return stack ? FRAY_REFUSAL_INVALID_TARGET : FRAY_REFUSAL_NO_ITEM;
    }
    fr_item_stack *worn = fr_item_stack_in_slot(world, index, slot);
    if (worn && worn != stack) {
        set_equipped(world, index, worn, false);
    }
    set_equipped(world, index, stack, true);
    fr_item_sync_auras(world, index);
    return FRAY_REFUSAL_NONE;
}

fray_refusal fr_item_unequip(fray_world *world, fr_index index, fray_def item)
{
    fr_item_stack *stack = fr_item_stack_of(world, index, item);
    if (!stack || !stack->is_equipped) {
        return stack ? FRAY_REFUSAL_STATE : FRAY_REFUSAL_NO_ITEM;
    }
    set_equipped(world, index, stack, false);
    fr_item_sync_auras(world, index);
    return FRAY_REFUSAL_NONE;
}

bool fr_item_consume(fray_world *world, fr_index index, fray_def item, fr_index target)
{
    const fr_item *def = fr_defs_item(world->defs, item);
    if (!fr_actions_run(world, def->action, def->action_count, fr_scope_of(index, target))) {
        return false;
    }
    fr_respawn_protection_end(world, index);
    if (!def->reusable) {
        fr_item_take(world, index, item, 1);
    }
    return true;
}

fray_refusal fr_item_use(fray_world *world, fr_index index, fr_cast use)
{
    const fr_item *item = fr_defs_item(world->defs, use.item);
    if (fr_item_count(world, index, use.item) == 0) {
        return FRAY_REFUSAL_NO_ITEM;
    }
    if (item->ability) {
        use.ability = item->ability;
        return fr_cast_request(world, index, &use, 0);
    }
    if (item->action_count == 0) {
        return fr_item_equip(world, index, use.item);
    }
    if (fr_is_controlled(world, index)) {
        return FRAY_REFUSAL_STATE;
    }
    bool has_run = fr_item_consume(world, index, use.item, fr_index_of(world, use.target));
    return has_run ? FRAY_REFUSAL_NONE : FRAY_REFUSAL_CONDITION;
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
