/* Orders to NPCs: an owner's to its pets, and the host's to any. */
#ifndef FR_MIND_ORDERS_H
#define FR_MIND_ORDERS_H

#include "mind/state.h"

void fr_ordered_move_think(fray_world *world, fr_index npc);

#endif
