/*
 * A spawner has one slot for each mob that it keeps alive. population/spawner.c fills them; minds
 * only read which spawner an NPC belongs to.
 */
#ifndef FR_STATE_SPAWN_SLOTS_H
#define FR_STATE_SPAWN_SLOTS_H

#include "state/world.h"

#define FR_NO_SPAWN_SLOT UINT32_MAX
#define FR_NO_SPAWNER UINT32_MAX

typedef struct fr_spawn_slot {
    fray_entity occupant; /* it may be a corpse, or stale */
    fr_time refill_at;    /* FR_NEVER while the occupant lives or is in another zone */
    uint32_t spawner;     /* FR_NO_SPAWNER for a visitor from another zone's spawner */
    fray_def mob;
    fr_position visitor_spawn; /* where a visitor respawns */
    bool is_in_other_zone;     /* its occupant went to another zone */
} fr_spawn_slot;

/* A spawner as it was when its slots were made, to recognise it after the content is edited. */
typedef struct fr_spawner_key {
    fray_def mob;
    fr_box region;
} fr_spawner_key;

typedef struct fr_spawners {
    FR_LIST(fr_spawn_slot) slots;
    FR_LIST(fr_spawner_key) sources;
    fr_time next_refill; /* no slot is due sooner */
} fr_spawners;

/* The spawner in this zone that an NPC belongs to, or null. */
static inline const fr_spawner *fr_spawner_of(const fray_world *world, fr_index npc)
{
    uint32_t slot = world->spawn_slot_of[npc];
    uint32_t spawner =
        slot == FR_NO_SPAWN_SLOT ? FR_NO_SPAWNER : world->spawners->slots.items[slot].spawner;
    return spawner == FR_NO_SPAWNER ? NULL : &world->zone->spawners[spawner];
}

#endif
