/* The three ways in which `fray map` shows a map. */
#ifndef CLI_MAP_VIEWS_H
#define CLI_MAP_VIEWS_H

#include "fray/map.h"

/* How every picture begins, by which an earlier one is recognised. */
#define MAP_SVG_SIGNATURE "<svg xmlns=\"http://www.w3.org/2000/svg\" width="

void map_write_text(const fray_map *map, FILE *out);
void map_write_svg(const fray_map *map, FILE *out);

/* False if it could not be written. */
bool map_write_json(const fray_map *map, FILE *out);

#endif
