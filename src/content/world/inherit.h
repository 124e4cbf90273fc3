/* Gives every definition its whole table: what it inherits, its own keys, then the overrides. */
#ifndef FR_CONTENT_INHERIT_H
#define FR_CONTENT_INHERIT_H

#include "content/world/registry.h"

void fr_inherit_all(fr_registry *registry);

#endif
