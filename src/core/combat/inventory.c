#include "combat/inventory.h"

#include "combat/equipment.h"
#include "combat/protection.h"
#include "combat/vitals.h"
#include "defs/wording.h"
#include "expr/expr.h"
#include "state/events.h"

fr_item_stack *fr_item_stack_of(const fray_world *world, fr_index index, fray_def item)
{
    return fr_bag_find(&fr_sheet_of(world, index)->inventory, item);
}

int64_t fr_item_count(const fray_world *world, fr_index index, fray_def item)
{
    return fr_bag_count(&fr_sheet_of(world, index)->inventory, item);
}

int64_t fr_item_add(fray_world *world, fr_index index, fray_def item, int64_t count)
{
    fr_sheet *sheet = count > 0 ? fr_sheet_edit(world, index) : NULL;
    return sheet ? fr_sheet_add_item(world, sheet, &sheet->inventory, item, count) : 0;
}

void fr_item_subtract(fray_world *world, fr_index index, fray_def item, int64_t count)
{
    fr_sheet *sheet = world->sheets[index];
    sheet->revision++;
    fr_bag_subtract(&sheet->inventory, &world->store, item, count);
}

void fr_item_announce(fray_world *world, fray_event_type type, fr_index index, fray_def item,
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
        fr_item_announce(world, FRAY_EVENT_ITEM, index, item, added);
    }
}

bool fr_item_take(fray_world *world, fr_index index, fray_def item, int64_t count)
{
    int64_t held = fr_item_count(world, index, item);
    if (count > held || count <= 0) {
        return count == 0;
    }
    while (fr_item_stack_of(world, index, item)->worn > held - count) {
        fr_item_unequip(world, index, item);
    }
    fr_item_subtract(world, index, item, count);
    fr_item_announce(world, FRAY_EVENT_ITEM, index, item, -count);
    return true;
}

fray_refusal fr_item_refuse_lack(fray_world *world, fr_index index, fray_def item, int64_t needed)
{
    char reason[FR_REASON_SIZE];
    fr_text why = fr_text_over(reason, sizeof reason);
    fr_word_lack_of_items(&why, world->defs, item, needed, fr_item_count(world, index, item));
    fr_give_reason(world, index, reason);
    return FRAY_REFUSAL_NO_ITEM;
}

bool fr_item_consume(fray_world *world, fr_index index, fray_def item, fr_index target)
{
    const fr_item *def = fr_defs_item(world->defs, item);
    if (!fr_actions_try(world, def->action, def->action_count, def->refusal,
                        fr_scope_of(index, target))) {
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
    fr_index target = fr_index_of(world, use.target);
    if (fr_item_count(world, index, use.item) == 0) {
        return fr_item_refuse_lack(world, index, use.item, 1);
    }
    if (!item->ability && item->action_count == 0) {
        return fr_item_equip(world, index, use.item);
    }
    if (!fr_expr_require(world, item->condition, item->refusal, fr_scope_of(index, target))) {
        return FRAY_REFUSAL_CONDITION;
    }
    if (item->ability) {
        use.ability = item->ability;
        return fr_cast_explain(world, index, &use, fr_cast_request(world, index, &use, 0));
    }
    if (fr_is_controlled(world, index)) {
        return FRAY_REFUSAL_STATE;
    }
    return fr_item_consume(world, index, use.item, target) ? FRAY_REFUSAL_NONE
                                                           : FRAY_REFUSAL_CONDITION;
}
