/* A creature as a byte string that outlasts its world. */
#ifndef FR_SAVE_CHARACTER_H
#define FR_SAVE_CHARACTER_H

#include "population/population.h"

/* Spawns the saved character in spawn->character, filling in `request` from it. `index` is set once
 * it exists. */
fray_status fr_character_spawn(fray_world *world, const fray_spawn *spawn,
                               fr_spawn_request *request, fr_index *index);

/* A sheet's part in a saved world. */
void fr_sheet_archive(fr_archive *archive, fray_world *world, fr_index index);

#endif
