/* Changes to content that come from outside its files, as KEY=VALUE. */
#ifndef FR_CONTENT_OVERRIDE_H
#define FR_CONTENT_OVERRIDE_H

#include "content/world/registry.h"

void fr_override_add(fr_registry *registry, const char *text);

/* Applies those that give a definition another parent, to its own table. */
void fr_override_parent(fr_registry *registry, fr_definition *definition);

/* Applies the others, once it has inherited. */
void fr_override_definition(fr_registry *registry, fr_definition *definition);

/* Applies those that begin with `scenario`, `step` or `expect` to a scenario's file. */
void fr_override_scenario(fr_registry *registry, fr_node *root);

/* Reports each that found nothing to change. */
void fr_override_check_used(fr_registry *registry);

#endif
