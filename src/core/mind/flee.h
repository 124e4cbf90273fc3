/* Running away. */
#ifndef FR_MIND_FLEE_H
#define FR_MIND_FLEE_H

#include "combat/vitals.h"
#include "mind/reason.h"

/* fr_hp_fraction, without its divisions for the unhurt. */
static inline fr_fixed fr_health_of(const fray_world *world, fr_index index)
{
    return fr_bits_has(world->unhurt, index) ? FR_ONE : fr_hp_fraction(world, index);
}

/* Whether it has an enemy, and its HP is at or under its threshold. */
bool fr_should_flee(const fray_world *world, fr_index npc);

/* With a `danger` of FR_NOBODY, it runs from the top of its threat list. */
void fr_flee_from_creature(fray_world *world, fr_index npc, fr_index danger, fr_reason reason);
void fr_flee_from_point(fray_world *world, fr_index npc, fr_position point);
void fr_flee_think(fray_world *world, fr_index npc);

/*
 * These two find a point that is farther from the danger, and within three quarters of a leash.
 * They return false if the creature is cornered.
 */

/* At most `stride` away in a straight line. A danger that stands still must be visible from it. */
bool fr_find_retreat_point(const fray_world *world, fr_index npc, fr_index danger, fr_length stride,
                           fr_position *escape);
/* Round corners if need be. The leash is that of `leashed`, who may be FR_NOBODY. */
bool fr_find_flee_point(const fray_world *world, fr_index runner, fr_index leashed,
                        fr_position danger, fr_position *escape);

#endif
