/*
 * The message bus between the nodes of a cluster: NATS, or a simulated one in tests. It may lose,
 * delay, repeat and reorder messages, and links.h makes up for that. Only opening and closing it
 * block.
 */
#ifndef SERVER_BUS_BUS_H
#define SERVER_BUS_BUS_H

#include "server/base/node.h"
#include "server/base/options.h"
#include "server/base/queue.h"

enum {
    BUS_MAX_MESSAGE = 100 * 1024 /* bytes; a tenth of what NATS allows by default */
};

/* Freed with free(). */
typedef struct bus_message {
    queue_link link;
    node_id to;
    size_t size;
    uint8_t bytes[];
} bus_message;

/*
 * What arrives is posted to `inbox`, on any thread. Returns null, having logged where and why, if
 * NATS cannot be reached. After that it reconnects for as long as it takes.
 */
struct bus *bus_open(const server_options *options, const char *cluster_id, mailbox *inbox);

/* Gives what was published a second or two to leave. */
void bus_close(struct bus *bus);

/* Receives what is addressed to this node from now on, and no longer what is to the previous one.
 */
void bus_listen(struct bus *bus, node_id self);

/* Takes all of the bus_messages, and leaves the queue empty. */
void bus_publish(struct bus *bus, queue *messages);

#endif
