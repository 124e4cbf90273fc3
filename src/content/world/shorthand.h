/* Rewrites aliases and shorthands into their canonical keys, so that tables can be merged. */
#ifndef FR_CONTENT_SHORTHAND_H
#define FR_CONTENT_SHORTHAND_H

#include "content/world/registry.h"

/* Replaces the MUD keys, and expands `personality = "cautious"` and its like into tables. */
void fr_shorthand_expand(fr_loader *loader, fray_kind kind, fr_node *table);

/* Turns each loot entry with a `name` into an item, and a reference to it. */
void fr_shorthand_define_loot(fr_registry *registry, const fr_definition *creature);

#endif
