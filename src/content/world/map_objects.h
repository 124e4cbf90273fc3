/* Moves what was found in a map into its zone. */
#ifndef FR_CONTENT_MAP_OBJECTS_H
#define FR_CONTENT_MAP_OBJECTS_H

#include "content/world/registry.h"

/*
 * Adds the start, spawners, warps and doors to the zone's table as if they had been written there,
 * but with their places in the map. What names something that the world lacks is left out, with a
 * warning. Every zone's map must already be loaded.
 */
void fr_map_objects_add(fr_registry *registry, fr_definition *zone);

/* Removes the optional nodes that have errors from a zone's table. False if there were none. */
bool fr_map_objects_drop_rejected(fr_node *node);

#endif
