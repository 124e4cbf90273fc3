/* Places round a target for those who attack it at close range, in a free zone. */
#ifndef FR_MOVEMENT_SLOTS_H
#define FR_MOVEMENT_SLOTS_H

#include "movement/reach.h"

/* Where a chaser stops: a little inside its reach, so that rounding never takes it out. */
static inline fr_length fr_standing_distance(const fr_duel *duel)
{
    return duel->distance - FR_TILE / 32 > 0 ? duel->distance - FR_TILE / 32 : duel->distance;
}

/* The distance from its target of a ring for this attacker. */
fr_length fr_ring_radius(const fray_world *world, const fr_duel *duel, uint8_t ring);

/* Joins the target's attackers when it has come near, and leaves them when it has fallen behind. */
void fr_slot_update(fray_world *world, fr_index index, fr_index target, const fr_duel *duel,
                    fr_point offset);

/* Adds it to the target's list, and no more. */
void fr_slot_link(fray_world *world, fr_index index, fr_index target);

/* Each of these three does nothing for a creature that has no ring. */
void fr_slot_release(fray_world *world, fr_index index);
/* Makes it go to its slot even if it is in reach. */
void fr_slot_unsettle(fray_world *world, fr_index index);
/* Has the slots round its target dealt again. */
void fr_slot_redeal(fray_world *world, fr_index index);

/* Has the slots round this target dealt again, if it has attackers. */
void fr_slots_redeal_round(fray_world *world, fr_index target);
/* The target has moved, so they are dealt again when it stops, or in a while. */
void fr_slots_follow(fray_world *world, fr_index target);

/* Whether attackers move with this target in formation. Two rings that did would never rest. */
static inline bool fr_leads_formation(const fray_world *world, fr_index target)
{
    return world->movers[target].ring == FR_RING_NONE;
}

/* Deals the slots that are due. It comes after the walkers' intents and before the chasers'. */
void fr_slots_deal(fray_world *world);

#endif
