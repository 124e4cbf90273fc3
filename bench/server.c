/* The real `fray serve` under the real `fray bots`, which share this machine's cores. */
#include "server.h"
#include "benchmarks.h"

#include <unistd.h>

enum {
    BOTS = 2000,
    SETTLING_SECONDS = 3,
    MAX_GAP_MS = 150
};

typedef struct workload {
    int bots;
    int seconds;
    bool is_one_spot;
} workload;

typedef struct outcome {
    double tick_p99_ms, tick_ms, snapshots_ms, ticks_per_second, saves_per_second, npcs, cores;
    server_traffic traffic;
    bots_report bots;
} outcome;

static outcome time_server(server_process server, int seconds)
{
    sleep(SETTLING_SECONDS);
    server_metrics before = server_read_metrics(server.port);
    double cpu = process_seconds(server.child);
    double start = bench_wall_clock();
    sleep((unsigned)seconds);
    cpu = process_seconds(server.child) - cpu;
    double elapsed = bench_wall_clock() - start;
    server_metrics after = server_read_metrics(server.port);
    double ticks = after.ticks - before.ticks;
    return (outcome){
        .tick_p99_ms = 1e3 * after.tick_p99_seconds,
        .tick_ms = 1e3 * (after.tick_seconds - before.tick_seconds) / ticks,
        .snapshots_ms = 1e3 * (after.snapshot_seconds - before.snapshot_seconds) / ticks,
        .ticks_per_second = ticks / elapsed,
        .saves_per_second = (after.saves - before.saves) / elapsed,
        .npcs = after.creatures - after.players,
        .cores = cpu / elapsed,
        .traffic = {(int)after.players,
                    (after.messages_received - before.messages_received) / elapsed,
                    (after.bytes_sent - before.bytes_sent) / elapsed},
    };
}

/* Serves the world in the folder, which it then removes. No ticks are timed if a bot is missing. */
static outcome run_in(char *folder, int bot_count, int seconds)
{
    outcome result = {0};
    server_make_accounts(folder, bot_count);
    server_process server = server_start(folder, NULL);
    process bots = bots_start(&server.port, 1, bot_count);
    if (bots_await_arrival(&server.port, 1, bot_count)) {
        result = time_server(server, seconds);
    }
    result.bots = bots_stop(bots);
    server_stop(server);
    server_remove_folder(folder);
    return result;
}

static outcome run_battle(workload load)
{
    (void)fprintf(stderr, "server: %d bots%s for %d s\n", load.bots,
                  load.is_one_spot ? " in one spot" : "", load.seconds);
    char *folder = server_make_folder();
    server_write_battle(folder, 1, load.is_one_spot);
    return run_in(folder, load.bots, load.seconds);
}

static double cores_for_sleepers(void)
{
    (void)fprintf(stderr, "server: one bot among %d NPCs\n", SERVER_SLEEPERS);
    char *folder = server_make_folder();
    server_write_sleepers(folder);
    outcome result = run_in(folder, 1, 5);
    bench_require(result.npcs > 0.99 * SERVER_SLEEPERS && result.bots.in_view > 1,
                  "the bot was not among the sleepers");
    return result.cores;
}

static double cores_for_empty_zones(void)
{
    (void)fprintf(stderr, "server: %d empty zones\n", SERVER_EMPTY_ZONES);
    char *folder = server_make_folder();
    server_write_empty_zones(folder);
    server_process server = server_start(folder, NULL);
    double cores = time_server(server, 5).cores;
    server_stop(server);
    server_remove_folder(folder);
    return cores;
}

/* Inputs are checked too, since bots that could not keep up would be a lighter load. */
static bool holds(const outcome *result)
{
    return result->ticks_per_second >= 0.99 * SERVER_TICK_RATE &&
           result->bots.gap_p99_ms <= MAX_GAP_MS && result->bots.dropped == 0 &&
           result->bots.inputs_per_second >= 0.95 * SERVER_TICK_RATE;
}

typedef struct limit {
    int held, broke; /* bots; 0 if there was no such run */
    outcome at_held, at_broke;
} limit;

static void note_run(limit *found, int bots, outcome result)
{
    bool has_held = holds(&result);
    *(has_held ? &found->held : &found->broke) = bots;
    *(has_held ? &found->at_held : &found->at_broke) = result;
}

