/* A load test's figures, as text and as JSON. */
#include "tools/bots/stats.h"

#include "tools/json_builder.h"
#include "tools/print.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    FIGURE_COUNT = 16,
    TIMING_COUNT = 4
};

typedef struct figure {
    const char *key, *label;
    double value;
    bool is_count;
} figure;

typedef struct timing {
    const char *key, *label;
    const histogram *times;
} timing;

/* The rows that both reports are made from. */
typedef struct rows {
    figure figures[FIGURE_COUNT];
    timing timings[TIMING_COUNT];
} rows;

void histogram_add(histogram *times, double seconds)
{
    double bucket = fmin(fmax(seconds, 0) * HISTOGRAM_BUCKETS_PER_SECOND, HISTOGRAM_BUCKETS - 1);
    times->buckets[(size_t)bucket]++;
    times->count++;
    times->longest = fmax(times->longest, seconds);
}

void stats_add_reason(load_stats *stats, const char *reason)
{
    for (size_t i = 0; i < stats->reason_count; i++) {
        if (strncmp(stats->reasons[i].text, reason, STATS_REASON_SIZE - 1) == 0) {
            stats->reasons[i].count++;
            return;
        }
    }
    if (stats->reason_count < STATS_MAX_REASONS) {
        bool is_last = stats->reason_count + 1 == STATS_MAX_REASONS;
        snprintf(stats->reasons[stats->reason_count++].text, STATS_REASON_SIZE, "%s",
                 is_last ? "other reasons" : reason);
    }
    stats->reasons[stats->reason_count - 1].count++;
}

/* In milliseconds, rounded up. NaN if nothing was timed. */
static double percentile(const histogram *times, double share)
{
    uint64_t rank = (uint64_t)ceil(share * (double)times->count);
    uint64_t passed = 0;
    if (times->count == 0) {
        return NAN;
    }
    for (size_t bucket = 0; bucket + 1 < HISTOGRAM_BUCKETS; bucket++) {
        passed += times->buckets[bucket];
        if (passed >= rank) {
            return 1e3 * fmin((double)(bucket + 1) / HISTOGRAM_BUCKETS_PER_SECOND, times->longest);
        }
    }
    return 1e3 * times->longest;
}

static double per(uint64_t amount, double whole)
{
    return whole > 0 ? (double)amount / whole : 0;
}

static rows rows_of(const load_stats *stats)
{
    const play_stats *play = &stats->play;
    double bot_seconds = play->seconds * (double)stats->connected;
    return (rows){
        {
            {"bots", "Bots", (double)stats->bots, true},
            {"connected", "  joined the game", (double)stats->connected, true},
            {"failed", "  could not join", (double)stats->failed, true},
            {"dropped", "  were dropped", (double)stats->dropped, true},
            {"fighters", "  struck a blow", (double)play->fighters, true},
            {"seconds", "Seconds of play", play->seconds, false},
            {"blows", "Blows struck", (double)play->blows, true},
            {"kills", "Kills", (double)play->kills, true},
            {"deaths", "Deaths", (double)play->deaths, true},
            {"missed_ticks", "Ticks without a snapshot", (double)play->missed_ticks, true},
            {"in_view", "Creatures in a view", per(play->creatures_seen, (double)play->snapshots),
             false},
            {"snapshots_per_second", "Snapshots a second, each", per(play->snapshots, bot_seconds),
             false},
            {"inputs_per_second", "Inputs a second, each", per(play->inputs, bot_seconds), false},
            {"received_bytes_per_second", "Bytes a second in, each",
             per(play->bytes_received, bot_seconds), false},
            {"sent_bytes_per_second", "Bytes a second out, each",
             per(play->bytes_sent, bot_seconds), false},
            {"busy_percent", "The bots' own CPU, %", 100 * stats->busy, false},
        },
        {
            {"join_ms", "Joining", &stats->joins},
            {"snapshot_gap_ms", "Between snapshots", &play->snapshot_gaps},
            {"round_trip_ms", "Round trip", &play->round_trips},
            {"input_delay_ms", "From input to snapshot", &play->input_delays},
        },
    };
}

static void print_timings(const rows *all, FILE *out)
{
    fprintf(out, "\n%-26s %9s %9s %9s\n", "Milliseconds", "median", "p99", "longest");
    for (const timing *row = all->timings; row < all->timings + TIMING_COUNT; row++) {
        if (row->times->count > 0) {
            fprintf(out, "%-26s %9.1f %9.1f %9.1f\n", row->label, percentile(row->times, 0.5),
                    percentile(row->times, 0.99), percentile(row->times, 1));
        }
    }
}

void stats_print(const load_stats *stats, FILE *out)
{
    const rows all = rows_of(stats);
    for (const figure *row = all.figures; row < all.figures + FIGURE_COUNT; row++) {
        fprintf(out, "%-26s %9.*f\n", row->label, row->is_count ? 0 : 1, row->value);
    }
    if (stats->connected > 0) {
        print_timings(&all, out);
    }
    fputs(stats->reason_count > 0 ? "\nWhy bots were lost\n" : "", out);
    for (size_t i = 0; i < stats->reason_count; i++) {
        print_line(out, "%7" PRIu64 "  %s", stats->reasons[i].count, stats->reasons[i].text);
    }
}

static void add_timings(json_builder *doc, const rows *all)
{
    for (const timing *row = all->timings; row < all->timings + TIMING_COUNT; row++) {
        json_t *entry = json_builder_add_object(doc, doc->root, row->key);
        json_builder_add_number(doc, entry, "median", percentile(row->times, 0.5));
        json_builder_add_number(doc, entry, "p99", percentile(row->times, 0.99));
        json_builder_add_number(doc, entry, "longest", percentile(row->times, 1));
    }
}

fray_status stats_print_json(const load_stats *stats, FILE *out)
{
    const rows all = rows_of(stats);
    json_builder doc = json_builder_begin();
    for (const figure *row = all.figures; row < all.figures + FIGURE_COUNT; row++) {
        if (row->is_count) {
            json_builder_add_integer(&doc, doc.root, row->key, (int64_t)row->value);
        } else {
            json_builder_add_number(&doc, doc.root, row->key, row->value);
        }
    }
    add_timings(&doc, &all);
    json_t *reasons = json_builder_add_array(&doc, doc.root, "reasons");
    for (size_t i = 0; i < stats->reason_count; i++) {
        json_t *entry = json_builder_add_object(&doc, reasons, NULL);
        json_builder_add_text(&doc, entry, "text", stats->reasons[i].text);
        json_builder_add_integer(&doc, entry, "bots", (int64_t)stats->reasons[i].count);
    }
    fray_status status = json_builder_write(&doc, out, true);
    json_builder_free(&doc);
    return status;
}
