/* Slots at range: archers and casters that share a target spread out on an arc round it. */
#ifndef FR_MIND_SPREAD_H
#define FR_MIND_SPREAD_H

#include "mind/fight.h"

bool fr_spread_replan(const fr_fight *fight, fray_plan plan);

/* True if walking to a free spot has replaced the plan. It looks for one once after each attack. */
static inline bool fr_spread_out(const fr_fight *fight, fray_plan plan)
{
    const fr_mind *mind = &fight->world->minds[fight->npc];
    return fr_mind_has_flag(mind, FR_MIND_MAY_SPREAD | FR_MIND_SPREADING) &&
           fr_spread_replan(fight, plan);
}

#endif
