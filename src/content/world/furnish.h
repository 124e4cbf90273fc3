/* Moves what was found in a map into its zone. */
#ifndef FR_CONTENT_FURNISH_H
#define FR_CONTENT_FURNISH_H

#include "content/world/library.h"

/*
 * Adds the start, spawners and warps to the zone's table as if they had been written there, but
 * with their places in the map. What names something that the world lacks is left out, with a
 * warning. Every zone's map must already be loaded.
 */
void fr_furnish_zone(fr_library *library, fr_definition *zone);

#endif
