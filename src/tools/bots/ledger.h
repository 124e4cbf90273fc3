/* What a load test has counted and timed, and its report. */
#ifndef TOOLS_BOTS_LEDGER_H
#define TOOLS_BOTS_LEDGER_H

#include "fray/base.h"

#include <stdio.h>

enum {
    LEDGER_BUCKETS_A_SECOND = 10000,
    LEDGER_BUCKETS = 10 * LEDGER_BUCKETS_A_SECOND,
    LEDGER_MOST_REASONS = 8,
    LEDGER_REASON_SIZE = 256
};

typedef struct ledger_times {
    uint32_t buckets[LEDGER_BUCKETS]; /* the last also holds all that are longer */
    uint64_t count;
    double longest; /* seconds */
} ledger_times;

/* What is counted only once every bot has joined or failed to. */
typedef struct ledger_play {
    double seconds;
    uint64_t snapshots, missed_ticks, sightings;
    uint64_t bytes_received, bytes_sent, inputs;
    uint64_t fighters, blows, kills, deaths;
    ledger_times snapshot_gaps, round_trips, input_delays;
} ledger_play;

typedef struct ledger_reason {
    char text[LEDGER_REASON_SIZE];
    uint64_t count;
} ledger_reason;

/* Start from all zeros. It is too large for a stack. */
typedef struct ledger {
    uint64_t bots, connected, failed, dropped;
    bool is_timing;
    ledger_play play;
    ledger_times joins;
    ledger_reason reasons[LEDGER_MOST_REASONS]; /* why bots failed or were dropped */
    size_t reason_count;
    double busy; /* the share of a core that the bots themselves used during play */
} ledger;

void ledger_time(ledger_times *times, double seconds);

/* Counts one more bot lost for this reason, which is copied. */
void ledger_blame(ledger *book, const char *reason);

void ledger_print(const ledger *book, FILE *out);
fray_status ledger_print_json(const ledger *book, FILE *out);

#endif
