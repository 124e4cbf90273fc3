/* Runs the real `fray bots`, and reads its report. */
#include "server.h"

#include <jansson.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_PORTS = 8,
    TEXT_SIZE = 32,
    JOINS_PER_SECOND = 400,
    SPARE_SECONDS = 15 /* without another bot's arrival, after which the rest never will */
};

process bots_start(const int *ports, size_t port_count, int bots)
{
    enum {
        FIRST_URL = 8
    };
    char count[TEXT_SIZE];
    char rate[TEXT_SIZE];
    char urls[MAX_PORTS][TEXT_SIZE];
    const char *arguments[FIRST_URL + MAX_PORTS + 1] = {
        FRAY_PROGRAM,          "bots",  count, rate, "--seconds=3600", "--accounts",
        SERVER_ACCOUNT_PREFIX, "--json"};
    (void)snprintf(count, sizeof count, "--bots=%d", bots);
    (void)snprintf(rate, sizeof rate, "--rate=%d", JOINS_PER_SECOND);
    bench_require(port_count <= MAX_PORTS, "the bots have too many servers");
    for (size_t i = 0; i < port_count; i++) {
        (void)snprintf(urls[i], TEXT_SIZE, "ws://127.0.0.1:%d", ports[i]);
        arguments[FIRST_URL + i] = urls[i];
    }
    bench_require(setenv("FRAY_BOTS_PASSWORD", SERVER_PASSWORD, true) == 0, "out of memory");
    return process_start(arguments, NULL);
}

static double players_of(server_metrics metrics)
{
    return metrics.players;
}

static double connections_of(server_metrics metrics)
{
    return metrics.connections;
}

static bool await_count(const int *ports, size_t port_count, int bots,
                        double (*count_of)(server_metrics))
{
    double before = 0;
    for (int seconds = 0; seconds < SPARE_SECONDS; seconds++) {
        sleep(1);
        double count = 0;
        for (size_t i = 0; i < port_count; i++) {
            count += count_of(server_read_metrics(ports[i]));
        }
        if (count >= bots) {
            return true;
        }
        seconds = count > before ? 0 : seconds;
        before = count;
    }
    return false;
}

bool bots_await_arrival(const int *ports, size_t port_count, int bots)
{
    return await_count(ports, port_count, bots, players_of);
}

bool bots_await_connections(const int *ports, size_t port_count, int bots)
{
    return await_count(ports, port_count, bots, connections_of);
}

static double number_in(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

bots_report bots_stop(process bots)
{
    kill(bots.id, SIGINT);
    json_t *all = json_loadf(bots.output, 0, NULL);
    bench_require(process_finish(bots, 0) >= 0 && all != NULL, "the bots gave no report");
    bots_report report = {
        .dropped = number_in(all, "dropped") + number_in(all, "failed"),
        .fighters = number_in(all, "fighters") / number_in(all, "bots"),
        .blows_per_second = number_in(all, "blows") / number_in(all, "seconds"),
        .in_view = number_in(all, "in_view"),
        .bytes_per_second = number_in(all, "received_bytes_per_second"),
        .inputs_per_second = number_in(all, "inputs_per_second"),
        .snapshots_per_second = number_in(all, "snapshots_per_second"),
        .gap_p99_ms = number_in(json_object_get(all, "snapshot_gap_ms"), "p99"),
        .longest_gap_ms = number_in(json_object_get(all, "snapshot_gap_ms"), "longest"),
        .round_trip_p99_ms = number_in(json_object_get(all, "round_trip_ms"), "p99"),
        .cores = number_in(all, "busy_percent") / 100,
    };
    if (report.dropped > 0) {
        json_dumpf(json_object_get(all, "reasons"), stderr, 0);
        (void)fputc('\n', stderr);
    }
    json_decref(all);
    return report;
}
