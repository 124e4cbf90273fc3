/* Numbering, acknowledging and resending a stream's bytes. */
#include "server/bus/stream.h"

#include "server/bus/bus.h"

#include <math.h>
#include <string.h>

enum {
    MAX_PAYLOAD = BUS_MAX_MESSAGE - 256, /* the rest is for the header */
    WINDOW = 4 << 20,                    /* bytes that may be sent and not yet acknowledged */
    CONGESTED_BACKLOG = 4 * WINDOW,
    KEPT_CAPACITY = 1 << 20 /* a buffer that a rare large message has grown past this is freed */
};

/* Seconds. */
static const double FRAME_SPACING = 0.005;
static const double ANSWER_DELAY = 0.08; /* over a tick, so that it usually rides on other bytes */
static const double PROBE_DELAY = 0.2;
static const double CONGESTED_AGE = 1;

void stream_open(struct stream *stream)
{
    *stream = (struct stream){.round = 1, .next_frame_at = -INFINITY, .answer_at = INFINITY};
}

void stream_close(struct stream *stream)
{
    buffer_free(&stream->outgoing);
    buffer_free(&stream->incoming);
}

static uint64_t written(const struct stream *stream)
{
    return stream->base + stream->outgoing.size;
}

size_t stream_backlog(const struct stream *stream)
{
    return (size_t)(written(stream) - stream->acknowledged);
}

/* One run of bytes is timed at a time: all that was waiting when the last was acknowledged. */
static void start_timing(struct stream *stream, double now)
{
    stream->timed_end = written(stream);
    stream->timed_since = now;
}

void stream_note_write(struct stream *stream, size_t size, double now, double send_at)
{
    if (stream_backlog(stream) == size) {
        start_timing(stream, now);
    }
    bool is_first_unsent = written(stream) - stream->sent == size;
    stream->send_at = is_first_unsent ? send_at : fmin(stream->send_at, send_at);
}

bool stream_is_congested(const struct stream *stream, double now)
{
    size_t backlog = stream_backlog(stream);
    return backlog > CONGESTED_BACKLOG ||
           (backlog > 0 && now - stream->timed_since > CONGESTED_AGE);
}

/* Waits until they are half of the buffer, so that moving the rest costs constant time a byte. */
static void drop_acknowledged(struct stream *stream)
{
    buffer *outgoing = &stream->outgoing;
    size_t done = (size_t)(stream->acknowledged - stream->base);
    if (done >= outgoing->size / 2) {
        outgoing->size -= done;
        memmove(outgoing->data, outgoing->data + done, outgoing->size);
        stream->base = stream->acknowledged;
    }
    if (outgoing->size == 0 && outgoing->capacity > KEPT_CAPACITY) {
        buffer_free(outgoing);
    }
}

static void read_answer(struct stream *stream, const Fray__Cluster__Frame *frame, double now)
{
    if (frame->acknowledged > stream->acknowledged) {
        stream->acknowledged = frame->acknowledged;
        stream->probe_at = now + PROBE_DELAY;
        drop_acknowledged(stream);
        if (stream->acknowledged >= stream->timed_end) {
            start_timing(stream, now);
        }
    }
    /* Every frame after a gap reports it. Only the first report is of the present round. */
    if (frame->missed_round == stream->round) {
        stream->round++;
        stream->sent = stream->acknowledged;
    }
    if (stream->sent < stream->acknowledged) {
        stream->sent = stream->acknowledged;
    }
}

static void read_payload(struct stream *stream, const Fray__Cluster__Frame *frame,
                         stream_payload payload, double now)
{
    if (frame->offset > stream->received) {
        stream->missed_round =
            frame->round > stream->missed_round ? frame->round : stream->missed_round;
        stream->answer_at = now;
        return;
    }
    uint64_t repeated = stream->received - frame->offset;
    if (repeated < payload.size) {
        buffer_add(&stream->incoming, payload.bytes + repeated, payload.size - (size_t)repeated);
        stream->received += payload.size - repeated;
    }
    if (frame->is_probe || stream->received - stream->reported > WINDOW / 4) {
        stream->answer_at = now;
    } else if (payload.size > 0) {
        stream->answer_at = fmin(stream->answer_at, now + ANSWER_DELAY);
    }
}

bool stream_receive(struct stream *stream, const Fray__Cluster__Frame *frame,
                    stream_payload payload, double now)
{
    if (frame->acknowledged > stream->highest_sent || frame->missed_round > stream->round ||
        frame->round == 0) {
        return false;
    }
    if (stream->incoming.size == 0 && stream->incoming.capacity > KEPT_CAPACITY) {
        buffer_free(&stream->incoming);
    }
    read_answer(stream, frame, now);
    read_payload(stream, frame, payload, now);
    return true;
}

static size_t sendable(const struct stream *stream)
{
    uint64_t end = stream->acknowledged + WINDOW;
    return (size_t)((end < written(stream) ? end : written(stream)) - stream->sent);
}

bool stream_can_send(const struct stream *stream)
{
    return sendable(stream) > 0;
}

double stream_due_at(const struct stream *stream)
{
    if (stream_can_send(stream)) {
        return fmax(stream->next_frame_at, fmin(stream->send_at, stream->answer_at));
    }
    double probe_at = stream->sent > stream->acknowledged ? stream->probe_at : INFINITY;
    return fmax(stream->next_frame_at, fmin(stream->answer_at, probe_at));
}

stream_payload stream_next_frame(struct stream *stream, Fray__Cluster__Frame *frame, double now)
{
    bool is_waiting = stream->sent > stream->acknowledged;
    frame->offset = stream->sent;
    frame->round = stream->round;
    frame->acknowledged = stream->received;
    frame->missed_round = stream->missed_round;
    frame->is_probe = is_waiting && now >= stream->probe_at;
    if (frame->is_probe || !is_waiting) {
        stream->probe_at = now + PROBE_DELAY;
    }
    stream->reported = stream->received;
    stream->missed_round = 0;
    stream->answer_at = INFINITY;
    stream->next_frame_at = now + FRAME_SPACING;

    stream_payload payload = {.size = sendable(stream)};
    if (payload.size > 0) {
        payload.size = payload.size < MAX_PAYLOAD ? payload.size : MAX_PAYLOAD;
        payload.bytes = stream->outgoing.data + (stream->sent - stream->base);
        stream->sent += payload.size;
    }
    if (stream->highest_sent < stream->sent) {
        stream->highest_sent = stream->sent;
    }
    return payload;
}
