/* Tile changes, for the files in this folder. */
#ifndef FR_MOVEMENT_TILES_H
#define FR_MOVEMENT_TILES_H

#include "movement/state.h"

/* Changes a tile and records the change for saving, without moving any body. */
void fr_tile_store(fray_world *world, fr_cell cell, fray_tile tile);

#endif
