/* One running zone, as the hub sees it: a mailbox, a tick to be run, and some numbers. */
#ifndef SERVER_ZONE_ZONE_H
#define SERVER_ZONE_ZONE_H

#include "server/base/letter.h"
#include "server/zone/timing.h"

typedef struct zone zone;

typedef struct zone_setup {
    int32_t tick_rate;
    uint64_t seed;
    double view_distance;
    double start_hour; /* or FRAY_UNSET */
    mailbox *hub;      /* where its letters go */
    const char *world_path;
    const char *record_folder; /* or null */
} zone_setup;

/* Null, with the reason in `status`, if its world cannot be made. */
zone *zone_create(edition *content, fray_def def, const zone_setup *setup, fray_status *status);
void zone_destroy(zone *place);

/* Any thread may call these three. The zone takes the letter, and reads it in its next tick. */
void zone_post(zone *place, letter *note);
const char *zone_id(const zone *place);
const zone_timing *zone_timings(const zone *place);

/* Reads its letters, steps its world and writes to the hub. One thread at a time. */
void zone_tick(void *context);

/* Once it ticks no more: lets in those who are on their way, and saves everyone. */
void zone_finish(zone *place);

#endif
