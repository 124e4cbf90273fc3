/* Changes to content that come from outside its files, as KEY=VALUE. */
#ifndef FR_CONTENT_OVERRIDE_H
#define FR_CONTENT_OVERRIDE_H

#include "content/world/library.h"

void fr_override_add(fr_library *library, const char *text);

/* Applies those that give a definition another parent, to its own table. */
void fr_override_parent(fr_library *library, fr_definition *definition);

/* Applies the others, once it has inherited. */
void fr_override_definition(fr_library *library, fr_definition *definition);

/* Applies those that begin with `scenario`, `step` or `expect` to a scenario's file. */
void fr_override_scenario(fr_library *library, fr_node *root);

/* Reports each that found nothing to change. */
void fr_override_check_used(fr_library *library);

#endif
