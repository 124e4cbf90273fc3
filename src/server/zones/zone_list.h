/* The running zones and their content, as the hub's thread sees them. */
#ifndef SERVER_ZONES_ZONE_LIST_H
#define SERVER_ZONES_ZONE_LIST_H

#include "server/base/id_map.h"
#include "server/base/scheduler.h"
#include "server/zone/zone.h"

/* The time that went on a zone's copies that no longer run here, so that no counter goes back. */
typedef struct ended_zone {
    char *id;
    timing_totals totals;
} ended_zone;

typedef struct zone_list {
    content_version *content; /* the newest; each zone switches to it in its next tick */
    zone_setup setup;
    struct zone **items;
    size_t count, capacity;
    id_map index;                /* of the same, by their numbers in `content` and their copies */
    struct scheduler *scheduler; /* null until the zones are started */
    ended_zone *ended;           /* one for each id */
    size_t ended_count, ended_capacity;
    bool is_paused;
    double resumed_at;
} zone_list;

void zone_list_start(zone_list *zones, size_t threads);

/* Returns once no zone is ticking. */
void zone_list_stop(zone_list *zones);
void zone_list_close(zone_list *zones);

/* A zone of the newest content, which is not in the list yet. Null as for zone_create. */
struct zone *zone_list_create(const zone_list *zones, const char *id, const zone_origin *origin,
                              fray_status *status);

/* Takes ownership of the zone, and starts it if the others are running. */
void zone_list_add(zone_list *zones, struct zone *zone);

/* Destroys the zone and its unread messages, after waiting for a tick that is under way. */
void zone_list_remove(zone_list *zones, struct zone *zone);

/* No tick begins during a pause, and no time passes in the zones but for their clocks. */
void zone_list_set_paused(zone_list *zones, bool is_paused);

/* Seconds for which a tick of the zone has been due, or under way. Pauses do not count. */
double zone_list_lateness(const zone_list *zones, const struct zone *zone);

/* After `content` has changed. */
void zone_list_index(zone_list *zones);

/* Null if there is no such zone. */
struct zone *zone_list_find(const zone_list *zones, const char *id, int64_t copy);

/* What players call it. */
const char *zone_list_name(const zone_list *zones, const char *id);

/* Of the zone where new characters begin. */
const char *zone_list_start_id(const zone_list *zones);

#endif
