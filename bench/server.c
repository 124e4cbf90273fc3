/* The real `fray serve` under the real `fray bots`, which share this machine's cores. */
#include "server.h"
#include "benchmarks.h"
#include "process.h"

#include <ftw.h>
#include <jansson.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    PATH_SIZE = 4096,
    NUMBER_SIZE = 24,
    TICK_RATE = 10,
    TARGET_MS = 50,
    /* Bots that are not all in the field this long after the first set out never will be. */
    LONGEST_ARRIVAL_SECONDS = 30,
    SETTLING_SECONDS = 3
};

typedef struct workload {
    int bots;
    int seconds;
    bool is_one_spot;
} workload;

typedef struct outcome {
    /* From the server's metrics. */
    double tick_p99_ms, tick_ms, snapshots_ms, ticks_per_second, npcs, cores;
    /* From the bots' report. */
    double dropped, fighters, blows_per_second, in_view, bytes_per_second, inputs_per_second;
    double gap_p99_ms, round_trip_p99_ms, bot_cores;
    bool have_all_arrived;
} outcome;

typedef struct test_server {
    char folder[PATH_SIZE];
    process server;
    int port;
} test_server;

static double wall_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static char *path_in(const test_server *host, const char *name)
{
    char *path = NULL;
    bench_require(asprintf(&path, "%s/%s", host->folder, name) > 0, "out of memory");
    return path;
}

static void read_port(test_server *host)
{
    static const char prefix[] = "Play at http://127.0.0.1:";
    char line[128];
    if (fgets(line, sizeof line, host->server.output) != NULL &&
        strncmp(line, prefix, sizeof prefix - 1) == 0) {
        host->port = (int)strtol(line + sizeof prefix - 1, NULL, 10);
    } else {
        (void)fprintf(stderr, "Its log is in %s\n", host->folder);
    }
    bench_require(host->port > 0, "the server did not start");
}

