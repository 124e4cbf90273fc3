/*
 * Links to the other nodes of a cluster, for the hub's thread. Messages to one node arrive exactly
 * once and in order, whatever their size, unless the link is forgotten first. Those sent within a
 * few milliseconds share one message of the bus. Only opening and closing block.
 */
#ifndef SERVER_BUS_LINKS_H
#define SERVER_BUS_LINKS_H

#include "server/base/node.h"
#include "server/base/options.h"
#include "server/base/zone_message.h"

/* Both lead to a call of links_poll. */
typedef struct bus_waker {
    void (*now)(void *context);                   /* called on any thread */
    void (*after)(void *context, double seconds); /* on the hub's; the earliest request stands */
    void *context;
} bus_waker;

typedef struct link_counters {
    uint64_t frames_sent, frames_received; /* messages of the bus */
    uint64_t bytes_sent, bytes_received;
    uint64_t resends;   /* times that a link went back to what a node had missed */
    uint64_t malformed; /* frames and messages that were dropped as such */
    uint64_t unknown;   /* messages of a type that only a later release knows */
    uint64_t backlog;   /* bytes that are not yet acknowledged */
} link_counters;

/* Null, having logged where and why, if NATS cannot be reached. */
struct links *links_open(const server_options *options, const char *cluster_id, bus_waker waker);

/* Sends what it can first. Null is allowed. */
void links_close(struct links *links);

/* Call it on each joining. It forgets every link. */
void links_set_node(struct links *links, node_id self);

/* From now on, orders may wait up to a quarter of a tick on a busy link, to share a frame. */
void links_set_tick_rate(struct links *links, int tick_rate);

/* Takes the message, which must be of a type before ZONE_MESSAGE_FIRST_LOCAL. */
void links_send(struct links *links, node_id to, zone_message *message);

/*
 * Publishes, resends and acknowledges. Returns the messages that have arrived, each with its sender
 * in `node`.
 */
queue links_poll(struct links *links);

/* The node has left for good. It is ignored from now on, and told so if it writes again. */
void links_forget(struct links *links, node_id node);

/* Whether something to that node has been unacknowledged for over a second, or too much is. */
bool links_is_congested(const struct links *links, node_id node);

/* Whether this node's own echo has come back through NATS within 1.5 s. */
bool links_is_connected(const struct links *links);

/* Whether another node has said that this one was evicted. */
bool links_is_disowned(const struct links *links);

link_counters links_counters(const struct links *links);

#endif
