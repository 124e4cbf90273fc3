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
    /* Bots that are not in a field this long after the last has set out never will be. */
    SPARE_SECONDS = 15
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

bool bots_await_arrival(const int *ports, size_t port_count, int bots)
{
    for (int seconds = 0; seconds < bots / JOINS_PER_SECOND + SPARE_SECONDS; seconds++) {
        sleep(1);
        double players = 0;
        for (size_t i = 0; i < port_count; i++) {
            players += server_read_metrics(ports[i]).players;
        }
        if (players >= bots) {
            return true;
        }
    }
    return false;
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
        .round_trip_p99_ms = number_in(json_object_get(all, "round_trip_ms"), "p99"),
        .cores = number_in(all, "busy_percent") / 100,
    };
    json_decref(all);
    return report;
}
