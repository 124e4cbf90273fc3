/* Warns of what is legal but surely unmeant. It runs only on content without errors. */
#ifndef FR_CONTENT_ADVICE_H
#define FR_CONTENT_ADVICE_H

#include "content/world/library.h"
#include "fray/defs.h"

/* `scenario` is the root of its file, or null for a world. */
void fr_advise(fr_library *library, const fray_defs *defs, const fr_node *scenario);

/* For the files of this folder. */

/* Of a key's value in a table, or of the table if it lacks the key. */
fray_place fr_advice_place(const fr_node *table, const char *key);

void fr_advise_ability(fr_loader *loader, const fr_definition *ability);
void fr_advise_archetype(fr_loader *loader, const fr_definition *archetype);
void fr_advise_creature(fr_loader *loader, const fray_defs *defs, const fr_definition *creature);
void fr_advise_dialogue(fr_loader *loader, const fr_definition *dialogue);
void fr_advise_flags(fr_library *library, const fr_node *scenario);
void fr_advise_zone(fr_loader *loader, const fray_defs *defs, const fr_definition *zone);

#endif
