#include "state/bag.h"

fr_item_stack *fr_bag_find(const fr_bag *bag, fray_def item)
{
    uint32_t position = fr_lookup_find(&bag->lookup, FR_KEYS(*bag, item), item);
    return position < bag->count ? &bag->items[position] : NULL;
}

int64_t fr_bag_count(const fr_bag *bag, fray_def item)
{
    const fr_item_stack *stack = fr_bag_find(bag, item);
    return stack ? stack->count : 0;
}

fr_item_stack *fr_bag_append(fr_bag *bag, fr_store *store, fray_def item, uint64_t instance)
{
    if (!FR_PUSH(store, *bag, (fr_item_stack){.instance = instance, .item = item})) {
        return NULL;
    }
    fr_lookup_add_last(&bag->lookup, store, FR_KEYS(*bag, item));
    return &bag->items[bag->count - 1];
}

void fr_bag_subtract(fr_bag *bag, fr_store *store, fray_def item, int64_t count)
{
    fr_item_stack *stack = fr_bag_find(bag, item);
    stack->count -= count;
    if (stack->count == 0) {
        size_t position = (size_t)(stack - bag->items);
        FR_REMOVE(*bag, position);
        fr_lookup_rebuild(&bag->lookup, store, FR_KEYS(*bag, item));
    }
}

void fr_bag_free(fr_bag *bag, fr_store *store)
{
    fr_lookup_free(&bag->lookup, store);
    FR_FREE(store, *bag);
}
