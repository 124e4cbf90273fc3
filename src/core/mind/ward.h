/* An NPC's ward is the ally that it protects. */
#ifndef FR_MIND_WARD_H
#define FR_MIND_WARD_H

#include "mind/state.h"

/* Its owner; or else the ally that its target is attacking; or else its group's support. */
fr_index fr_ward_of(fray_world *world, fr_index npc);

/* These keep combat told whom an NPC with `intercepts` stands guard over. They allow any other. */

/* After it has been loaded, or has taken a new ward. */
void fr_ward_start(fray_world *world, fr_index index);
void fr_ward_update(fray_world *world, fr_index npc);
void fr_ward_clear(fray_world *world, fr_index index);

#endif
