/* Which host runs a zone, and starting the zone if that is this one. */
#ifndef SERVER_HOST_PLACEMENT_H
#define SERVER_HOST_PLACEMENT_H

#include "server/host/jobs.h"

/* A question for the database, and its answer. */
typedef struct placement {
    char *zone;
    int64_t copy;

    const char *refusal; /* a sentence for the player; null if the rest is filled in */
    zone_place row;
    zone_flag_list flags; /* the zone's saved ones, if it is this host's */
} placement;

/* The refusal for when the database or the zone cannot be had. */
extern const char placement_closed[];

placement placement_of(const char *zone, int64_t copy);
void placement_free(placement *place);

/* On the storage thread. A zone that has no host is given to the least loaded. */
void placement_find(placement *place, storage *store);

/* On the storage thread. Adds a zone's saved flags, or a copy's defeats, to the list. */
bool placement_read_flags(storage *store, const char *zone, int64_t copy, zone_flag_list *flags);

/* Null unless that zone runs here, and is not about to move. */
struct zone *placement_running_zone(const struct host *host, const char *zone, int64_t copy);

/*
 * For a zone that `job` has found to be this host's: returns it, started if need be. Null means
 * that the question must be asked again, unless `refusal` has been set.
 */
struct zone *placement_open_zone(struct host *host, placement *place, const host_job *job);

/* Destroys a zone that has no characters, and in a cluster gives up its row. */
void placement_close_zone(struct host *host, struct zone *zone);

/* Takes ownership of a ZONE_MESSAGE_NPC, and gets it to its zone. */
void placement_send_npc(struct host *host, zone_message *npc);

/* Reports the zones' loads to a cluster, and starts those that must run with nobody in them. */
void placement_sweep(struct host *host);

#endif
