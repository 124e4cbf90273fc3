#include "economy/transfer.h"

#include "combat/inventory.h"
#include "defs/wording.h"
#include "state/events.h"

static const fr_bag *bag_of(const fray_world *world, fr_holder holder)
{
    const fr_sheet *sheet = fr_sheet_of(world, holder.creature);
    return holder.holding == FR_IN_BANK ? &sheet->bank : &sheet->inventory;
}

static bool is_same(fr_holder a, fr_holder b)
{
    return a.creature == b.creature && a.holding == b.holding;
}

int64_t fr_spare_count(const fray_world *world, fr_holder holder, fray_def item)
{
    const fr_item_stack *stack = fr_bag_find(bag_of(world, holder), item);
    return stack ? stack->count - stack->worn : 0;
}

fray_refusal fr_refuse_shortage(fray_world *world, fr_index actor, fr_holder holder, fray_def item,
                                int64_t needed)
{
    char reason[FR_REASON_SIZE];
    fr_text why = fr_text_over(reason, sizeof reason);
    int64_t held = fr_bag_count(bag_of(world, holder), item);
    if (holder.creature != actor) {
        fr_word_about(&why, "", fr_name_of(world, holder.creature),
                      " no longer has what was offered.");
    } else if (held >= needed) {
        fr_word_about(&why, "You need to take off your ",
                      fray_defs_name(world->defs, FRAY_KIND_ITEM, item), " first.");
    } else if (holder.holding == FR_IN_BANK) {
        fr_text_add(&why, "Your bank has ");
        fr_word_items(&why, world->defs, item, held);
        fr_text_add(&why, ".");
    } else {
        fr_word_lack_of_items(&why, world->defs, item, needed, held);
    }
    fr_give_reason(world, actor, reason);
    return FRAY_REFUSAL_NO_ITEM;
}

static fray_refusal refuse_excess(fray_world *world, fr_index actor, fray_def item)
{
    char reason[FR_REASON_SIZE];
    fr_text why = fr_text_over(reason, sizeof reason);
    fr_word_excess(&why, world->defs, item);
    fr_give_reason(world, actor, reason);
    return FRAY_REFUSAL_LIMIT;
}

/* Checks one transfer together with the others of the same item. */
static fray_refusal check(fray_world *world, fr_index actor, const fr_transfer *one,
                          const fr_transfer *all, size_t count)
{
    int64_t leaving = 0;
    int64_t gain = 0;
    for (const fr_transfer *other = all; other < all + count; other++) {
        if (other->item == one->item) {
            leaving += is_same(other->from, one->from) ? other->count : 0;
            gain += other->count * (is_same(other->to, one->to) - is_same(other->from, one->to));
        }
    }
    if (one->from.holding != FR_IN_SHOP && leaving > fr_spare_count(world, one->from, one->item)) {
        return fr_refuse_shortage(world, actor, one->from, one->item, leaving);
    }
    if (one->to.holding != FR_IN_SHOP &&
        gain > FR_COUNT_MAX - fr_bag_count(bag_of(world, one->to), one->item)) {
        return refuse_excess(world, actor, one->item);
    }
    return FRAY_REFUSAL_NONE;
}

/* Null for a shop, and without memory. */
static fr_bag *edit_bag(fray_world *world, fr_holder holder)
{
    bool has_bag = holder.holding != FR_IN_SHOP && fr_sheet_edit(world, holder.creature);
    return has_bag ? (fr_bag *)bag_of(world, holder) : NULL;
}

static bool reserve(fray_world *world, fr_holder holder, size_t more)
{
    fr_bag *bag = edit_bag(world, holder);
    return holder.holding == FR_IN_SHOP ||
           (bag && FR_RESERVE(&world->store, *bag, bag->count + more));
}

static void change(fray_world *world, fr_holder holder, fray_def item, int64_t count)
{
    fr_bag *bag = count ? edit_bag(world, holder) : NULL;
    if (!bag) {
        return;
    }
    fr_sheet *sheet = world->sheets[holder.creature];
    if (count > 0) {
        fr_sheet_add_item(world, sheet, bag, item, count);
    } else {
        fr_bag_subtract(bag, &world->store, item, -count);
        sheet->revision++;
    }
    if (holder.holding == FR_IN_INVENTORY) {
        fr_item_announce(world, FRAY_EVENT_ITEM, holder.creature, item, count);
    }
}

fray_refusal fr_transfer_all(fray_world *world, fr_index actor, const fr_transfer *transfers,
                             size_t count)
{
    const fr_transfer *end = transfers + count;
    for (const fr_transfer *one = transfers; one < end; one++) {
        fray_refusal refusal = check(world, actor, one, transfers, count);
        if (refusal || !reserve(world, one->to, count)) {
            return refusal ? refusal : FRAY_REFUSAL_LIMIT;
        }
    }
    /* All leave before any arrive, so that no stack is over its limit in between. */
    for (const fr_transfer *one = transfers; one < end; one++) {
        change(world, one->from, one->item, -one->count);
    }
    for (const fr_transfer *one = transfers; one < end; one++) {
        change(world, one->to, one->item, one->count);
    }
    return FRAY_REFUSAL_NONE;
}
