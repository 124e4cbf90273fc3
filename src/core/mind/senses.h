/* How an NPC at peace notices an enemy, and how its temper makes it react. */
#ifndef FR_MIND_SENSES_H
#define FR_MIND_SENSES_H

#include "combat/death.h"
#include "combat/protection.h"
#include "mind/state.h"

/* These two are scaled by its emotion. */
fr_length fr_aggro_range(const fray_world *world, fr_index npc);
fr_length fr_detection_range(const fray_world *world, fr_index npc);

/* How far it looks for another target during a fight. */
static inline fr_length fr_sight_range(const fray_world *world, fr_index npc)
{
    return (fr_length)fr_max(fr_detection_range(world, npc), fr_aggro_range(world, npc));
}

/* Its current temper: a pet's comes from its stance. */
fray_temper fr_temper_of(const fray_world *world, fr_index npc);

/* Whether `other` is a hostile that could be fought. FR_NOBODY is allowed. */
static inline bool fr_is_enemy(const fray_world *world, fr_index npc, fr_index other)
{
    return fr_is_active(world, other) && other != npc && !world->entities[other].is_evading &&
           fr_is_hostile(world, npc, other) && fr_draws_aggro(world, other, npc);
}

/* Starts its reaction time, unless that is running. With FR_NOBODY it reacts to its threat list. */
void fr_notice(fray_world *world, fr_index npc, fr_index enemy);
/* The same for the enemy of its group or its owner, whom it fights whatever its temper. */
void fr_notice_call(fray_world *world, fr_index npc, fr_index enemy);

/* Scans for enemies, and reacts to what it has noticed. True if its activity has changed. */
bool fr_senses_react(fray_world *world, fr_index npc);

void fr_watch_think(fray_world *world, fr_index npc);

/* Whether `other` is itself or a friend that could be helped. FR_NOBODY is allowed. */
static inline bool fr_is_ally(const fray_world *world, fr_index npc, fr_index other)
{
    return fr_is_active(world, other) && !world->entities[other].is_evading &&
           (other == npc || (fr_is_allied(world, npc, other) && !fr_is_hostile(world, npc, other)));
}

/* Whether `other` is a friend who is dead or unconscious. */
static inline bool fr_is_fallen_ally(const fray_world *world, fr_index npc, fr_index other)
{
    return fr_can_be_revived(world, other) && fr_is_allied(world, npc, other) &&
           !fr_is_hostile(world, npc, other);
}

/* The nearest of them that it can see within the range, or FR_NOBODY. */
fr_index fr_find_fallen_ally(const fray_world *world, fr_index npc, fr_length range);

#endif
