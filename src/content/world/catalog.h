/* Reads every definition's table into its struct, and hands them all to the core. */
#ifndef FR_CONTENT_CATALOG_H
#define FR_CONTENT_CATALOG_H

#include "content/world/registry.h"

/* Sets `*defs` if the core finds nothing wrong, even where the loader has. */
void fr_catalog_build(fr_registry *registry, fray_defs **defs);

#endif
