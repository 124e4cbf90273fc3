/*
 * One end of a reliable, ordered byte stream in both directions, over frames that may be lost,
 * repeated or reordered. It does no I/O.
 *
 * Bytes are numbered and acknowledged as in TCP, but a timeout only sends an empty frame. Bytes are
 * sent again when the other end reports a gap, so nothing piles up in NATS for a frozen node.
 */
#ifndef SERVER_BUS_STREAM_H
#define SERVER_BUS_STREAM_H

#include "memory/buffer.h"

#include "cluster.pb-c.h"

#include <stdbool.h>

/* The bytes that follow a frame's header. */
typedef struct stream_payload {
    const uint8_t *bytes;
    size_t size;
} stream_payload;

struct stream {
    /* The writer appends to it. Its first byte has the number `base`. */
    buffer outgoing;
    uint64_t base;
    uint64_t acknowledged, sent, highest_sent; /* each is the number of the next byte */
    uint64_t round;                            /* rises each time that `sent` goes back */
    uint64_t timed_end; /* the bytes before this one were written by `timed_since` */
    double timed_since;
    double send_at;       /* until then, what is unsent waits for more */
    double next_frame_at; /* frames are spaced, so that what is written meanwhile shares one */
    double probe_at;

    buffer incoming; /* in order; the reader removes what it has used */
    uint64_t received, reported;
    uint64_t missed_round; /* the other end's round in which a gap was seen, until it is told */
    double answer_at;      /* infinity unless an acknowledgement is owed */
};

void stream_open(struct stream *stream);
void stream_close(struct stream *stream);

/* Call it after appending that many bytes. They may wait until `send_at` for others to join them.
 */
void stream_note_write(struct stream *stream, size_t size, double now, double send_at);

/* Returns false, and changes nothing, if the other end cannot have sent this frame. */
bool stream_receive(struct stream *stream, const Fray__Cluster__Frame *frame,
                    stream_payload payload, double now);

/* When stream_next_frame will have something; infinity if nothing is left to do. */
double stream_due_at(const struct stream *stream);

/*
 * Fills in the stream's part of the next frame. Call it once stream_due_at has come, and again
 * while stream_can_send. The payload lasts until the stream next changes.
 */
stream_payload stream_next_frame(struct stream *stream, Fray__Cluster__Frame *frame, double now);
bool stream_can_send(const struct stream *stream);

/* Bytes that are written and not yet acknowledged. */
size_t stream_backlog(const struct stream *stream);
bool stream_is_congested(const struct stream *stream, double now);

#endif
