/*
 * A zone host: the part of a node that runs zones, and owns and saves the characters in them. All
 * of this is on the hub's thread, and talks to the zones by message.
 */
#ifndef SERVER_HOST_HOST_H
#define SERVER_HOST_HOST_H

#include "server/cluster/cluster.h"
#include "server/zones/zone_list.h"

struct host {
    const server_options *options;
    struct cluster *cluster;
    struct persistence *persistence;
    zone_list *zones;

    id_map residents; /* of struct resident, by character */

    /* Of host_job. See jobs.h. */
    queue ready, backlog, delayed, awaiting_flush;
    size_t jobs_under_way;
    double seconds_per_job; /* of late */
    uint64_t term; /* rises when everything is dropped, which cancels the jobs that are under way */

    /* The number of the flush that records the last zone that this host gave up. */
    uint64_t release_flush;
    /* When either of these changes, zones that run without players may need starting. */
    uint64_t checked_departures;
    uint32_t checked_content;

    /* See strays.h. */
    buffer strays; /* of character_save, by rising id */
    double find_strays_at;

    queue moves;       /* of zone_move: zones on their way to or from another host */
    bool is_releasing; /* a drain is giving up the rows of zones that never started */
    uint64_t handovers, zones_moved_live, zones_moved_cold;
};

/* Takes ownership of a message that is for a host. */
void host_receive(struct host *host, zone_message *message);

/* After each flush. */
void host_read_report(struct host *host, const flush_report *report);

/* Twice a second: grace periods, retries, and the zones' loads. */
void host_sweep(struct host *host, double now);

/* Drops every character and job, without saving. The zones have stopped. */
void host_drop_all(struct host *host);

#endif
