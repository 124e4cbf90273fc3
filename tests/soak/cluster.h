/* The nodes of a simulated cluster, for the files that run it and do things to it. */
#ifndef TESTS_SOAK_CLUSTER_H
#define TESTS_SOAK_CLUSTER_H

#include "soak/simulation.h"

enum {
    CLUSTER_MAX_NODES = 5
};

typedef struct test_node {
    machine_node process;
    server_options options;
} test_node;

typedef struct test_cluster {
    fr_random random;
    test_node nodes[CLUSTER_MAX_NODES];
    size_t node_count;
} test_cluster;

extern test_cluster cluster;

/* nodes.c */

void nodes_open(void);

/* 0 while it is not running, or is joining again. */
node_id node_id_of(const test_node *node);

/* One that has any of these roles, running or not. */
test_node *nodes_draw(unsigned roles);

/* For a bot: a gateway that accepts connections, or null. */
machine_node *nodes_draw_gateway(fr_random *random);

/* Each does nothing unless the node is in a state for it. A start fails if a service is down. */
void node_start(test_node *node);
void node_stop(test_node *node);
void node_kill(test_node *node);
void node_set_frozen(test_node *node, bool is_frozen);
void node_cut_off(test_node *node, bool from_bus, bool from_database);
void node_drain(test_node *node, bool is_draining);
void node_reload(test_node *node);

/* cluster.c */

/* Lets time pass, and audits the database meanwhile. */
void cluster_pass(double seconds);

/*
 * Waits a few seconds for a host to be in the middle of a warp, a trade or the move of a zone, and
 * returns it. Failing that, it returns any host.
 */
test_node *cluster_await_busy_host(void);

/* Ends every fault and starts every node. All must then be well within half a minute. */
void cluster_settle(void);

/* agreement.c: what the nodes, which must all be running, disagree on just now; or null. */
const char *agreement_find_fault(void);

/* episodes.c: one row of the manual's table of failures, in a cluster that has settled. */
void episodes_run_one(size_t number);

/* chaos.c: faults of every kind at once, under which only safety is promised. */
void chaos_run(double seconds);

#endif
