/* The CPU and the bytes that keep 1,000 clients up to date, beside @colyseus/schema's views. */
#include "snapshots.h"
#include "benchmarks.h"
#include "process.h"

#include <stdlib.h>

enum {
    NUMBER_SIZE = 24
};

/* It inherits this thread's one core, for its collector's and compiler's threads too. */
static snapshots_result run_peer(snapshots_load load)
{
    const size_t values[] = {load.entities, SNAPSHOTS_CLIENTS, SNAPSHOTS_SEEN, load.warm_up_ticks,
                             load.timed_ticks};
    char texts[sizeof values / sizeof *values][NUMBER_SIZE];
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        (void)snprintf(texts[i], NUMBER_SIZE, "%zu", values[i]);
    }
    process peer =
        process_start((const char *[]){"node", "web/tools/run.js", "bench/snapshots_peer.ts",
                                       texts[0], texts[1], texts[2], texts[3], texts[4], NULL},
                      NULL);
    char line[128] = "";
    bool has_answered = fgets(line, sizeof line, peer.output) != NULL;
    bench_require(process_finish(peer, 0) == 0 && has_answered, "the snapshots peer failed");
    char *rest = NULL;
    double seconds = strtod(line, &rest);
    double sightings = SNAPSHOTS_CLIENTS * SNAPSHOTS_SEEN;
    return (snapshots_result){.nanoseconds = 1e9 * seconds / sightings,
                              .bytes = strtod(rest, NULL) / sightings};
}

void bench_snapshots(const bench_options *options)
{
    const snapshots_load fixed = {1000, false, 100, 300};
    const snapshots_load moving = {1000, true, 100, 300};
    const snapshots_load large = {10000, false, 100, 300};
    const snapshots_load large_and_short = {10000, false, 10, 30};
    snapshots_result roaming = snapshots_run_fray(moving);
    snapshots_result peer = {0};
    snapshots_result fray = {0};
    snapshots_result many = {0};
    snapshots_result peer_many = {0};
    if (!options->alone) {
        peer = run_peer(fixed);
        fray = snapshots_run_fray(fixed);
        many = snapshots_run_fray(large);
        peer_many = run_peer(large_and_short);
    }
    const bench_figure figures[] = {
        {"moving_ns_per_entity", "Fray, for one entity in one of 1,000 views that move",
         .value = roaming.nanoseconds},
        {"moving_bytes_per_entity", "all of a client's bytes, over the entities that it sees",
         roaming.bytes, BENCH_AT_MOST, 4},
        {"moving_seen", "entities in such a view", .value = roaming.seen},
        {"moving_entries", "those that enter it in a tick", .value = roaming.entries},
        {"peer_ns_per_entity", "@colyseus/schema, with fixed views of 100",
         .value = peer.nanoseconds},
        {"peer_bytes_per_entity", "its bytes", .value = peer.bytes},
        {"moving_ratio", "peer_ns_per_entity / moving_ns_per_entity",
         peer.nanoseconds / roaming.nanoseconds, BENCH_AT_LEAST, 10},
        {"ns_per_entity", "Fray, with the peer's fixed views", .value = fray.nanoseconds},
        {"bytes_per_entity", "its bytes", .value = fray.bytes},
        {"ratio", "peer_ns_per_entity / ns_per_entity",
         .value = peer.nanoseconds / fray.nanoseconds},
        {"ns_per_entity_10k", "Fray, when the zone holds 10,000", .value = many.nanoseconds},
        {"peer_ns_per_entity_10k", "the peer there", .value = peer_many.nanoseconds},
    };
    enum {
        WITHOUT_PEER = 4
    };
    bench_report(options, "snapshots", figures,
                 options->alone ? WITHOUT_PEER : sizeof figures / sizeof *figures);
}
