/* Two armies of 5,000 NPCs on a real map, beside DetourCrowd moving as many. */
#include "war.h"
#include "benchmarks.h"

void bench_war(const bench_options *options)
{
    const char *folder = options->maps ? options->maps : FRAY_TEST_DATA "/movingai";
    war_map map;
    war_map_make(&map, folder);
    if (map.is_generated) {
        (void)fprintf(stderr,
                      "war: cannot read Aftershock.map and its .scen file in %s; "
                      "using a generated map\n",
                      folder);
    }
    war_result fray = war_run_fray(&map);
    war_result peer = {0};
    if (!options->alone) {
        peer = war_run_crowd(&map);
        bench_require(peer.speed > 1, "the peer's agents did not march");
    }
    battle_field_free(&map.field);
    const bench_figure figures[] = {
        {"generated_map", "1 if it stands in for Aftershock", .value = map.is_generated},
        {"tick_ms", "Fray's whole tick, two armies of 5,000", .value = fray.median_ms},
        {"tick_p99_ms", "its 99th percentile", .value = fray.p99_ms},
        {"in_combat", "mean share engaging or in combat; the dead are not", fray.in_combat,
         BENCH_AT_LEAST, 0.7},
        {"damage_per_second", "damage events", .value = fray.damage_per_second},
        {"heals_per_second", "healing events", .value = fray.heals_per_second},
        {"deaths_per_second", "and as many respawns", .value = fray.deaths_per_second},
        {"searches_per_second", "for paths round walls", .value = fray.searches_per_second},
        {"megabytes", "the whole world", .value = (double)fray.bytes / 1e6},
        {"hash", "the last digits of the world's hash", .value = bench_digits(fray.hash)},
        {"peer_ms", "DetourCrowd, moving 10,000 agents", .value = peer.median_ms},
        {"peer_speed", "their mean speed, of at most 3.5", .value = peer.speed},
        {"ratio", "peer_ms / tick_ms", peer.median_ms / fray.median_ms, BENCH_AT_LEAST, 10},
    };
    enum {
        PEER_FIGURES = 3
    };
    bench_report(options, "war", figures,
                 sizeof figures / sizeof *figures - (options->alone ? PEER_FIGURES : 0));
}
