/* Gives each zone its tiles, from `size`, `rows` or `map`. */
#ifndef FR_CONTENT_TERRAIN_H
#define FR_CONTENT_TERRAIN_H

#include "content/world/registry.h"

/* Also adds to each zone's table what its map holds: a start, spawners and warps. */
void fr_terrain_load_all(fr_registry *registry);

#endif
