/*
 * One client's stream of snapshots. After each step, with no client left out:
 *
 *     scene_read(&stage, world);
 *     for (each client) { snapshot_write(&client->stream, &stage, &out); }
 */
#ifndef NET_SNAPSHOT_H
#define NET_SNAPSHOT_H

#include "fray/orders.h"
#include "net/own.h"

typedef struct snapshot_stream {
    view sight;
    own player;
    bool must_reset;
    buffer held; /* the events and tile changes of ticks that were skipped */
} snapshot_stream;

/* For the player `owner`, who sees `distance` tiles. Its first snapshot holds all of its view. */
snapshot_stream snapshot_open(fray_entity owner, double distance);
void snapshot_close(snapshot_stream *stream);

/* Makes the next snapshot a first one again. The selection stays. */
void snapshot_reset(snapshot_stream *stream);

/* Tells the client of an order that never reached the world, as the world would have. */
void snapshot_refuse(snapshot_stream *stream, uint32_t order, fray_refusal reason);

/* Appends this tick's ServerMessage. */
void snapshot_write(snapshot_stream *stream, scene *stage, buffer *out);

/*
 * In place of snapshot_write, for a client that is behind: this tick is merged into the next that
 * is written. No state is lost, but only so many events are kept.
 */
void snapshot_skip(snapshot_stream *stream, scene *stage);

#endif
