/* A holder of items: an inventory, a corpse's loot or a bank. It has one stack for each item. */
#ifndef FR_STATE_BAG_H
#define FR_STATE_BAG_H

#include "base/lookup.h"
#include "fray/types.h"

typedef struct fr_item_stack {
    uint64_t instance;
    int64_t count;
    fray_def item;
    uint8_t worn; /* how many of them are equipped */
} fr_item_stack;

/* An FR_LIST, oldest first. */
typedef struct fr_bag {
    fr_item_stack *items;
    uint32_t count, capacity;
    fr_lookup lookup;
} fr_bag;

/* Null if it has none. */
fr_item_stack *fr_bag_find(const fr_bag *bag, fray_def item);
int64_t fr_bag_count(const fr_bag *bag, fray_def item);

/* Appends an empty stack of an item that it does not have. Null without memory. */
fr_item_stack *fr_bag_append(fr_bag *bag, fr_store *store, fray_def item, uint64_t instance);
/* It has at least that many. A stack that is left empty goes. */
void fr_bag_subtract(fr_bag *bag, fr_store *store, fray_def item, int64_t count);

void fr_bag_free(fr_bag *bag, fr_store *store);

#endif
