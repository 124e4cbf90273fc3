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

/* If the line starts with `prefix`, the number after that is put in `value`. */
static bool read_after(const char *line, const char *prefix, double *value)
{
    bool is_match = strncmp(line, prefix, strlen(prefix)) == 0;
    if (is_match) {
        *value = strtod(line + strlen(prefix), NULL);
    }
    return is_match;
}

static void read_line(const char *line, server_metrics *metrics)
{
    read_after(line, "fray_players{zone=\"field\"}", &metrics->players);
    read_after(line, "fray_creatures{zone=\"field\"}", &metrics->creatures);
    read_after(line, "fray_tick_seconds_count{zone=\"field\"}", &metrics->ticks);
    read_after(line, "fray_tick_seconds_sum{zone=\"field\"}", &metrics->tick_seconds);
    read_after(line, "fray_tick_phase_seconds_total{zone=\"field\",phase=\"snapshots\"}",
               &metrics->snapshot_seconds);
    size_t next = metrics->bucket_count;
    if (next < SERVER_MOST_BUCKETS &&
        read_after(line, "fray_tick_seconds_bucket{zone=\"field\",le=\"", &metrics->bounds[next])) {
        metrics->ticks_within[metrics->bucket_count++] = strtod(strrchr(line, '}') + 1, NULL);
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
    bench_require(metrics.bucket_count > 0, "the server's metrics do not time the field's ticks");
    return metrics;
}

double server_tick_percentile(const server_metrics *before, const server_metrics *after,
                              double share)
{
    double wanted = share * (after->ticks - before->ticks);
    for (size_t i = 0; wanted > 0 && i < after->bucket_count; i++) {
        if (after->ticks_within[i] - before->ticks_within[i] >= wanted) {
            return after->bounds[i];
        }
    }
    return INFINITY;
}
