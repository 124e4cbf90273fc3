/* A stream to each node, carried in frames on the bus. */
#include "server/bus/links.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/rate_limiter.h"
#include "server/bus/bus.h"
#include "server/bus/codec.h"
#include "server/bus/stream.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAME_VERSION = 1,
    MAX_LINKS = 1024 /* frames from any more nodes are refused */
};

static const double ECHO_INTERVAL = 0.4;
static const double ECHO_TIMEOUT = 1.5;
static const double BURST_SECONDS = 0.003;
static const double ORDER_FRAMES_PER_TICK = 4;
static const rate_limit COMPLAINTS = {.burst = 5, .seconds = 50};
static const rate_limit DISOWNINGS = {.burst = 20, .seconds = 1};

typedef struct node_link {
    node_id node;
    struct stream stream;
    codec_state codec;
    double posted_at; /* its last frame */
} node_link;

struct links {
    struct bus *bus;
    bus_waker waker;
    mailbox inbox;  /* of bus_messages */
    queue outbox;   /* likewise */
    double wake_at; /* the earliest that has been asked of the waker since the last poll */

    double order_spacing; /* seconds */

    node_id self;
    node_link *items;
    size_t count, capacity;
    node_id *forgotten;
    size_t forgotten_count, forgotten_capacity;
    bool is_disowned;

    double next_echo_at, echoed_at;
    rate_limiter complaints, disownings;
    link_counters counters;
    arena scratch;
};

struct links *links_open(const server_options *options, const char *cluster_id, bus_waker waker)
{
    struct links *links = heap_zeroed(1, sizeof *links);
    links->waker = waker;
    links->wake_at = INFINITY;
    mailbox_open(&links->inbox, waker.now, waker.context);
    links->bus = bus_open(options, cluster_id, &links->inbox);
    if (links->bus == NULL) {
        mailbox_close(&links->inbox);
        free(links);
        return NULL;
    }
    links->echoed_at = clock_now();
    return links;
}

static node_link *find_link(const struct links *links, node_id node)
{
    for (size_t i = 0; i < links->count; i++) {
        if (links->items[i].node == node) {
            return &links->items[i];
        }
    }
    return NULL;
}

static bool is_forgotten(const struct links *links, node_id node)
{
    for (size_t i = 0; i < links->forgotten_count; i++) {
        if (links->forgotten[i] == node) {
            return true;
        }
    }
    return false;
}

/* Makes it if there is none. Null if the node has been forgotten. */
static node_link *link_to(struct links *links, node_id node)
{
    node_link *link = find_link(links, node);
    if (link == NULL && !is_forgotten(links, node)) {
        HEAP_RESERVE(links->items, links->capacity, links->count + 1);
        link = &links->items[links->count++];
        *link = (node_link){.node = node};
        stream_open(&link->stream);
    }
    return link;
}

static void remove_link(struct links *links, node_link *link)
{
    stream_close(&link->stream);
    codec_close(&link->codec);
    *link = links->items[--links->count];
}

static void remove_links(struct links *links)
{
    while (links->count > 0) {
        remove_link(links, &links->items[0]);
    }
}

static void wake_by(struct links *links, double moment)
{
    if (moment < links->wake_at) {
        links->wake_at = moment;
        links->waker.after(links->waker.context, fmax(moment - clock_now(), 0));
    }
}

void links_set_node(struct links *links, node_id self)
{
    remove_links(links);
    if (links->self == 0) {
        links->echoed_at = clock_now();
    }
    links->self = self;
    links->is_disowned = false;
    links->next_echo_at = clock_now();
    bus_listen(links->bus, self);
    wake_by(links, links->next_echo_at);
}

void links_forget(struct links *links, node_id node)
{
    node_link *link = find_link(links, node);
    if (link != NULL) {
        remove_link(links, link);
    }
    if (!is_forgotten(links, node)) {
        HEAP_RESERVE(links->forgotten, links->forgotten_capacity, links->forgotten_count + 1);
        links->forgotten[links->forgotten_count++] = node;
    }
}

void links_set_tick_rate(struct links *links, int tick_rate)
{
    links->order_spacing = 1 / (ORDER_FRAMES_PER_TICK * tick_rate);
}

/*
 * A frame wakes half a dozen threads in three processes, which costs more than its bytes do. Orders
 * trickle in without end, and only wait for a tick anyway. Snapshots come in a burst.
 */
