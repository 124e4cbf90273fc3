/* Slots: positions around a target, which keep its attackers apart. Not used in tile zones. */
#ifndef FR_MOVEMENT_SLOTS_H
#define FR_MOVEMENT_SLOTS_H

#include "movement/reach.h"

/* An attacker with a longer range takes no slot: it stops as soon as it can attack. */
#define FR_LONGEST_SLOT_RANGE (3 * FR_TILE)
/* How far beyond the last ring an attacker joins, and leaves again. */
#define FR_JOINING_DISTANCE (3 * FR_TILE)
#define FR_LEAVING_DISTANCE (5 * FR_TILE)

/* Where a chaser stops: a little inside its reach, so that rounding never takes it out. */
static inline fr_length fr_standing_distance(const fr_reach_test *reach)
{
    return reach->distance - FR_TILE / 32 > 0 ? reach->distance - FR_TILE / 32 : reach->distance;
}

/* The distance from its target of a ring for this attacker. */
fr_length fr_ring_radius(const fray_world *world, const fr_reach_test *reach, uint8_t ring);

/* Only links it into the target's list of attackers. */
void fr_slot_link(fray_world *world, fr_index index, fr_index target);

/* These three do nothing for a creature that has no ring. */
void fr_slot_release(fray_world *world, fr_index index);
/* Makes it go to its slot even if it is in reach. */
void fr_slot_seek(fray_world *world, fr_index index);
/* Schedules the slots around its target to be reassigned. */
void fr_slot_invalidate(fray_world *world, fr_index index);

/* Schedules the slots around this target to be reassigned, if it has attackers. */
void fr_slots_invalidate_around(fray_world *world, fr_index target);
/* Call when a target moves: its slots are reassigned when it stops, or after a delay. */
void fr_slots_follow(fray_world *world, fr_index target);

/* Joins the target's rings when it comes near, and leaves them when it falls behind. */
static inline void fr_slot_update(fray_world *world, fr_index index, fr_index target,
                                  const fr_reach_test *reach, fr_point offset)
{
    fr_mover *mover = &world->movers[index];
    if (!(mover->flags & FR_MOVE_USE_SLOTS) || mover->range > FR_LONGEST_SLOT_RANGE) {
        fr_slot_release(world, index);
        return;
    }
    fr_length edge = fr_ring_radius(world, reach, world->movers[target].last_ring);
    if (mover->ring != FR_RING_NONE) {
        if (!fr_point_is_within(offset, edge + FR_LEAVING_DISTANCE)) {
            fr_slot_release(world, index);
        }
    } else if (!mover->has_route && fr_point_is_within(offset, edge + FR_JOINING_DISTANCE)) {
        mover->ring = FR_RING_JOINING;
        fr_slot_link(world, index, target);
        fr_slots_invalidate_around(world, target);
    }
}

/*
 * Whether attackers follow this target in formation. Not if it is in a ring itself: two rings that
 * followed each other would never settle.
 */
static inline bool fr_leads_formation(const fray_world *world, fr_index target)
{
    return world->movers[target].ring == FR_RING_NONE;
}

/* Reassigns the slots that are due. Runs after the walkers' intents and before the chasers'. */
void fr_slots_assign(fray_world *world);

#endif
