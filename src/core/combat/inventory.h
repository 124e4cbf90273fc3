/* Items in a creature's hands. Each change raises its event. */
#ifndef FR_COMBAT_INVENTORY_H
#define FR_COMBAT_INVENTORY_H

#include "combat/cast.h"
#include "state/sheet.h"

/* Null if it has none. */
fr_item_stack *fr_item_stack_of(const fray_world *world, fr_index index, fray_def item);
int64_t fr_item_count(const fray_world *world, fr_index index, fray_def item);

/* These two change the count without an event. Adding returns how many fitted. */
int64_t fr_item_add(fray_world *world, fr_index index, fray_def item, int64_t count);
void fr_item_subtract(fray_world *world, fr_index index, fray_def item, int64_t count);
void fr_item_announce(fray_world *world, fray_event_type type, fr_index index, fray_def item,
                      int64_t value);

void fr_item_give(fray_world *world, fr_index index, fray_def item, int64_t count);
/* All of them or, with false, none. Those that are worn go last. */
bool fr_item_take(fray_world *world, fr_index index, fray_def item, int64_t count);

/* Gives the reason for FRAY_REFUSAL_NO_ITEM, and returns that. */
fray_refusal fr_item_refuse_lack(fray_world *world, fr_index index, fray_def item, int64_t needed);

/* The cast names the item and what it is used on. */
fray_refusal fr_item_use(fray_world *world, fr_index index, fr_cast use);
/* Runs its actions and uses it up; false, with no change, if they cannot run. */
bool fr_item_consume(fray_world *world, fr_index index, fray_def item, fr_index target);

#endif
