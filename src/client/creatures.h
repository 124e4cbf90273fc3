/* The creatures in view, found by the slot that the server gave each or by its entity. */
#ifndef FR_CLIENT_CREATURES_H
#define FR_CLIENT_CREATURES_H

#include "client/memory.h"
#include "fray/types.h"

enum {
    FR_FACINGS_PER_TURN = 128,
    FR_FACES_ITS_MOVE = FR_FACINGS_PER_TURN
};

typedef struct fr_seen_aura {
    fray_def aura;
    uint32_t stacks;
    uint64_t source;
    uint64_t end_tick; /* 0 if it does not expire */
    float duration;
    bool is_suppressed;
} fr_seen_aura;

typedef struct fr_seen_resource {
    uint32_t resource, current, max;
} fr_seen_resource;

/* Each of these three is replaced whole by one message of a snapshot. */

typedef struct fr_seen_pools {
    uint32_t hp_max, mp, mp_max, ep, ep_max;
} fr_seen_pools;

typedef struct fr_seen_state {
    uint64_t target;
    double disengage_tick;
    uint8_t emotion, behavior, combat;
} fr_seen_state;

typedef struct fr_seen_status {
    uint32_t flags;
    uint8_t posture;
    fray_def casting;
    uint64_t cast_target, cast_start_tick, cast_end_tick;
} fr_seen_status;

/* What a snapshot's columns touch in every tick. It is apart from the rest, for the cache. */
typedef struct fr_seen_body {
    int32_t x, y;           /* in 64ths of a tile */
    int32_t move_x, move_y; /* its last */
    uint32_t hp;
    uint8_t facing; /* as on the wire, or FR_FACES_ITS_MOVE */
    bool is_present;
    bool has_moved, has_jumped; /* since the interpolator was last told */
} fr_seen_body;

/* The rest of what the snapshots have said of one creature. */
typedef struct fr_seen {
    uint64_t id;
    uint32_t next; /* in its hash bucket: a slot, counted from 1 */
    bool is_hostile;
    fr_seen_pools pools;
    fr_seen_state state;
    fr_seen_status status;
    uint64_t owner;
    fray_def mob, character_class;
    float radius;
    uint32_t size;
    uint32_t aura_revision;
    size_t aura_count;
    size_t resource_count;
    fr_seen_resource resources[FRAY_MAX_RESOURCES];
    /* These are kept for the slot's next creature. */
    fr_block name, faction, auras;
} fr_seen;

/* Start from all zeros. */
typedef struct fr_creatures {
    fr_block bodies;     /* of fr_seen_body */
    fr_block slots;      /* of fr_seen */
    fr_block buckets;    /* of slots counted from 1 */
    uint32_t capacity;   /* in slots */
    uint32_t slot_count; /* above the highest that has been used */
    uint32_t count;
} fr_creatures;

void fr_creatures_free(const fray_allocator *allocator, fr_creatures *all);

/* These two return null unless the slot is taken. */
static inline fr_seen_body *fr_creatures_body_at(const fr_creatures *all, uint64_t slot)
{
    fr_seen_body *bodies = all->bodies.data;
    return slot < all->slot_count && bodies[slot].is_present ? &bodies[slot] : NULL;
}

static inline fr_seen *fr_creatures_at(const fr_creatures *all, uint64_t slot)
{
    return fr_creatures_body_at(all, slot) ? (fr_seen *)all->slots.data + slot : NULL;
}

static inline uint32_t fr_creatures_slot_of(const fr_creatures *all, const fr_seen *seen)
{
    return (uint32_t)(seen - (const fr_seen *)all->slots.data);
}

static inline fr_seen_body *fr_creatures_body_of(const fr_creatures *all, const fr_seen *seen)
{
    return (fr_seen_body *)all->bodies.data + fr_creatures_slot_of(all, seen);
}

fr_seen *fr_creatures_find(const fr_creatures *all, uint64_t id);

/* Copies all but the blocks of `arrival`. FRAY_ERROR_CORRUPT if the slot or the id is taken. */
fray_status fr_creatures_add(const fray_allocator *allocator, fr_creatures *all, uint64_t slot,
                             const fr_seen *arrival, fr_seen_body body);
void fr_creatures_remove(fr_creatures *all, fr_seen *seen);

#endif