static double time_to_send(const struct links *links, const node_link *link, zone_message_type type,
                           double now)
{
    if (type == ZONE_MESSAGE_ORDERS) {
        return link->posted_at + links->order_spacing;
    }
    return type == ZONE_MESSAGE_PACKET ? now + BURST_SECONDS : now;
}

void links_send(struct links *links, node_id to, zone_message *message)
{
    node_link *link = link_to(links, to);
    if (link != NULL) {
        size_t before = link->stream.outgoing.size;
        double now = clock_now();
        arena_reset(&links->scratch);
        codec_write(&link->codec, &link->stream.outgoing, message, &links->scratch);
        stream_note_write(&link->stream, link->stream.outgoing.size - before, now,
                          time_to_send(links, link, message->type, now));
        wake_by(links, stream_due_at(&link->stream));
    }
    zone_message_free(message);
}

static void post_frame(struct links *links, node_id to, Fray__Cluster__Frame *frame,
                       stream_payload payload)
{
    frame->version = FRAME_VERSION;
    frame->from = links->self;
    frame->to = to;
    size_t header = fray__cluster__frame__get_packed_size(frame);
    size_t size = CODEC_SIZE_BYTES + header + payload.size;
    bus_message *message = heap_resize(NULL, sizeof *message + size, 1);
    *message = (bus_message){.to = to, .size = size};
    codec_put_size(message->bytes, header);
    fray__cluster__frame__pack(frame, message->bytes + CODEC_SIZE_BYTES);
    if (payload.size > 0) {
        memcpy(message->bytes + CODEC_SIZE_BYTES + header, payload.bytes, payload.size);
    }
    queue_push(&links->outbox, &message->link);
    links->counters.frames_sent++;
    links->counters.bytes_sent += size;
}

static void post_stream(struct links *links, node_link *link, double now)
{
    link->posted_at = now;
    do {
        Fray__Cluster__Frame frame = FRAY__CLUSTER__FRAME__INIT;
        stream_payload payload = stream_next_frame(&link->stream, &frame, now);
        post_frame(links, link->node, &frame, payload);
    } while (stream_can_send(&link->stream));
}

static void complain(struct links *links, node_id from, const char *problem, double now)
{
    links->counters.malformed++;
    if (!rate_limiter_take(&links->complaints, COMPLAINTS, now)) {
        return;
    }
    if (from > 0) {
        log_line(LOG_LEVEL_WARNING, "dropped a malformed message from node %" PRId64 " on NATS: %s",
                 from, problem);
    } else {
        log_line(LOG_LEVEL_WARNING, "dropped a malformed message from NATS: %s", problem);
    }
}

static void read_records(struct links *links, node_link *link, queue *arrived, double now)
{
    buffer *incoming = &link->stream.incoming;
    size_t used = 0;
    while (used < incoming->size) {
        arena_reset(&links->scratch);
        codec_record record =
            codec_read(&link->codec, incoming->data + used, incoming->size - used, &links->scratch);
        if (record.size == 0) {
            break;
        }
        used += record.size;
        links->counters.unknown += record.is_unknown;
        if (record.problem != NULL) {
            complain(links, link->node, record.problem, now);
        } else if (record.message != NULL) {
            record.message->node = link->node;
            queue_push(arrived, &record.message->link);
        }
    }
    if (used > 0) {
        incoming->size -= used;
        memmove(incoming->data, incoming->data + used, incoming->size);
    }
}

/* Returns what is wrong with it, or null. */
static const char *read_frame(struct links *links, const Fray__Cluster__Frame *frame,
                              stream_payload payload, queue *arrived, double now)
{
    if (frame->version != FRAME_VERSION) {
        return "it is of another version of the cluster's protocol";
    }
    if (frame->from <= 0 || frame->to <= 0) {
        return "it lacks a sender or a receiver";
    }
    if (frame->to != links->self) {
        return NULL; /* it was on its way when this node joined again */
    }
    if (frame->from == links->self) {
        links->echoed_at = now;
        return NULL;
    }
    if (frame->disowns) {
        links->is_disowned = true;
        return NULL;
    }
    if (links->count >= MAX_LINKS && find_link(links, frame->from) == NULL) {
        return "there are links to too many nodes";
    }
    node_link *link = link_to(links, frame->from);
    if (link == NULL) {
        if (rate_limiter_take(&links->disownings, DISOWNINGS, now)) {
            Fray__Cluster__Frame answer = FRAY__CLUSTER__FRAME__INIT;
            answer.disowns = true;
            post_frame(links, frame->from, &answer, (stream_payload){0});
        }
        return NULL;
    }
    uint64_t round = link->stream.round;
    if (!stream_receive(&link->stream, frame, payload, now)) {
        return "its numbers do not fit what was sent";
    }
    links->counters.resends += link->stream.round - round;
    read_records(links, link, arrived, now);
    return NULL;
}

