/* Loads the content on a thread of its own, and switches the running zones over to it. */
#ifndef SERVER_RELOAD_RELOADER_H
#define SERVER_RELOAD_RELOADER_H

#include "server/base/worker_pool.h"
#include "server/zones/zone_list.h"

struct reloader {
    zone_list *zones;
    worker_pool *thread;
    content_version *last_tried; /* which may have errors: what --watch compares the disk with */
    queue retired; /* versions that have been replaced, which zones may still be using */
    bool is_loading, is_wanted_again, is_stopping;
    uint64_t reloads, failed_reloads;
    buffer announcement; /* prose about the last reload; whoever shows it to builders empties it */
};

/* Loads the content for the first time, on this thread, and creates the zones. Logs any errors. */
bool reloader_open(struct reloader *reloader, zone_list *zones);
void reloader_close(struct reloader *reloader);

void reloader_start_thread(struct reloader *reloader, mailbox *finished_jobs);

/* Waits for a load that is under way, whose result is then not used. */
void reloader_stop_thread(struct reloader *reloader);

/* Frees, on its own thread, the old versions that every zone has moved on from. Call it often. */
void reloader_free_retired(struct reloader *reloader);

/* Starts a reload. With `only_if_stale`, nothing happens unless a file has changed. */
void reloader_start(struct reloader *reloader, bool only_if_stale);

#endif
