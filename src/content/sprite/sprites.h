/* Gives mobs and classes their sprite sheets. */
#ifndef FR_CONTENT_SPRITES_H
#define FR_CONTENT_SPRITES_H

#include "content/world/registry.h"

/* Fills in the registry's `creature_art`. */
void fr_sprites_load_all(fr_registry *registry);

#endif
