/* A mob's answer to a telegraphed attack. */
#ifndef FR_MIND_DEFENCE_H
#define FR_MIND_DEFENCE_H

#include "mind/state.h"

/* Raises the defence that it has chosen, if the moment has come. */
void fr_defence_think(fray_world *world, fr_index npc);

/* Whether a mob with moves holds back its own attacks until a blow has landed. */
static inline bool fr_is_awaiting_attack(fray_world *world, fr_index npc)
{
    const fr_planned_defence *answer = world->minds[npc].answer;
    return answer && fr_def_of(world, npc)->move_count > 0 &&
           !fr_timer_expired(world, npc, answer->impact);
}

#endif
