/*
 * Local avoidance for NPCs in a free zone. A moving NPC goes around others or waits for them, and
 * one that stops on top of another slides away. No NPC is ever pushed by another's move.
 */
#ifndef FR_MOVEMENT_CROWD_H
#define FR_MOVEMENT_CROWD_H

#include "movement/state.h"

/*
 * Adjusts `move`, which is clear of walls and heads for the offset `aim`, to avoid other NPCs.
 * Returns zero if they block it.
 */
fr_point fr_crowd_avoid(fray_world *world, fr_index index, fr_point move, fr_point aim);

/*
 * Whether `other` is ahead of it in the queue for their shared target. Chasers never overtake each
 * other, in free or tile zones, so the one in front is never blocked by those behind.
 */
bool fr_crowd_must_follow(const fray_world *world, fr_index index, fr_index other);

/* Whether it would touch an NPC that is standing still, if it were at that offset. */
bool fr_crowd_is_taken(const fray_world *world, fr_index index, fr_point offset);

/*
 * Call when blocked: it pauses, and may then squeeze through anyone that it is not queuing behind.
 */
void fr_crowd_on_blocked(fray_world *world, fr_index index);

/* Whether a repeatedly blocked chaser should keep waiting, as the one ahead has not moved on. */
bool fr_crowd_stays_in_line(fray_world *world, fr_index index);

/* How long a stopped NPC keeps trying to get clear of others. */
static inline uint8_t fr_separation_ticks(const fray_world *world)
{
    return (uint8_t)(3 * world->tick_rate);
}

/* Call after a move: it will check for overlaps when it next stands still. */
static inline void fr_crowd_on_moved(fray_world *world, fr_index index)
{
    bool keeps_apart = !world->entities[index].is_player && !fr_is_on_tiles(world);
    world->movers[index].separation_timer = keeps_apart ? fr_separation_ticks(world) : 0;
}

/* For a standing NPC whose separation_timer runs: how far it slides away in this tick. */
fr_point fr_crowd_separate(fray_world *world, fr_index index);

#endif
