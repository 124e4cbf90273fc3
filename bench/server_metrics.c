/* Reads a server's /metrics, as its operator would. */
#include "server.h"

#include <arpa/inet.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>

enum {
    TIMEOUT_SECONDS = 60
};

static FILE *request(int port)
{
    static const char text[] = "GET /metrics HTTP/1.0\r\nHost: localhost\r\n\r\n";
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons((uint16_t)port),
                                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const struct timeval timeout = {.tv_sec = TIMEOUT_SECONDS};
    int client = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bench_require(client >= 0 &&
                      setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) == 0 &&
                      connect(client, (const struct sockaddr *)&address, sizeof address) == 0 &&
                      send(client, text, sizeof text - 1, MSG_NOSIGNAL) == sizeof text - 1,
                  "cannot ask the server for its metrics");
    FILE *response = fdopen(client, "r");
    bench_require(response != NULL, "out of memory");
    return response;
}

/* The value of a line of that metric, unless it is about a zone that is no field; or else 0. */
static double value_in(const char *line, const char *metric)
{
    static const char field[] = "{zone=\"field";
    const char *rest = line + strlen(metric);
    bool is_match = strncmp(line, metric, strlen(metric)) == 0 &&
                    (rest[0] == ' ' || strncmp(rest, field, sizeof field - 1) == 0);
    return is_match ? strtod(strrchr(line, ' '), NULL) : 0;
}

static void read_line(const char *line, server_metrics *sums)
{
    sums->messages_received += value_in(line, "fray_messages_received_total");
    sums->bytes_sent += value_in(line, "fray_sent_bytes_total");
    sums->saves += value_in(line, "fray_saves_total");
    sums->bus_bytes_sent += value_in(line, "fray_bus_sent_bytes_total");
    sums->zones_moved_live += value_in(line, "fray_zones_moved_live_total");
    sums->zones_restarted += value_in(line, "fray_zones_restarted_total");
    sums->connections += value_in(line, "fray_connections");
    sums->players += value_in(line, "fray_players");
    sums->creatures += value_in(line, "fray_creatures");
    sums->ticks += value_in(line, "fray_tick_seconds_count");
    sums->tick_seconds += value_in(line, "fray_tick_seconds_sum");
    sums->tick_p99_seconds = fmax(sums->tick_p99_seconds, value_in(line, "fray_tick_p99_seconds"));
    if (strstr(line, "phase=\"snapshots\"") != NULL) {
        sums->snapshot_seconds += value_in(line, "fray_tick_phase_seconds_total");
    }
}

server_metrics server_read_metrics(int port)
{
    server_metrics metrics = {0};
    FILE *response = request(port);
    char line[512];
    while (fgets(line, sizeof line, response) != NULL) {
        read_line(line, &metrics);
    }
    (void)fclose(response);
    return metrics;
}
