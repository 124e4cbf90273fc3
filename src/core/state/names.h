/* Strings that a world keeps by number. Those that are equal as ids are one name. */
#ifndef FR_STATE_NAMES_H
#define FR_STATE_NAMES_H

#include "state/world.h"

/* Copies the text if it is new. 0 for null, and without memory. */
fr_name fr_name_intern(fray_world *world, const char *text);
/* 0 if the world has never met it. */
fr_name fr_name_find(const fray_world *world, const char *text);
/* Null for 0. It lasts until the world is reloaded or destroyed. */
const char *fr_name_text(const fray_world *world, fr_name name);

#endif
