/* The messages about a creature or an event: each is encoded once a tick, then copied. */
#ifndef NET_RECORDS_H
#define NET_RECORDS_H

#include "net/scene.h"

#include "snapshot.pb-c.h"

/* Each appends a whole field of WorldSnapshot, except that SCENE_ENTRY has no tag or length. */
void record_add(buffer *out, struct scene *scene, uint32_t index, scene_record kind);
void record_add_event(buffer *out, struct scene *scene, uint32_t event);

/* The same, without the cache. */
void record_event(buffer *out, const fray_event *event);
void record_tile_change(buffer *out, const fray_event *event);

Fray__Event record_of_event(const fray_event *event);
Fray__EntityStatsUpdate *record_stats(struct scene *scene, fray_entity entity,
                                      const fray_creature *creature);

/* The tick at which `seconds` from now will have passed; 0 unless they are above 0. */
uint64_t record_tick_after(const struct scene *scene, double seconds);

#endif
