/* Loads a Tiled map. */
#ifndef FR_CONTENT_MAP_H
#define FR_CONTENT_MAP_H

#include "content/base/loader.h"
#include "content/schema/zone_keys.h"
#include "fray/map.h"

/* Whether a file is named as Tiled's are. */
bool fr_map_has_extension(const char *path);

/* Null if it has errors, which are reported. */
const fray_map *fr_map_load(fr_loader *loader, const char *path, const fr_map_names *names,
                            fray_place wanted_at);

#endif
