/* Wearing items, and what that gives: stats, an aura and an attack. */
#ifndef FR_COMBAT_EQUIPMENT_H
#define FR_COMBAT_EQUIPMENT_H

#include "state/sheet.h"

bool fr_is_equipped(const fray_world *world, fr_index index, fray_def item);

/* Puts one more on. If its slot is full, the other item there that it has had longest comes off. */
fray_refusal fr_item_equip(fray_world *world, fr_index index, fray_def item);
/* The same whatever the item's condition, for what a creature starts with. */
void fr_item_wear(fray_world *world, fr_index index, fray_def item);
/* Takes one off. */
fray_refusal fr_item_unequip(fray_world *world, fr_index index, fray_def item);

/* For loading: marks as many as fit as worn, without events. fr_equipment_sync must follow. */
void fr_equipment_restore(fray_world *world, fr_index index, fr_item_stack *stack, int64_t worn);
/* Makes its auras and stats those of what it wears. */
void fr_equipment_sync(fray_world *world, fr_index index);
/* Throws its whole inventory away, without events. */
void fr_equipment_strip(fray_world *world, fr_index index);

/* What the `stats` of its equipment add to one stat. */
fr_fixed fr_equipment_bonus(const fray_world *world, fr_index index, uint32_t stat);

/* On a respawn, the shields that its equipment gives are whole again. */
void fr_item_refill_shields(fray_world *world, fr_index index);

#endif
