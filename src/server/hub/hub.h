/*
 * The hub is all that the event loop's thread owns. It connects the layers below it, talks to zones
 * by message, and gives slow work to other threads as jobs.
 */
#ifndef SERVER_HUB_HUB_H
#define SERVER_HUB_HUB_H

#include "server/host/host.h"
#include "server/reload/reloader.h"
#include "server/sessions/session.h"
#include "server/zones/pruner.h"

enum {
    HUB_HOUSEKEEPING_MS = 500
};

struct hub {
    const server_options *options;
    size_t tick_threads;
    mailbox inbox; /* from its zones, and from itself */
    mailbox finished_jobs;

    connection_list connections;
    struct session_table sessions;
    struct cluster cluster;
    struct host host;
    zone_list zones;
    struct persistence persistence;
    struct reloader reloader;
    recording_folder recordings;
    struct pruner pruner;
};

/*
 * Loads the content, opens the database and the bus, and logs why if it cannot. Close the hub
 * either way, once every connection is destroyed. The waker is called when hub_poll has work.
 */
bool hub_open(struct hub *hub, const server_options *options, bus_waker waker);
void hub_close(struct hub *hub);

void hub_start(struct hub *hub, size_t cores);

/* Handles the zones' messages and the jobs that have finished. */
void hub_poll(struct hub *hub);

/*
 * Call it every HUB_HOUSEKEEPING_MS: it flushes saves, enforces timeouts and watches the files.
 * False means that the server must stop, as another has taken its database.
 */
bool hub_housekeep(struct hub *hub);

/* Tells every client, and stops the threads. Returns whether everyone was saved. */
bool hub_stop(struct hub *hub);

#endif
