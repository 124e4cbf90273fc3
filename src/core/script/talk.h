/* Questions about who is talking. */
#ifndef FR_SCRIPT_TALK_H
#define FR_SCRIPT_TALK_H

#include "world/state.h"

/* On either side. */
bool fr_is_talking(const fray_world *world, fr_index index);
/* What a player is being shown, or null. */
const fr_node *fr_talk_node(const fray_world *world, fr_index player);

#endif
