/* The server benchmark's load over eight zones: on a cluster, beside the same on one process. */
#include "cluster.h"
#include "benchmarks.h"

#include <math.h>
#include <unistd.h>

enum {
    BOTS = 1000,
    FIELDS = 8,
    SETTLING_SECONDS = 3,
    TIMED_SECONDS = 20
};

/* Totals so far, or the same for one second. CPU is in seconds, so its rate is in cores. */
typedef enum measure {
    GATEWAYS_CPU,
    NATS_CPU,
    POSTGRESQL_CPU,
    HOST_CPU, /* one for each host, or the one process */
    TICKS = HOST_CPU + CLUSTER_MAX_HOSTS,
    SAVES,
    CLIENT_BYTES,
    BUS_BYTES,
    WAL_BYTES,
    WALL_SECONDS,
    MEASURE_COUNT
} measure;

typedef struct usage {
    double of[MEASURE_COUNT];
} usage;

typedef struct interruptions {
    double drain_ms, failover_ms;
} interruptions;

static void add_metrics(usage *totals, server_process node)
{
    server_metrics metrics = server_read_metrics(node.port);
    totals->of[TICKS] += metrics.ticks;
    totals->of[SAVES] += metrics.saves;
    totals->of[CLIENT_BYTES] += metrics.bytes_sent;
    totals->of[BUS_BYTES] += metrics.bus_bytes_sent;
}

/* One process is described as a cluster with one host and no database's URL. */
static bool is_alone(const local_cluster *cluster)
{
    return cluster->database[0] == '\0';
}

static usage read_totals(const local_cluster *cluster)
{
    usage totals = {.of[WALL_SECONDS] = bench_wall_clock()};
    for (size_t i = 0; i < cluster->host_count; i++) {
        totals.of[HOST_CPU + i] = process_seconds(cluster->hosts[i].child);
        add_metrics(&totals, cluster->hosts[i]);
    }
    if (is_alone(cluster)) {
        return totals;
    }
    for (size_t i = 0; i < CLUSTER_GATEWAYS; i++) {
        totals.of[GATEWAYS_CPU] += process_seconds(cluster->gateways[i].child);
        add_metrics(&totals, cluster->gateways[i]);
    }
    totals.of[NATS_CPU] = cluster_service_seconds(cluster, "nats");
    totals.of[POSTGRESQL_CPU] = cluster_service_seconds(cluster, "postgresql");
    totals.of[WAL_BYTES] = cluster_query(cluster, "SELECT pg_current_wal_lsn() - '0/0'");
    return totals;
}

static bool await_players(const local_cluster *cluster)
{
    int ports[CLUSTER_MAX_HOSTS];
    for (size_t i = 0; i < cluster->host_count; i++) {
        ports[i] = cluster->hosts[i].port;
    }
    return bots_await_arrival(ports, cluster->host_count, BOTS);
}

/* The characters of earlier bots may be in the fields still, so connections are counted too. */
static process start_bots(const local_cluster *cluster)
{
    const server_process *nodes = is_alone(cluster) ? cluster->hosts : cluster->gateways;
    const int ports[CLUSTER_GATEWAYS] = {nodes[0].port, nodes[1].port};
    size_t port_count = is_alone(cluster) ? 1 : CLUSTER_GATEWAYS;
    process bots = bots_start(ports, port_count, BOTS);
    if (!bots_await_connections(ports, port_count, BOTS) || !await_players(cluster)) {
        bots_stop(bots); /* which says why */
        bench_require(false, "the bots did not all reach the fields");
    }
    sleep(SETTLING_SECONDS);
    return bots;
}

static bots_report stop_bots(process bots)
{
    bots_report report = bots_stop(bots);
    bench_require(report.dropped == 0, "bots were dropped");
    return report;
}

static usage time_play(const local_cluster *cluster)
{
    process bots = start_bots(cluster);
    usage before = read_totals(cluster);
    sleep(TIMED_SECONDS);
    usage after = read_totals(cluster);
    usage rates;
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        rates.of[i] =
            (after.of[i] - before.of[i]) / (after.of[WALL_SECONDS] - before.of[WALL_SECONDS]);
    }
    bench_require(stop_bots(bots).fighters > 0.9, "there was no battle");
    bench_require(rates.of[SAVES] > 0.1 * BOTS, "the bots were not saved");
    bench_require(rates.of[TICKS] > 0.95 * FIELDS * SERVER_TICK_RATE, "the zones fell behind");
    return rates;
}

