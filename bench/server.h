/* The parts of a benchmark of `fray serve`: worlds, servers, their metrics, and a load of bots. */
#ifndef BENCH_SERVER_H
#define BENCH_SERVER_H

#include "harness.h"
#include "process.h"

enum {
    SERVER_TICK_RATE = 10,
    SERVER_NPCS = 20000,
    SERVER_SLEEPERS = 100000,
    SERVER_EMPTY_ZONES = 2000
};

#define SERVER_ACCOUNT_PREFIX "bot"
#define SERVER_PASSWORD "only for the benchmark"

/* server_world.c: each writes world.toml in a folder. */

/*
 * SERVER_NPCS are shared among the zones field1, field2 and so on, whose areas add up to the
 * battle's. Players reach them all over, or all in one spot.
 */
void server_write_battle(const char *folder, int fields, bool is_one_spot);

/* Players start in field1, where all but a few of SERVER_SLEEPERS are asleep. */
void server_write_sleepers(const char *folder);

/* SERVER_EMPTY_ZONES fields, each with ten NPCs. */
void server_write_empty_zones(const char *folder);

/* server_process.c */

/* A new temporary folder. Removing it frees the name. */
char *server_make_folder(void);
void server_remove_folder(char *folder);

/* Creates fray.db in the folder, with an account for each bot. */
void server_make_accounts(const char *folder, int bots);

typedef struct server_process {
    process child;
    int port;
} server_process;

/* Serves the folder, from its fray.db. `more` is further arguments up to a null, or is null. */
server_process server_start(const char *folder, const char *const *more);
void server_stop(server_process server);

/* server_metrics.c */

/* From /metrics. Those of zones are summed over the fields, and the percentile is their worst. */
typedef struct server_metrics {
    double messages_received, bytes_sent, saves;
    double bus_bytes_sent, zones_moved_live, zones_restarted;
    double connections, players, creatures;
    double ticks, tick_seconds, snapshot_seconds, tick_p99_seconds;
} server_metrics;

/* From the server on this port of the loopback address. */
server_metrics server_read_metrics(int port);

/* server_bots.c */

/* Bots with accounts, who take the ports in turn, and play until they are stopped. */
process bots_start(const int *ports, size_t port_count, int bots);

/* Waits until the fields on these ports hold them all. False if that takes too long. */
bool bots_await_arrival(const int *ports, size_t port_count, int bots);

/* Likewise, until that many are connected to these ports. */
bool bots_await_connections(const int *ports, size_t port_count, int bots);

typedef struct bots_report {
    double dropped, fighters, blows_per_second, in_view;
    double bytes_per_second, inputs_per_second, snapshots_per_second; /* for one bot */
    double gap_p99_ms, longest_gap_ms, round_trip_p99_ms, cores;
} bots_report;

bots_report bots_stop(process bots);

/* server_floor.c */

/* In a second, over all connections. */
typedef struct server_traffic {
    int connections;
    double inputs, bytes_sent;
} server_traffic;

/* The cores that a bare epoll loop takes to carry that traffic over loopback TCP. */
double server_floor_cores(server_traffic traffic, int seconds);

#endif
