/* The parts of the server benchmark: its world, and what the server says of itself. */
#ifndef BENCH_SERVER_H
#define BENCH_SERVER_H

#include "harness.h"

enum {
    SERVER_NPCS = 20000,
    SERVER_MOST_BUCKETS = 64
};

/* Writes the world's one file. Players reach the zone `field` all over it, or all in one spot. */
void server_write_world(const char *path, bool is_one_spot);

/* The field's lines of /metrics. */
typedef struct server_metrics {
    double players, creatures;
    double ticks, tick_seconds, snapshot_seconds;
    size_t bucket_count;
    double bounds[SERVER_MOST_BUCKETS];       /* seconds */
    double ticks_within[SERVER_MOST_BUCKETS]; /* each of those */
} server_metrics;

/* From the server on this port of the loopback address. */
server_metrics server_read_metrics(int port);

/* The least bound, in seconds, that this share of the ticks between two readings were within. */
double server_tick_percentile(const server_metrics *before, const server_metrics *after,
                              double share);

#endif
