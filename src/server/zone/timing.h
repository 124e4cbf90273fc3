/* Where a zone's time goes. Its own thread writes these numbers, and any thread may read them. */
#ifndef SERVER_ZONE_TIMING_H
#define SERVER_ZONE_TIMING_H

#include "fray/host.h"

#include <stdatomic.h>

/* The server's phases follow those of the core. */
enum {
    TIMING_INBOX = FRAY_PHASE_DESPAWNS + 1,
    TIMING_SNAPSHOTS,
    TIMING_SAVES,
    TIMING_PHASE_COUNT,
    TIMING_BUCKET_COUNT = 14,
    TIMING_RECENT_TICKS = 600
};

typedef struct zone_timing {
    _Atomic double phase_seconds[TIMING_PHASE_COUNT];
    _Atomic uint64_t buckets[TIMING_BUCKET_COUNT]; /* a histogram of the lengths of ticks */
    _Atomic float recent[TIMING_RECENT_TICKS];     /* the latest lengths, as a ring */
    _Atomic uint64_t ticks;
    _Atomic double next_tick; /* when the present one began or, about, when the next will */
    _Atomic uint32_t creatures, players;
    double tick_start, phase_start; /* for the zone's thread only */
} zone_timing;

/* The counters of several zones together. */
typedef struct timing_totals {
    double phase_seconds[TIMING_PHASE_COUNT];
    uint64_t buckets[TIMING_BUCKET_COUNT];
} timing_totals;

void timing_add_totals(timing_totals *totals, const zone_timing *timing);

void timing_start_tick(zone_timing *timing);
void timing_end_phase(zone_timing *timing, int phase);
void timing_end_tick(zone_timing *timing, double seconds_of_sleep);

/* The seconds that 99% of the last TIMING_RECENT_TICKS took at most; 0 before the first tick. */
double timing_recent_p99(const zone_timing *timing);

const char *timing_phase_name(int phase);

/* In seconds; the last is infinite. */
double timing_bucket_bound(int bucket);

#endif
