/* Running away. */
#ifndef FR_MIND_FLEE_H
#define FR_MIND_FLEE_H

#include "mind/reason.h"

/* Whether it has an enemy, and its HP is at or under its threshold. */
bool fr_should_flee(const fray_world *world, fr_index npc);

/* With FR_NOBODY it runs from the top of its threat list. */
void fr_flee_from_creature(fray_world *world, fr_index npc, fr_index menace, fr_reason reason);
void fr_flee_from_point(fray_world *world, fr_index npc, fr_point point);
void fr_flee_think(fray_world *world, fr_index npc);

/*
 * Finds a place in plain sight, at most `stride` away, that is farther from the menace and within
 * three quarters of its leash. False if it is cornered.
 */
bool fr_find_escape(const fray_world *world, fr_index npc, fr_point menace, fr_length stride,
                    fr_point *escape);

#endif
