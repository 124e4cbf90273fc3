/*
 * One client's stream of snapshots. After each step, write or skip one for every client:
 *
 *     scene_read(&scene, world);
 *     for (each client) { snapshot_write(&client->stream, &scene, &work, &out); }
 *
 * Threads may share the clients out, each with a workspace of its own.
 */
#ifndef NET_SNAPSHOT_H
#define NET_SNAPSHOT_H

#include "fray/orders.h"
#include "net/own.h"

enum {
    SNAPSHOT_MAX_NEWCOMERS = 12
};

/* While snapshots are skipped: a member's last position that was sent, and its changes since. */
typedef struct unsent_slot {
    int32_t x, y;
    uint8_t changes, record_kinds;
} unsent_slot;

typedef struct snapshot_stream {
    struct view view;
    struct own own;
    bool reads_repeated_moves; /* as its Hello said */
    bool must_reset;
    /* Whether the client has the last tick's move of every member but these, who had just come. */
    bool has_last_moves;
    uint32_t newcomer_count, newcomer_slots[SNAPSHOT_MAX_NEWCOMERS];
    unsent_slot *unsent;
    size_t unsent_capacity;
    buffer deferred; /* the events and tile changes of ticks that were skipped */
} snapshot_stream;

/* For the player `owner`, who sees `distance` tiles. Its first snapshot holds all of its view. */
snapshot_stream snapshot_open(fray_entity owner, double distance);
void snapshot_close(snapshot_stream *stream);

/* Makes the next snapshot a full one. The selection stays. */
void snapshot_reset(snapshot_stream *stream);

/* Sends a refusal event for an order that the server did not pass on to the world. */
void snapshot_refuse(snapshot_stream *stream, uint32_t order, fray_refusal reason);

/* Starts fetching its view from memory. Call it while the stream before is written. */
void snapshot_prefetch(const snapshot_stream *stream);

/* Appends this tick's ServerMessage. */
void snapshot_write(snapshot_stream *stream, const struct scene *scene, struct workspace *work,
                    buffer *out);

/*
 * In place of snapshot_write, for a client that is behind: this tick is merged into the next that
 * is written. No state is lost, but only so many events are kept.
 */
void snapshot_skip(snapshot_stream *stream, const struct scene *scene, struct workspace *work);

#endif
