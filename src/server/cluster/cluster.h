/*
 * This node's place among the others: who they are, and how to send to them. A server that runs
 * alone is a cluster of one node, with no bus.
 */
#ifndef SERVER_CLUSTER_CLUSTER_H
#define SERVER_CLUSTER_CLUSTER_H

#include "server/base/id_map.h"
#include "server/base/options.h"
#include "server/base/zone_message.h"
#include "server/bus/links.h"
#include "server/storage/persistence.h"

/* Another node. */
typedef struct cluster_peer {
    node_record record;        /* only its id, until it has been seen in the database */
    uint64_t met_after;        /* the number of the last flush that began before it was heard of */
    double silence;            /* seconds for which its lease has been seen to stand still */
    double heard_at, saved_at; /* by its last ZONE_MESSAGE_STATUS, on this node's clock */
    double seconds_unlike;     /* for which its content or simulation version has differed */
} cluster_peer;

struct cluster {
    const server_options *options;
    struct persistence *persistence;
    struct links *links; /* null if it runs alone */
    mailbox *inbox;      /* the hub's, for what it sends to itself */
    /* This node's host, which takes a gateway's messages without the wait of a mailbox. */
    void (*to_host)(void *host, zone_message *message);
    void *host;

    node_record self;    /* its id is 0 while it is joining again */
    id_map peers;        /* of cluster_peer */
    id_map departed;     /* the nodes that have left for good; each value is the cluster */
    uint64_t departures; /* of nodes, and of the last zones from draining ones */
    size_t hosts_picked;

    /* See lease.h. */
    double saved_at, listed_at; /* when the last flush that did each began */
    double seconds_cut_off;
    bool was_on_bus, must_start_over, is_joining;
    uint64_t evictions;
};

/* Adds this node to the database, and connects to the bus. Logs why if it cannot. */
bool cluster_open(struct cluster *cluster, double clock_origin, bus_waker waker);
void cluster_close(struct cluster *cluster);

static inline bool cluster_is_alone(const struct cluster *cluster)
{
    return cluster->options->nats_url == NULL;
}

/* Each takes ownership of the message. What is sent to a node that has left is dropped. */
void cluster_send(struct cluster *cluster, node_id to, zone_message *message);
void cluster_send_to_host(struct cluster *cluster, node_id to, zone_message *message);

/* To each node with any of these roles, this one included. It must own only its bytes. */
void cluster_broadcast(struct cluster *cluster, unsigned roles, zone_message *message);

/* The same without this node. The message stays the caller's. */
void cluster_send_to_peers(struct cluster *cluster, unsigned roles, const zone_message *message);

/* The messages that have come from other nodes. */
queue cluster_receive(struct cluster *cluster);

/* Whether a node has left for good. One that is new to this node is taken to be there, for now. */
bool cluster_has_left(struct cluster *cluster, node_id node);

/* Whether messages to it are piling up. */
bool cluster_is_congested(const struct cluster *cluster, node_id node);

/* Whether the bus is down, or that node has missed several renewals of its lease. */
bool cluster_is_out_of_touch(const struct cluster *cluster, node_id node);

/* Any host that is at work, and this node if it is one. 0 if there is none. */
node_id cluster_pick_host(struct cluster *cluster);

/* Whether new zones may be given to it. */
bool cluster_takes_zones(const cluster_peer *node);

/* Whether any node but this one takes zones. */
bool cluster_has_other_host(const struct cluster *cluster);

/* Whether it has this node's content and simulation version. */
bool cluster_is_alike(const struct cluster *cluster, const node_record *node);

/* By rising id, starting from null. Null after the last. */
cluster_peer *cluster_next_peer(const struct cluster *cluster, const cluster_peer *previous);

/* For lease.c. The first finds or adds a peer, and is null for one that has left. */
cluster_peer *cluster_meet(struct cluster *cluster, node_id node);
void cluster_forget(struct cluster *cluster, node_id node);

#endif
