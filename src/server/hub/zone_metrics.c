/* The metrics that have a `zone` label. A zone's copies are added together. */
#include "server/hub/metrics.h"

#include "fray/defs.h"
#include "memory/heap.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef struct zone_sum {
    const char *id; /* null if it is not shown */
    uint32_t copies, players, creatures;
    double p99; /* of the slowest copy */
    timing_totals totals;
} zone_sum;

/* By their numbers in the newest content. The caller frees them. */
static zone_sum *sum_zones(const zone_list *zones)
{
    const fray_defs *defs = zones->content->defs;
    uint32_t count = fray_defs_count(defs, FRAY_KIND_ZONE);
    zone_sum *sums = heap_zeroed(count + 1, sizeof *sums);
    for (fray_def def = 1; !zones->setup.is_in_cluster && def <= count; def++) {
        sums[def].id = fray_defs_id(defs, FRAY_KIND_ZONE, def);
    }
    for (size_t i = 0; i < zones->ended_count; i++) {
        sums[fray_defs_find(defs, FRAY_KIND_ZONE, zones->ended[i].id)].totals =
            zones->ended[i].totals;
    }
    for (size_t i = 0; i < zones->count; i++) {
        const char *id = zone_id(zones->items[i]);
        const zone_timing *timing = zone_timings(zones->items[i]);
        zone_sum *sum = &sums[fray_defs_find(defs, FRAY_KIND_ZONE, id)];
        sum->id = id;
        sum->copies++;
        sum->players += timing->players;
        sum->creatures += timing->creatures;
        sum->p99 = fmax(sum->p99, timing_recent_p99(timing));
        timing_add_totals(&sum->totals, timing);
    }
    return sums;
}

/* Prometheus's format has fewer escapes than JSON: these two, and one for a line break. */
static void add_label_value(buffer *out, const char *text)
{
    buffer clean = {0};
    text_add_line(&clean, text);
    buffer_add_text(out, "\"");
    for (size_t i = 0; i < clean.size; i++) {
        buffer_add_text(out, clean.data[i] == '"' || clean.data[i] == '\\' ? "\\" : "");
        buffer_add(out, &clean.data[i], 1);
    }
    buffer_add_text(out, "\"");
    buffer_free(&clean);
}

/* Writes a series up to where its next label or its closing brace goes. */
static void open_series(buffer *out, const char *name, const zone_sum *zone)
{
    buffer_print(out, "fray_%s{zone=", name);
    add_label_value(out, zone->id);
}

static void add_copies(buffer *out, const char *name, const zone_sum *zone)
{
    open_series(out, name, zone);
    buffer_print(out, "} %" PRIu32 "\n", zone->copies);
}

static void add_players(buffer *out, const char *name, const zone_sum *zone)
{
    open_series(out, name, zone);
    buffer_print(out, "} %" PRIu32 "\n", zone->players);
}

static void add_creatures(buffer *out, const char *name, const zone_sum *zone)
{
    open_series(out, name, zone);
    buffer_print(out, "} %" PRIu32 "\n", zone->creatures);
}

static void add_phases(buffer *out, const char *name, const zone_sum *zone)
{
    for (int phase = 0; phase < TIMING_PHASE_COUNT; phase++) {
        open_series(out, name, zone);
        buffer_print(out, ",phase=\"%s\"} %.9f\n", timing_phase_name(phase),
                     zone->totals.phase_seconds[phase]);
    }
}

static void add_ticks(buffer *out, const char *name, const zone_sum *zone)
{
    (void)name;
    const timing_totals *timing = &zone->totals;
    uint64_t ticks = 0;
    double seconds = 0;
    for (int bucket = 0; bucket < TIMING_BUCKET_COUNT; bucket++) {
        ticks += timing->buckets[bucket];
        open_series(out, "tick_seconds_bucket", zone);
        if (bucket + 1 < TIMING_BUCKET_COUNT) {
            buffer_print(out, ",le=\"%g\"} %" PRIu64 "\n", timing_bucket_bound(bucket), ticks);
        } else {
            buffer_print(out, ",le=\"+Inf\"} %" PRIu64 "\n", ticks);
        }
    }
    for (int phase = 0; phase < TIMING_PHASE_COUNT; phase++) {
        seconds += timing->phase_seconds[phase];
    }
    open_series(out, "tick_seconds_sum", zone);
    buffer_print(out, "} %.9f\n", seconds);
    open_series(out, "tick_seconds_count", zone);
    buffer_print(out, "} %" PRIu64 "\n", ticks);
}

static void add_recent_ticks(buffer *out, const char *name, const zone_sum *zone)
{
    open_series(out, name, zone);
    buffer_print(out, "} %.6f\n", zone->p99);
}

void metrics_add_zones(const zone_list *zones, buffer *out)
{
    static const struct {
        const char *name, *type, *help;
        void (*add)(buffer *out, const char *name, const zone_sum *zone);
    } by_zone[] = {
        {"copies", "gauge", "Copies of the zone that run here.", add_copies},
        {"players", "gauge", "Players in the zone.", add_players},
        {"creatures", "gauge", "Creatures in the zone, players included.", add_creatures},
        {"tick_seconds", "histogram", "The length of a whole tick.", add_ticks},
        {"tick_p99_seconds", "gauge", "The 99th percentile of the last 600 ticks.",
         add_recent_ticks},
        {"tick_phase_seconds_total", "counter", "Time spent in each phase of the tick.",
         add_phases},
    };
    zone_sum *sums = sum_zones(zones);
    for (size_t i = 0; i < COUNT_OF(by_zone); i++) {
        metrics_add_heading(out, by_zone[i].name, by_zone[i].type, by_zone[i].help);
        for (fray_def def = 1; def <= fray_defs_count(zones->content->defs, FRAY_KIND_ZONE);
             def++) {
            if (sums[def].id != NULL) {
                by_zone[i].add(out, by_zone[i].name, &sums[def]);
            }
        }
    }
    free(sums);
}
