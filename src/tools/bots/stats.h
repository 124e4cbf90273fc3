/* What a load test has counted and timed, and its report. */
#ifndef TOOLS_BOTS_STATS_H
#define TOOLS_BOTS_STATS_H

#include "fray/base.h"

#include <stdio.h>

enum {
    HISTOGRAM_BUCKETS_PER_SECOND = 10000,
    HISTOGRAM_BUCKETS = 10 * HISTOGRAM_BUCKETS_PER_SECOND,
    STATS_MAX_REASONS = 8,
    STATS_REASON_SIZE = 256
};

typedef struct histogram {
    uint32_t buckets[HISTOGRAM_BUCKETS]; /* the last also holds all that are longer */
    uint64_t count;
    double longest; /* seconds */
} histogram;

/* What is counted only once every bot has joined or failed to. */
typedef struct play_stats {
    double seconds;
    uint64_t snapshots, missed_ticks, creatures_seen;
    uint64_t bytes_received, bytes_sent, inputs;
    uint64_t fighters, blows, kills, deaths;
    histogram snapshot_gaps, round_trips, input_delays;
} play_stats;

typedef struct loss_reason {
    char text[STATS_REASON_SIZE];
    uint64_t count;
} loss_reason;

/* Start from all zeros. It is too large for a stack. */
typedef struct load_stats {
    uint64_t bots, signed_in, connected, failed, dropped;
    bool is_timing;
    play_stats play;
    histogram joins;
    loss_reason reasons[STATS_MAX_REASONS]; /* why bots failed or were dropped */
    size_t reason_count;
    double busy; /* the share of a core that the bots themselves used during play */
} load_stats;

void histogram_add(histogram *times, double seconds);

/* Counts one more bot lost for this reason, which is copied. */
void stats_add_reason(load_stats *stats, const char *reason);

void stats_print(const load_stats *stats, FILE *out);
fray_status stats_print_json(const load_stats *stats, FILE *out);

#endif
