/*
 * An NPC spares an enemy, while it has another to fight, if damage would break a friend's crowd
 * control on that enemy, or if the enemy is immune to all harm.
 */
#ifndef FR_MIND_SPARE_H
#define FR_MIND_SPARE_H

#include "mind/shared.h"

/* Whether this aura can be a reason to spare its bearer. */
bool fr_aura_can_spare(const fr_aura *aura);

/* Whether it is under a stun, root or fear that ends on damage, from the NPC or a friend of it. */
bool fr_has_breakable_control(const fray_world *world, fr_index npc, fr_index enemy);

bool fr_has_reason_to_spare(const fray_world *world, fr_index npc, fr_index enemy);

static inline bool fr_is_spared(const fray_world *world, fr_index npc, fr_index enemy)
{
    return world->minds_shared->features.spares_targets &&
           fr_has_reason_to_spare(world, npc, enemy);
}

#endif
