/* The messages about a creature or an event: packed at most once a tick, then copied. */
#ifndef NET_RECORDS_H
#define NET_RECORDS_H

#include "net/scene.h"

#include "snapshot.pb-c.h"

/* Each appends a whole field of WorldSnapshot, but for SCENE_ENTRY, which lacks its wrapping. */
void record_add(buffer *out, scene *stage, uint32_t index, scene_record kind);
void record_add_event(buffer *out, scene *stage, uint32_t event);

/* The same, packed afresh. */
void record_event(buffer *out, const fray_event *event);
void record_tile_change(buffer *out, const fray_event *event);

Fray__Event record_of_event(const fray_event *event);
Fray__EntityStatsUpdate *record_stats(scene *stage, fray_entity entity,
                                      const fray_creature *creature);

/* The tick at which `seconds` from now will have passed; 0 unless they are above 0. */
uint64_t record_tick_after(const scene *stage, double seconds);

#endif
