/*
 * Home, the leash, returning and evading.
 *
 * An NPC's home is a region, and its post is the point that it goes back to after a fight.
 */
#ifndef FR_MIND_HOME_H
#define FR_MIND_HOME_H

#include "mind/reason.h"

/* Sets its home. Its post becomes its position if that is inside, and otherwise the centre. */
void fr_home_set(fray_world *world, fr_index npc, fr_box home);

/* Its owner, dead or alive, or FR_NOBODY. */
static inline fr_index fr_owner_of(const fray_world *world, fr_index npc)
{
    fray_entity owner = world->identities[npc].owner;
    return owner.id ? fr_index_of(world, owner) : FR_NOBODY;
}

/* The creature that its leash is tied to: its owner, unless it was told to stay. */
static inline fr_index fr_leash_holder(const fray_world *world, fr_index npc)
{
    return fr_mind_has_flag(&world->minds[npc], FR_MIND_STAYING) ? FR_NOBODY
                                                                 : fr_owner_of(world, npc);
}

/* The centre of its leash: the holder's position, or else its post. */
fr_position fr_anchor_of(const fray_world *world, fr_index npc);
/* The shorter of `leash_range` and, for a pet, `owner_leash_range`; 0 if it has no leash. */
fr_length fr_leash_range(const fray_world *world, fr_index npc);
/* The leash range that it would need in order to stand there. */
fr_length fr_leash_needed(const fray_world *world, fr_index npc, fr_position point);
bool fr_leash_allows(const fray_world *world, fr_index npc, fr_position point);

/* Sets its post before it leaves its routine. It does nothing if it is away already. */
void fr_remember_post(fray_world *world, fr_index npc);

/* Goes back to its post if it is away, and then to its routine. */
void fr_resume(fray_world *world, fr_index npc);
void fr_return_think(fray_world *world, fr_index npc);

void fr_evade_begin(fray_world *world, fr_index npc, fr_reason reason);
void fr_evade_think(fray_world *world, fr_index npc);

#endif
