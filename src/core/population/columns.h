/* The parallel arrays (columns) in which a world keeps its creatures. */
#ifndef FR_POPULATION_COLUMNS_H
#define FR_POPULATION_COLUMNS_H

#include "state/world.h"

/* Makes room for at least this many. On failure nothing has moved. */
bool fr_columns_reserve(fray_world *world, uint32_t capacity);
void fr_columns_release(fray_world *world);

/* Zeroes a creature's entries, except its generation, and stops its timers. */
void fr_columns_clear(fray_world *world, fr_index index);
/* Has every phase look at it. */
void fr_columns_make_due(fray_world *world, fr_index index);

#endif
