/* From how far an NPC can do harm, and whether the terrain lets it get that near. */
#ifndef FR_COMBAT_STRIKE_RANGE_H
#define FR_COMBAT_STRIKE_RANGE_H

#include "state/world.h"

enum {
    FR_ANY_RANGE = -1
};

static inline bool fr_is_self_cast(const fr_ability *ability)
{
    return ability->target == FRAY_TARGET_SELF || ability->target == FRAY_TARGET_ALLY;
}

/* How far from its caster the area of a self-cast ability extends. */
fr_length fr_area_extent(const fr_area *area);

/* How near an enemy must be for this ability, as fr_reach takes a range; or FR_ANY_RANGE. */
fr_length fr_range_against_enemy(const fray_world *world, fr_index npc, fray_def def);

/* The longest such range among its harmful abilities; negative if it has none. */
fr_length fr_striking_range(const fray_world *world, fr_index npc);

/* Whether the terrain leaves it a place to attack from. One that can do no harm needs none. */
bool fr_can_reach(const fray_world *world, fr_index npc, fr_index enemy);

#endif
