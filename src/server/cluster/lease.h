/*
 * Who belongs to the cluster. Each node's lease is a counter in its row, which every flush raises.
 * A node that has watched another's stand still for LEASE_SECONDS deletes that row, and with it the
 * right to write. Only time in which the watcher could itself write counts, so no clocks are
 * compared, and nobody is replaced for an outage of the database.
 */
#ifndef SERVER_CLUSTER_LEASE_H
#define SERVER_CLUSTER_LEASE_H

#include "server/cluster/cluster.h"

enum {
    LEASE_SECONDS = 8
};

/* Before each regular flush: tells the hosts how this node is doing, or tries to join again. */
void lease_renew(struct cluster *cluster);

/* After each flush. It may set `must_start_over`. */
void lease_read_report(struct cluster *cluster, const flush_report *report);

/* Reads a ZONE_MESSAGE_STATUS. */
void lease_read_status(struct cluster *cluster, const zone_message *status);

/*
 * Why this node's zones should stand still, or null. Play that players cannot see is unfair to
 * them, and play that cannot be saved will be lost if other nodes are about to replace this one.
 */
const char *lease_reason_to_pause(const struct cluster *cluster);

/*
 * Writes what is unsaved if it still may, gives up its row, and joins as a new node. The caller has
 * dropped every zone and session.
 */
void lease_start_over(struct cluster *cluster);

#endif
