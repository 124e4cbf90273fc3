/* Warns about content that is valid but probably a mistake. It runs only on content without errors.
 */
#ifndef FR_CONTENT_LINT_H
#define FR_CONTENT_LINT_H

#include "content/world/registry.h"
#include "fray/defs.h"

/* `scenario` is the root of its file, or null for a world. */
void fr_lint(fr_registry *registry, const fray_defs *defs, const fr_node *scenario);

/* For the files of this folder. */

/* Where a key's value was written, or where the table was if it lacks the key. */
fray_place fr_lint_place(const fr_node *table, const char *key);

void fr_lint_ability(fr_loader *loader, const fr_definition *ability);
void fr_lint_archetype(fr_loader *loader, const fr_definition *archetype);
void fr_lint_creature(fr_loader *loader, const fray_defs *defs, const fr_definition *creature);
void fr_lint_dialogue(fr_loader *loader, const fr_definition *dialogue);
void fr_lint_flags(fr_registry *registry, const fr_node *scenario);
void fr_lint_summons(fr_loader *loader, const fray_defs *defs, const fr_definition *definition);
void fr_lint_zone(fr_loader *loader, const fray_defs *defs, const fr_definition *zone);

#endif