static void read_message(struct links *links, const bus_message *message, queue *arrived,
                         double now)
{
    links->counters.frames_received++;
    links->counters.bytes_received += message->size;
    size_t header = message->size < CODEC_SIZE_BYTES ? SIZE_MAX : codec_get_size(message->bytes);
    const Fray__Cluster__Frame *unpacked = NULL;
    if (header < message->size && header <= message->size - CODEC_SIZE_BYTES) {
        arena_reset(&links->scratch);
        ProtobufCAllocator allocator = arena_allocator(&links->scratch);
        unpacked =
            fray__cluster__frame__unpack(&allocator, header, message->bytes + CODEC_SIZE_BYTES);
    }
    if (unpacked == NULL) {
        complain(links, 0, "it is not a frame", now);
        return;
    }
    Fray__Cluster__Frame frame = *unpacked; /* since its records use the scratch memory too */
    stream_payload payload = {message->bytes + CODEC_SIZE_BYTES + header,
                              message->size - CODEC_SIZE_BYTES - header};
    const char *problem = read_frame(links, &frame, payload, arrived, now);
    if (problem != NULL) {
        complain(links, frame.from, problem, now);
    }
}

/* Returns when there will be more. */
static double post_what_is_due(struct links *links, double now)
{
    if (now >= links->next_echo_at) {
        links->next_echo_at = now + ECHO_INTERVAL;
        Fray__Cluster__Frame echo = FRAY__CLUSTER__FRAME__INIT;
        post_frame(links, links->self, &echo, (stream_payload){0});
    }
    double next = links->next_echo_at;
    for (size_t i = 0; i < links->count; i++) {
        node_link *link = &links->items[i];
        if (now >= stream_due_at(&link->stream)) {
            post_stream(links, link, now);
        }
        next = fmin(next, stream_due_at(&link->stream));
    }
    return next;
}

queue links_poll(struct links *links)
{
    double now = clock_now();
    queue arrived = {0};
    queue messages = mailbox_collect(&links->inbox);
    for (bus_message *each = NULL; (each = queue_pop(&messages)) != NULL; free(each)) {
        read_message(links, each, &arrived, now);
    }
    links->wake_at = INFINITY;
    if (links->self != 0) {
        wake_by(links, post_what_is_due(links, now));
    }
    if (links->outbox.count > 0) {
        bus_publish(links->bus, &links->outbox);
    }
    return arrived;
}

void links_close(struct links *links)
{
    if (links == NULL) {
        return;
    }
    for (size_t i = 0; i < links->count; i++) {
        if (stream_can_send(&links->items[i].stream)) {
            post_stream(links, &links->items[i], clock_now());
        }
    }
    bus_publish(links->bus, &links->outbox);
    bus_close(links->bus);
    queue unread = mailbox_collect(&links->inbox);
    queue_free(&unread);
    mailbox_close(&links->inbox);
    remove_links(links);
    free(links->items);
    free(links->forgotten);
    arena_free(&links->scratch);
    free(links);
}

bool links_is_congested(const struct links *links, node_id node)
{
    const node_link *link = find_link(links, node);
    return link != NULL && stream_is_congested(&link->stream, clock_now());
}

bool links_is_connected(const struct links *links)
{
    return clock_now() - links->echoed_at <= ECHO_TIMEOUT;
}

bool links_is_disowned(const struct links *links)
{
    return links->is_disowned;
}

link_counters links_counters(const struct links *links)
{
    link_counters counters = links->counters;
    for (size_t i = 0; i < links->count; i++) {
        counters.backlog += stream_backlog(&links->items[i].stream);
    }
    return counters;
}
