/*
 * The messages about a creature or an event. There are thousands in a tick, so they are written
 * field by field, and not through protobuf-c's tables.
 */
#ifndef NET_RECORDS_H
#define NET_RECORDS_H

#include "net/scene.h"

/* A record is one message about a creature, which replaces the last of its kind. */
enum {
    RECORD_STATS = 1 << 0,
    RECORD_STATE = 1 << 1,
    RECORD_STATUS = 1 << 2,
    RECORD_AURAS = 1 << 3
};

/* Appends these kinds of record, as fields of WorldSnapshot, for the creature at that index. */
void record_add(buffer *out, const struct scene *scene, arena *scratch, uint32_t index,
                unsigned kinds);

/* Its entry, and every record that it needs as it comes into a view. */
void record_arrival(buffer *out, const struct scene *scene, arena *scratch, uint32_t index,
                    uint32_t slot, bool is_hostile);

/* A creature's pools in whole points. It has no padding, so memcmp can compare two. */
typedef struct record_pools {
    uint32_t hp, hp_max, mp, mp_max, ep, ep_max;
    uint32_t resource_count;
    struct {
        uint32_t number, current, max;
    } resources[FRAY_MAX_RESOURCES];
} record_pools;

/* Only as many `resources` are set as it has. Returns the size of what is set. */
size_t record_read_pools(record_pools *pools, const struct scene *scene, fray_entity entity,
                         const fray_creature *creature);

/* Each appends its message as that field of another. */
void record_stats(buffer *out, uint32_t field, fray_entity entity, const record_pools *pools);
void record_event(buffer *out, uint32_t field, const fray_event *event);

void record_tile_change(buffer *out, const fray_event *event);

static inline uint64_t record_ticks(const struct scene *scene, double seconds)
{
    return seconds > 0 ? (uint64_t)(seconds * scene->tick_rate + 0.999) : 0;
}

/* The tick at which `seconds` from now will have passed; 0 unless they are above 0. */
static inline uint64_t record_tick_after(const struct scene *scene, double seconds)
{
    return seconds > 0 ? scene->tick + record_ticks(scene, seconds) : 0;
}

#endif