/* Each is the longest that any bot waits for a snapshot. New bots time each, from nothing. */
static interruptions time_interruptions(local_cluster *cluster)
{
    interruptions longest;
    process bots = start_bots(cluster);
    cluster_operate(cluster, "drain", "host2"); /* it has at least half of the fields */
    sleep(SETTLING_SECONDS);
    longest.drain_ms = stop_bots(bots).longest_gap_ms;
    server_metrics drained = server_read_metrics(cluster->hosts[1].port);
    bench_require(drained.zones_moved_live > 1 && drained.zones_restarted == 0,
                  "the zones did not move live");

    cluster_operate(cluster, "undrain", "host2");
    bots = start_bots(cluster);
    cluster_kill_first_host(cluster);
    bench_require(await_players(cluster), "the bots were not put back");
    sleep(SETTLING_SECONDS);
    longest.failover_ms = stop_bots(bots).longest_gap_ms;
    return longest;
}

static char *make_world(void)
{
    char *folder = server_make_folder();
    server_write_battle(folder, FIELDS, false);
    server_make_accounts(folder, BOTS);
    return folder;
}

static usage run_alone(void)
{
    (void)fprintf(stderr, "cluster: %d bots on one process\n", BOTS);
    char *folder = make_world();
    local_cluster alone = {.hosts = {server_start(folder, NULL)}, .host_count = 1};
    usage rates = time_play(&alone);
    server_stop(alone.hosts[0]);
    server_remove_folder(folder);
    return rates;
}

/* With `longest`, it goes on to drain one of two hosts and to kill the other. */
static usage run_cluster(size_t hosts, interruptions *longest)
{
    (void)fprintf(stderr, "cluster: %d bots on %d gateways and %zu host%s\n", BOTS,
                  CLUSTER_GATEWAYS, hosts, hosts == 1 ? "" : "s");
    char *folder = make_world();
    local_cluster cluster = cluster_start(folder, hosts);
    usage rates = time_play(&cluster);
    if (longest != NULL) {
        *longest = time_interruptions(&cluster);
    }
    cluster_stop(&cluster);
    server_remove_folder(folder);
    return rates;
}

static double cores_between(const usage *rates, measure first, measure end)
{
    double cores = 0;
    for (measure each = first; each < end; each++) {
        cores += rates->of[each];
    }
    return cores;
}

static double all_cores(const usage *rates)
{
    return cores_between(rates, GATEWAYS_CPU, TICKS);
}

static double busiest_host(const usage *rates)
{
    double cores = 0;
    for (measure each = HOST_CPU; each < TICKS; each++) {
        cores = fmax(cores, rates->of[each]);
    }
    return cores;
}

/* The same figures for each number of hosts, with that number in their keys. */
#define SHARES(hosts, rates)                                                              \
    {"cores_" #hosts, "hosts: " #hosts "; all processes", .value = all_cores(rates)},     \
        {"gateway_cores_" #hosts, "a gateway",                                            \
         .value = (rates)->of[GATEWAYS_CPU] / CLUSTER_GATEWAYS},                          \
        {"host_cores_" #hosts, "the mean host",                                           \
         .value = cores_between(rates, HOST_CPU, TICKS) / (hosts)},                       \
        {"busiest_host_cores_" #hosts, "the busiest host", .value = busiest_host(rates)}, \
        {"nats_cores_" #hosts, "nats-server", .value = (rates)->of[NATS_CPU]},            \
    {                                                                                     \
        "postgresql_cores_" #hosts, "PostgreSQL", .value = (rates)->of[POSTGRESQL_CPU]    \
    }

void bench_cluster(const bench_options *options)
{
    enum {
        WITHOUT_VARIANTS = 12
    };
    bench_pin(false);
    usage alone = run_alone();
    interruptions longest = {0};
    usage two = run_cluster(2, options->alone ? NULL : &longest);
    usage one = options->alone ? (usage){0} : run_cluster(1, NULL);
    usage four = options->alone ? (usage){0} : run_cluster(4, NULL);
    const bench_figure figures[] = {
        {"cpu_ratio", "cores_2 / alone_cores", all_cores(&two) / all_cores(&alone), BENCH_AT_MOST,
         1.4},
        {"alone_cores", "CPU of one process with SQLite", .value = all_cores(&alone)},
        {"client_bytes_per_second", "to all bots", .value = two.of[CLIENT_BYTES]},
        {"bus_bytes_per_second", "published to NATS", .value = two.of[BUS_BYTES]},
        {"saves_per_second", "characters written", .value = two.of[SAVES]},
        {"wal_bytes_per_second", "PostgreSQL's log", .value = two.of[WAL_BYTES]},
        SHARES(2, &two),
        {"drain_pause_ms", "the longest gap between snapshots in a drain", longest.drain_ms,
         BENCH_AT_MOST, 1000},
        {"failover_seconds", "the same when a host is killed", longest.failover_ms / 1000,
         BENCH_AT_MOST, 15},
        SHARES(1, &one),
        SHARES(4, &four),
    };
    bench_report(options, "cluster", figures,
                 options->alone ? WITHOUT_VARIANTS : sizeof figures / sizeof *figures);
}
