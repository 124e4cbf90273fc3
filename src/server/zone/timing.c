/* Where a zone's time goes. */
#include "server/zone/timing.h"

#include "server/base/clock.h"

#include <math.h>

void timing_start_tick(zone_timing *timing)
{
    timing->tick_start = clock_now();
    timing->phase_start = timing->tick_start;
    timing->next_tick = timing->tick_start;
}

void timing_end_phase(zone_timing *timing, int phase)
{
    double now = clock_now();
    if (phase < TIMING_PHASE_COUNT) {
        timing->phase_seconds[phase] = timing->phase_seconds[phase] + now - timing->phase_start;
    }
    timing->phase_start = now;
}

void timing_end_tick(zone_timing *timing, double seconds_of_sleep)
{
    double length = timing->phase_start - timing->tick_start;
    int bucket = 0;
    while (length > timing_bucket_bound(bucket)) {
        bucket++;
    }
    timing->buckets[bucket]++;
    timing->recent[timing->ticks % TIMING_RECENT_TICKS] = (float)length;
    timing->ticks++;
    timing->next_tick = timing->phase_start + seconds_of_sleep;
}

void timing_add_totals(timing_totals *totals, const zone_timing *timing)
{
    for (int phase = 0; phase < TIMING_PHASE_COUNT; phase++) {
        totals->phase_seconds[phase] += timing->phase_seconds[phase];
    }
    for (int bucket = 0; bucket < TIMING_BUCKET_COUNT; bucket++) {
        totals->buckets[bucket] += timing->buckets[bucket];
    }
}

double timing_recent_p99(const zone_timing *timing)
{
    uint64_t ticks = timing->ticks;
    size_t count = ticks < TIMING_RECENT_TICKS ? (size_t)ticks : TIMING_RECENT_TICKS;
    float longest[TIMING_RECENT_TICKS / 100 + 1] = {0}; /* in falling order */
    size_t last = count / 100;
    for (size_t i = 0; i < count; i++) {
        float length = timing->recent[i];
        for (size_t place = 0; length > longest[last]; place++) {
            float shorter = fminf(length, longest[place]);
            longest[place] = fmaxf(length, longest[place]);
            length = shorter;
        }
    }
    return longest[last];
}

const char *timing_phase_name(int phase)
{
    /* The inbox's label was released as "letters". */
    static const char *const names[] = {"letters", "snapshots", "saves"};
    return phase < TIMING_INBOX ? fray_phase_name((fray_phase)phase) : names[phase - TIMING_INBOX];
}

double timing_bucket_bound(int bucket)
{
    static const double bounds[TIMING_BUCKET_COUNT] = {
        0.0001, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.1, 0.25, 1, INFINITY};
    return bounds[bucket];
}
