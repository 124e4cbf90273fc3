/* Where an NPC belongs: its home, its leash, and the two ways of going back. */
#ifndef FR_MIND_HOME_H
#define FR_MIND_HOME_H

#include "mind/reason.h"

/* Moves its home, and its post to the part of that which is nearest. */
void fr_home_set(fray_world *world, fr_index npc, fr_box home);

/* Its owner, dead or alive, or FR_NOBODY. */
static inline fr_index fr_owner_of(const fray_world *world, fr_index npc)
{
    fray_entity owner = world->identities[npc].owner;
    return owner.id ? fr_index_of(world, owner) : FR_NOBODY;
}

/* Its owner, unless it was told to stay. */
static inline fr_index fr_leash_holder(const fray_world *world, fr_index npc)
{
    return fr_mind_has_flag(&world->minds[npc], FR_MIND_STAYING) ? FR_NOBODY
                                                                 : fr_owner_of(world, npc);
}

/* Where its leash is tied: at its holder, or else its post. */
fr_position fr_anchor_of(const fray_world *world, fr_index npc);
/* The shorter of the leashes that hold it; 0 if none does. */
fr_length fr_leash_range(const fray_world *world, fr_index npc);
/* How much leash it takes to stand there. */
fr_length fr_leash_needed(const fray_world *world, fr_index npc, fr_position point);
bool fr_leash_allows(const fray_world *world, fr_index npc, fr_position point);

/* Notes where to come back to, unless it is away already. */
void fr_remember_post(fray_world *world, fr_index npc);

/* Goes back to its post if it is away, and then to its routine. */
void fr_resume(fray_world *world, fr_index npc);
void fr_return_think(fray_world *world, fr_index npc);

void fr_evade_begin(fray_world *world, fr_index npc, fr_reason reason);
void fr_evade_think(fray_world *world, fr_index npc);

#endif
