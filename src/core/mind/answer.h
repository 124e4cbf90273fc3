/* A mob's answer to a telegraphed attack. */
#ifndef FR_MIND_ANSWER_H
#define FR_MIND_ANSWER_H

#include "mind/state.h"

/* Raises the defence that it has chosen, if the moment has come. */
void fr_answer_think(fray_world *world, fr_index npc);

/* Whether a mob with moves holds back its own attacks until a blow has landed. */
static inline bool fr_is_bracing(fray_world *world, fr_index npc)
{
    const fr_answer *answer = world->minds[npc].answer;
    return answer && fr_def_of(world, npc)->move_count > 0 &&
           !fr_has_come(world, npc, answer->impact);
}

#endif
