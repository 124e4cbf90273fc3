/* Keeping out of hazards: the lasting areas, such as fire on the ground, that would harm an NPC. */
#ifndef FR_MIND_HAZARD_H
#define FR_MIND_HAZARD_H

#include "combat/lasting_area.h"
#include "mind/extra.h"
#include "mind/fight.h"

static inline bool fr_has_areas(const fray_world *world)
{
    return world->combat->areas.count > 0;
}

static inline bool fr_is_hazard(const fray_world *world, fr_index npc, fr_position position)
{
    return fr_has_areas(world) && fr_harmful_area_at(world, npc, position);
}

/* Whether one that it has stepped round is still there. Meanwhile it does no needless footwork. */
static inline bool fr_is_avoiding_hazard(const fray_world *world, fr_index npc)
{
    const fr_mind_extra *extra = world->minds[npc].extra;
    return extra && world->now < extra->avoids_until;
}

bool fr_hazard_replan(const fr_fight *fight, fr_plan_result plan);
bool fr_hazard_replan_at_peace(fray_world *world, fr_index npc);

/* These two return true if keeping out of a hazard has replaced what it would have done. */

static inline bool fr_avoid_hazards(const fr_fight *fight, fr_plan_result plan)
{
    return fr_has_areas(fight->world) && fr_hazard_replan(fight, plan);
}

static inline bool fr_avoid_hazards_at_peace(fray_world *world, fr_index npc)
{
    return fr_has_areas(world) && fr_hazard_replan_at_peace(world, npc);
}

#endif
