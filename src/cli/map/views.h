/* The three ways in which `fray map` shows a map. */
#ifndef CLI_MAP_VIEWS_H
#define CLI_MAP_VIEWS_H

#include "fray/map.h"

void map_write_text(const fray_map *map, FILE *out);
void map_write_svg(const fray_map *map, FILE *out);

/* False if it could not be written. */
bool map_write_json(const fray_map *map, FILE *out);

#endif
