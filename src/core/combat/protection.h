/* What keeps a creature from being noticed or harmed, or from using an ability. */
#ifndef FR_COMBAT_PROTECTION_H
#define FR_COMBAT_PROTECTION_H

#include "state/world.h"

/* Whether an aura's `block` effect names one of the ability's tags. */
bool fr_is_blocked(const fray_world *world, fr_index index, fray_def ability);

/* These two go by auras' `immune` effects, and are also true for one that is immune to all harm. */
bool fr_is_immune_to_tags(const fray_world *world, fr_index index, fr_number_list tags);
/* A school is known by the stat that resists it, which may be FR_NO_STAT. */
bool fr_is_immune_to_school(const fray_world *world, fr_index index, uint32_t school_stat);

bool fr_is_out_of_notice(const fray_world *world, fr_index index, fr_index observer);

/* Whether a `hidden` effect keeps a hostile observer from noticing or targeting it. */
static inline bool fr_is_hidden_from(const fray_world *world, fr_index index, fr_index observer)
{
    return world->entities[index].is_hidden && fr_is_out_of_notice(world, index, observer);
}

/* Whether an NPC may take notice of it: it is neither hidden nor protected after a respawn. */
static inline bool fr_draws_aggro(const fray_world *world, fr_index index, fr_index npc)
{
    return !world->entities[index].is_protected && !fr_is_hidden_from(world, index, npc);
}

/* Takes a hidden creature off the threat lists of the NPCs that have lost track of it. */
void fr_shake_off_enemies(fray_world *world, fr_index index);

/* Whom it runs from; FR_NOBODY if it is not feared, or that one has left. */
fr_index fr_fear_source(const fray_world *world, fr_index index);
/* All who are feared, by id. */
const fr_entity_list *fr_feared_creatures(const fray_world *world);

/* Whether a hostile creature's stun, root, fear, slow or block is on it. `source` may be FR_NOBODY,
 * for anyone's. */
bool fr_is_hindered(const fray_world *world, fr_index index, fr_index source);

void fr_respawn_protection_start(fray_world *world, fr_index index, fr_time duration);
void fr_respawn_protection_end(fray_world *world, fr_index index);
/* Ends it if its time is up, and returns when it next needs to run. */
fr_time fr_respawn_protection_upkeep(fray_world *world, fr_index index);
void fr_respawn_protection_archive(fr_archive *archive, fray_world *world, fr_index index);

#endif
