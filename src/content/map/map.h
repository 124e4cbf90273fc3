/* Loads a Tiled map. */
#ifndef FR_CONTENT_MAP_H
#define FR_CONTENT_MAP_H

#include "content/base/loader.h"
#include "content/schema/zone_keys.h"
#include "fray/art.h"

/* Whether a file is named as Tiled's are. */
bool fr_map_has_extension(const char *path);

/* Returns the map's art, which points to the map. Null if it has errors, which are reported. */
const fray_map_art *fr_map_load(fr_loader *loader, const char *path, const fr_terrain_keys *keys,
                                fray_place wanted_at);

#endif
