/* A spatial hash of the lasting areas, to find those at a point without testing them all. */
#ifndef FR_COMBAT_AREA_GRID_H
#define FR_COMBAT_AREA_GRID_H

#include "state/world.h"

#define FR_NO_AREA_LINK UINT32_MAX

typedef struct fr_area_link {
    fr_point origin; /* the area's, so that most links can be ruled out at a glance */
    uint32_t area;   /* its position in the list of areas */
    uint32_t next;   /* the link to a newer area in the same bucket */
} fr_area_link;

/* Empty when zeroed. */
typedef struct fr_area_grid {
    uint32_t area_count; /* it knows only this many, the oldest */
    fr_length widest;    /* the largest radius among them */
    fr_point cell_size;
    FR_LIST(uint32_t) buckets; /* the first link of each; their number is a power of two */
    FR_LIST(fr_area_link) links;
} fr_area_grid;

/* Call after areas have moved or ended. */
void fr_area_grid_rebuild(fray_world *world);

/* The first link of a list that has every known area that covers the point, and perhaps others. */
uint32_t fr_area_grid_at(const fray_world *world, fr_position point);

#endif
