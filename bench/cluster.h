/* A cluster for a benchmark: private services, and nodes that serve one folder's world. */
#ifndef BENCH_CLUSTER_H
#define BENCH_CLUSTER_H

#include "server.h"

enum {
    CLUSTER_GATEWAYS = 2,
    CLUSTER_MAX_HOSTS = 4,
    CLUSTER_LINE_SIZE = 512
};

typedef struct local_cluster {
    const char *folder;
    char database[CLUSTER_LINE_SIZE], nats[CLUSTER_LINE_SIZE]; /* URLs */
    server_process gateways[CLUSTER_GATEWAYS];
    server_process hosts[CLUSTER_MAX_HOSTS]; /* named host1, host2 and so on */
    size_t host_count;
} local_cluster;

/* Its database begins as a copy of the folder's fray.db. Returns once every host can take zones. */
local_cluster cluster_start(const char *folder, size_t hosts);
void cluster_stop(local_cluster *cluster);

/* Runs `fray cluster ACTION HOST`, which must succeed. */
void cluster_operate(const local_cluster *cluster, const char *action, const char *host);

/* The last takes its place. */
void cluster_kill_first_host(local_cluster *cluster);

/* The CPU time so far of "postgresql" or "nats", with that of processes that have ended. */
double cluster_service_seconds(const local_cluster *cluster, const char *service);

/* The result of a query for one number. */
double cluster_query(const local_cluster *cluster, const char *sql);

#endif