static void start_server(test_server *host, bool is_one_spot)
{
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(host->folder, PATH_SIZE, "%s/fray-bench-XXXXXX",
                   temporary != NULL && temporary[0] == '/' ? temporary : "/tmp");
    bench_require(mkdtemp(host->folder) != NULL, "cannot make a temporary folder");
    char *world = path_in(host, "world.toml");
    char *database = path_in(host, "fray.db");
    char *log = path_in(host, "log");
    server_write_world(world, is_one_spot);
    host->server =
        process_start((const char *[]){FRAY_PROGRAM, "serve", host->folder, "--db", database,
                                       "--web", host->folder, "--port=0", "--no-telnet", "--seed=1",
                                       "--max-connections=10000", "--max-per-address=10000", NULL},
                      log);
    read_port(host);
    free(world);
    free(database);
    free(log);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

static void stop_server(const test_server *host)
{
    bench_require(process_finish(host->server, SIGTERM) == 0, "the server did not stop cleanly");
    nftw(host->folder, remove_entry, 2, FTW_DEPTH | FTW_PHYS);
}

/* They are stopped when the server has been timed, and would stop by themselves soon after. */
static process start_bots(const test_server *host, workload load)
{
    char url[2 * NUMBER_SIZE];
    char count[NUMBER_SIZE];
    char seconds[NUMBER_SIZE];
    (void)snprintf(url, sizeof url, "ws://127.0.0.1:%d", host->port);
    (void)snprintf(count, sizeof count, "%d", load.bots);
    (void)snprintf(seconds, sizeof seconds, "%d", load.seconds + 2 * LONGEST_ARRIVAL_SECONDS);
    return process_start((const char *[]){FRAY_PROGRAM, "bots", url, "-n", count, "--seconds",
                                          seconds, "--rate=400", "--json", NULL},
                         NULL);
}

static bool await_arrival(const test_server *host, int bots)
{
    double deadline = wall_clock() + LONGEST_ARRIVAL_SECONDS;
    while (server_read_metrics(host->port).players < bots) {
        if (wall_clock() > deadline) {
            return false;
        }
        sleep(1);
    }
    sleep(SETTLING_SECONDS);
    return true;
}

static void time_server(const test_server *host, int seconds, outcome *result)
{
    server_metrics before = server_read_metrics(host->port);
    double cpu = process_seconds(host->server);
    double start = wall_clock();
    sleep((unsigned)seconds);
    server_metrics after = server_read_metrics(host->port);
    double elapsed = wall_clock() - start;
    double ticks = after.ticks - before.ticks;
    result->cores = (process_seconds(host->server) - cpu) / elapsed;
    result->tick_p99_ms = 1e3 * server_tick_percentile(&before, &after, 0.99);
    result->tick_ms = 1e3 * (after.tick_seconds - before.tick_seconds) / ticks;
    result->snapshots_ms = 1e3 * (after.snapshot_seconds - before.snapshot_seconds) / ticks;
    result->ticks_per_second = ticks / elapsed;
    result->npcs = after.creatures - after.players;
}

static double number_in(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static void read_bot_report(process bots, outcome *result)
{
    kill(bots.id, SIGINT);
    json_t *report = json_loadf(bots.output, 0, NULL);
    bench_require(process_finish(bots, 0) >= 0 && report != NULL, "the bots gave no report");
    result->dropped = number_in(report, "dropped") + number_in(report, "failed");
    result->fighters = number_in(report, "fighters") / number_in(report, "bots");
    result->blows_per_second = number_in(report, "blows") / number_in(report, "seconds");
    result->in_view = number_in(report, "in_view");
    result->bytes_per_second = number_in(report, "received_bytes_per_second");
    result->inputs_per_second = number_in(report, "inputs_per_second");
    result->gap_p99_ms = number_in(json_object_get(report, "snapshot_gap_ms"), "p99");
    result->round_trip_p99_ms = number_in(json_object_get(report, "round_trip_ms"), "p99");
    result->bot_cores = number_in(report, "busy_percent") / 100;
    json_decref(report);
}

static outcome run(workload load)
{
    (void)fprintf(stderr, "server: %d bots%s for %d s\n", load.bots,
                  load.is_one_spot ? " in one spot" : "", load.seconds);
    test_server host = {0};
    outcome result = {.tick_p99_ms = INFINITY};
    start_server(&host, load.is_one_spot);
    process bots = start_bots(&host, load);
    result.have_all_arrived = await_arrival(&host, load.bots);
    if (result.have_all_arrived) {
        time_server(&host, load.seconds, &result);
    }
    read_bot_report(bots, &result);
    stop_server(&host);
    return result;
}

/* Tick time excludes socket work, so the bots' snapshot gaps and input rate are checked too. */
static bool meets_targets(const outcome *result)
{
    return result->tick_p99_ms <= TARGET_MS && result->dropped == 0 &&
           result->gap_p99_ms <= 2e3 / TICK_RATE && result->inputs_per_second >= 0.9 * TICK_RATE;
}

typedef struct limit {
    int held, broke; /* bots; 0 if there was no such run */
    outcome broken;
} limit;

static limit find_limit(workload first, const outcome *first_result)
{
    static const int counts[] = {3000, 4000, 5000, 7000};
    if (!meets_targets(first_result)) {
        return (limit){0, first.bots, *first_result};
    }
    limit found = {.held = first.bots};
    for (size_t i = 0; found.broke == 0 && i < sizeof counts / sizeof *counts; i++) {
        outcome result = run((workload){counts[i], 10, false});
        found = meets_targets(&result) ? (limit){.held = counts[i]}
                                       : (limit){found.held, counts[i], result};
    }
    return found;
}

static void report(const bench_options *options, outcome full, outcome spot, limit found)
{
    const bench_figure figures[] = {
        {"tick_p99_ms", "2,000 bots: 99% of whole ticks took no longer", full.tick_p99_ms,
         BENCH_AT_MOST, TARGET_MS},
        {"dropped", "bots that were dropped or could not join", full.dropped, BENCH_AT_MOST, 0},
        {"tick_ms", "the mean tick", .value = full.tick_ms},
        {"snapshots_ms", "the part of it that writes snapshots", .value = full.snapshots_ms},
        {"ticks_per_second", "of the 10 that are due", .value = full.ticks_per_second},
        {"npcs", "at the end, all awake", .value = full.npcs},
        {"fighters", "share of the bots that struck a blow", .value = full.fighters},
        {"blows_per_second", "struck by bots", .value = full.blows_per_second},
        {"in_view", "creatures in a bot's view", .value = full.in_view},
        {"inputs_per_second", "from a bot", .value = full.inputs_per_second},
        {"bytes_per_second", "to a bot", .value = full.bytes_per_second},
        {"snapshot_gap_p99_ms", "between a bot's snapshots", .value = full.gap_p99_ms},
        {"round_trip_p99_ms", "of a bot's pings", .value = full.round_trip_p99_ms},
        {"server_cores", "CPU that the server used", .value = full.cores},
        {"bot_cores", "CPU that the bots used", .value = full.bot_cores},
        {"spot_tick_p99_ms", "500 bots in one spot", .value = spot.tick_p99_ms},
        {"spot_dropped", "of those", .value = spot.dropped},
        {"spot_in_view", "creatures in a view there", .value = spot.in_view},
        {"spot_bytes_per_second", "to a bot there", .value = spot.bytes_per_second},
        {"holds_at", "the most bots that met both targets with no lag", .value = found.held},
        {"breaks_at", "the fewest that did not, or 0", .value = found.broke},
        {"broken_tick_p99_ms", "there", .value = found.broken.tick_p99_ms},
        {"broken_dropped", "there", .value = found.broken.dropped},
        {"broken_gap_p99_ms", "there", .value = found.broken.gap_p99_ms},
        {"broken_inputs_per_second", "there", .value = found.broken.inputs_per_second},
    };
    enum {
        WITHOUT_VARIANTS = 15
    };
    bench_report(options, "server", figures,
                 options->alone ? WITHOUT_VARIANTS : sizeof figures / sizeof *figures);
}

void bench_server(const bench_options *options)
{
    const workload main_case = {2000, 60, false};
    bench_pin(false);
    outcome full = run(main_case);
    bench_require(full.have_all_arrived, "the bots did not all reach the field");
    bench_require(full.fighters > 0.9 && full.npcs > 0.9 * SERVER_NPCS, "there was no battle");
    outcome spot = options->alone ? (outcome){0} : run((workload){500, 15, true});
    limit found = options->alone ? (limit){0} : find_limit(main_case, &full);
    report(options, full, spot, found);
}