/* Tries 4,000, and then 6,000 if that holds or 3,000 if not. */
static limit find_limit(outcome first)
{
    limit found = {0};
    note_run(&found, BOTS, first);
    for (int runs = 0; runs < 2 && found.held > 0; runs++) {
        int bots = found.broke == 0 ? found.held + BOTS : (found.held + found.broke) / 2;
        note_run(&found, bots, run_battle((workload){bots, 20, false}));
    }
    return found;
}

typedef struct results {
    outcome full, spot;
    double floor_cores, sleepers_cores, empty_cores;
    limit found;
} results;

static void report(const bench_options *options, const results *all)
{
    const outcome *full = &all->full;
    const limit *found = &all->found;
    const bench_figure figures[] = {
        {"tick_p99_ms", "2,000 bots: the 99th percentile of 600 ticks", full->tick_p99_ms,
         BENCH_AT_MOST, 50},
        {"dropped", "bots that were dropped or could not join", full->bots.dropped, BENCH_AT_MOST,
         0},
        {"tick_ms", "the mean tick", .value = full->tick_ms},
        {"snapshots_ms", "the part of it that writes snapshots", .value = full->snapshots_ms},
        {"snapshot_gap_p99_ms", "between a bot's snapshots", .value = full->bots.gap_p99_ms},
        {"in_view", "creatures in a bot's view", .value = full->bots.in_view},
        {"bytes_per_second", "to a bot", .value = full->bots.bytes_per_second},
        {"saves_per_second", "characters written to the database", .value = full->saves_per_second},
        {"server_cores", "CPU that the server used", .value = full->cores},
        {"bot_cores", "CPU that the bots used", .value = full->bots.cores},
        {"floor_cores", "CPU of a bare epoll loop with that traffic", .value = all->floor_cores},
        {"floor_ratio", "server_cores / floor_cores", full->cores / all->floor_cores, BENCH_AT_MOST,
         2.5},
        {"holds_at", "the most bots that were tried and held", found->held, BENCH_AT_LEAST, 4000},
        {"held_tick_ms", "the mean tick there", .value = found->at_held.tick_ms},
        {"held_gap_p99_ms", "between snapshots there", .value = found->at_held.bots.gap_p99_ms},
        {"breaks_at", "the fewest that did not hold, or 0", .value = found->broke},
        {"broken_ticks_per_second", "there", .value = found->at_broke.ticks_per_second},
        {"broken_gap_p99_ms", "there", .value = found->at_broke.bots.gap_p99_ms},
        {"broken_dropped", "there", .value = found->at_broke.bots.dropped},
        {"spot_tick_ms", "500 bots in one spot: the mean tick", .value = all->spot.tick_ms},
        {"spot_in_view", "creatures in a view there", .value = all->spot.bots.in_view},
        {"spot_bytes_per_second", "to a bot there", .value = all->spot.bots.bytes_per_second},
        {"sleepers_cpu_percent", "of a core, for one player and 100,000 NPCs asleep",
         100 * all->sleepers_cores, BENCH_AT_MOST, 2},
        {"empty_zones_cpu_percent", "of a core, for 2,000 empty zones", 100 * all->empty_cores,
         BENCH_AT_MOST, 2},
    };
    enum {
        WITHOUT_PEER = 10
    };
    bench_report(options, "server", figures,
                 options->alone ? WITHOUT_PEER : sizeof figures / sizeof *figures);
}

void bench_server(const bench_options *options)
{
    bench_pin(false);
    /* A minute is the 600 ticks that the server takes its percentile from. */
    results all = {.full = run_battle((workload){BOTS, 60, false})};
    bench_require(all.full.ticks_per_second > 0, "the bots did not all reach the field");
    bench_require(all.full.bots.fighters > 0.9 && all.full.npcs > 0.9 * SERVER_NPCS,
                  "there was no battle");
    bench_require(all.full.saves_per_second > 0.1 * BOTS, "the bots were not saved");
    if (!options->alone) {
        all.floor_cores = server_floor_cores(all.full.traffic, 10);
        all.found = find_limit(all.full);
        all.spot = run_battle((workload){500, 10, true});
        bench_require(all.spot.bots.dropped == 0, "bots were lost in one spot");
        all.sleepers_cores = cores_for_sleepers();
        all.empty_cores = cores_for_empty_zones();
    }
    report(options, &all);
}
