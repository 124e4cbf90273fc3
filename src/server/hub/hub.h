/*
 * The hub is all that the event loop's thread owns: connections, sessions, parties and the list of
 * zones. It talks to zones by letter, and to storage and the password hashers by job.
 */
#ifndef SERVER_HUB_HUB_H
#define SERVER_HUB_HUB_H

#include "net/arena.h"
#include "server/base/clock.h"
#include "server/base/pacer.h"
#include "server/base/worker.h"
#include "server/hub/addresses.h"
#include "server/server.h"
#include "server/storage/storage.h"
#include "server/zone/zone.h"

enum {
    HUB_CHORE_INTERVAL_MS = 500,
    HUB_ENDING_STAMPS = 1024
};

typedef struct hub_counters {
    uint64_t messages_received, bytes_sent;
    uint64_t dropped_slow, dropped_flooding, dropped_malformed, refused_connections;
    uint64_t failed_logins;
    uint64_t saves, failed_flushes;
    uint64_t reloads, failed_reloads;
} hub_counters;

typedef struct hub {
    const server_options *options;
    bool is_stopping;
    hub_counters counters;
    arena scratch;  /* for reading one client's message */
    buffer message; /* for writing one */

    edition *content;
    edition *last_tried; /* which may be broken: what --watch compares the disk with */
    bool is_loading, wants_reload;
    zone_setup setup;
    zone **zones;
    size_t zone_count, zone_capacity;
    pacer *tickers;
    mailbox letters;

    storage store; /* the storekeeper's thread alone uses it, while that runs */
    worker *storekeeper, *hashers, *loader;
    mailbox finished_jobs;
    bool is_flushing, is_storage_failing;
    double flush_began;
    int64_t data_version; /* SQLite's, when roles were last read */

    addresses peers;
    struct connection *connections; /* a list */
    size_t connection_count;

    struct session **sessions; /* by place; null where free */
    size_t session_capacity, session_count;
    uint32_t last_serial;
    int64_t last_party;
    /* Counts sessions that end, and holds that count by character id, so that a character that was
     * being read from storage meanwhile is known to be stale. */
    uint64_t endings, ending_stamps[HUB_ENDING_STAMPS];
} hub;

/*
 * hub.c. `ring` is called, on any thread, when hub_read_mail has something to read. Opening loads
 * the content and opens the database, and logs why if it cannot. Close it either way, once every
 * connection is freed.
 */
bool hub_open(hub *center, const server_options *options, void (*ring)(void *bell), void *bell);
void hub_close(hub *center);

void hub_start(hub *center, size_t cores);
void hub_read_mail(hub *center);
void hub_do_chores(hub *center);

/* Tells every client, and stops the threads. Returns whether everyone was saved. */
bool hub_stop(hub *center);

/* zones.c */
zone *hub_find_zone(const hub *center, const char *id);
zone *hub_start_zone(const hub *center);
void hub_add_zone(hub *center, zone *place);
void hub_read_letters(hub *center);

/* reload.c. The outcome goes to the log, and to every builder. */
bool reload_first(hub *center);
void reload_start(hub *center, bool only_if_stale);

/* keeper.c */
void keeper_put(hub *center, int64_t character, const token_hash *token, const letter *state);
void keeper_flush(hub *center);

/* Once the storekeeper has stopped. False if some characters could not be written. */
bool keeper_finish(hub *center);

/* metrics.c. Both append a page of text. */
void metrics_write(const hub *center, buffer *out);
bool metrics_write_health(const hub *center, buffer *out);

#endif
