/* How a mob defends against a telegraphed attack. */
#ifndef FR_MIND_DEFENCE_H
#define FR_MIND_DEFENCE_H

#include "mind/extra.h"

/* Raises the defence that it has chosen, if the moment has come. */
void fr_defence_think(fray_world *world, fr_index npc);

/* Whether a mob with `moves` is holding its attacks until a telegraphed one has landed. */
static inline bool fr_is_awaiting_attack(fray_world *world, fr_index npc)
{
    const fr_mind_extra *extra = world->minds[npc].extra;
    return extra && fr_def_of(world, npc)->move_count > 0 &&
           !fr_timer_expired(world, npc, extra->planned_defence.impact);
}

#endif
