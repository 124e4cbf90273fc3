/* Rewrites the other ways of saying a thing into the one way, so that tables can be merged. */
#ifndef FR_CONTENT_SPELLING_H
#define FR_CONTENT_SPELLING_H

#include "content/world/library.h"

/* Replaces the MUD keys, and expands `personality = "cautious"` and its like into tables. */
void fr_spelling_settle(fr_loader *loader, fray_kind kind, fr_node *table);

/* Turns each loot entry with a `name` into an item, and a reference to it. */
void fr_spelling_define_loot(fr_library *library, const fr_definition *creature);

#endif
