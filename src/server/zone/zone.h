/* One running zone, as the hub sees it: a mailbox, a tick to be run, and some numbers. */
#ifndef SERVER_ZONE_ZONE_H
#define SERVER_ZONE_ZONE_H

#include "server/base/zone_flags.h"
#include "server/base/zone_message.h"
#include "server/zone/recording.h"
#include "server/zone/timing.h"

struct task;
struct zone;

typedef struct zone_setup {
    int32_t tick_rate;
    uint64_t seed;
    double view_distance;
    bool is_in_cluster;  /* whose hosts run only the zones that they are given */
    double clock_origin; /* the Unix time at which the game clock read `start_hour` */
    mailbox *hub;        /* where its messages go */
    const char *world_path;
    const recording_folder *recordings;
    const zone_flag_list *stored_flags; /* as the server found them; constant once zones tick */
} zone_setup;

/* Which copy of its definition a zone is, and what its row in a cluster's database says. */
typedef struct zone_row {
    int64_t copy; /* 0 unless it is an instance. It is constant, so any thread may read it */
    int64_t epoch, players;
    double started_at;      /* when its world was new, on whichever host, by this one's clock */
    double check_expiry_at; /* when an empty copy is next considered for ending */
} zone_row;

typedef struct zone_origin {
    zone_row row;
    const void *saved_world; /* to go on from; null starts a new one */
    size_t saved_size;
} zone_origin;

/* Null, with the reason in `status`, if its world cannot be made. */
struct zone *zone_create(content_version *content, fray_def def, const zone_setup *setup,
                         const zone_origin *origin, fray_status *status);
void zone_destroy(struct zone *zone);

/* Before its first tick: these, which are moved, take the place of the setup's `stored_flags`. */
void zone_take_flags(struct zone *zone, zone_flag_list *flags);

/* For the hub's thread. */
zone_row *zone_row_of(struct zone *zone);

/* For the hub's thread, once it has the zone's ZONE_MESSAGE_FROZEN. */
const content_version *zone_frozen_content(const struct zone *zone);
fray_entity zone_frozen_entity(const struct zone *zone, int64_t character);

/*
 * Whether a zone must run though nobody has entered it, because others would notice: its NPCs
 * travel to other zones, or it has a timer of its own.
 */
bool zone_runs_unattended(const fray_defs *defs, fray_def def);

/* The task that ticks it, or null. zone_post wakes that. Both of these are for the hub's thread. */
void zone_set_task(struct zone *zone, struct task *task);
struct task *zone_task(const struct zone *zone);

/*
 * For the hub's thread. The zone takes ownership of the message, and reads it in its next tick.
 */
void zone_post(struct zone *zone, zone_message *message);

/* Posts it a ZONE_MESSAGE_RELOAD, which takes a reference of its own to the content. */
void zone_post_reload(struct zone *zone, content_version *content);

/* For any thread. */
const char *zone_id(const struct zone *zone);
const zone_timing *zone_timings(const struct zone *zone);

#endif
