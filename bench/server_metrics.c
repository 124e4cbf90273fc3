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
    PATIENCE_SECONDS = 60
};

static FILE *request(int port)
{
    static const char text[] = "GET /metrics HTTP/1.0\r\nHost: localhost\r\n\r\n";
    const struct sockaddr_in place = {.sin_family = AF_INET,
                                      .sin_port = htons((uint16_t)port),
                                      .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    int line = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bench_require(line >= 0 &&
                      setsockopt(line, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&
                      connect(line, (const struct sockaddr *)&place, sizeof place) == 0 &&
                      send(line, text, sizeof text - 1, MSG_NOSIGNAL) == sizeof text - 1,
                  "cannot ask the server for its metrics");
    FILE *answer = fdopen(line, "r");
    bench_require(answer != NULL, "out of memory");
    return answer;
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

static void read_line(const char *line, server_metrics *seen)
{
    read_after(line, "fray_players{zone=\"field\"}", &seen->players);
    read_after(line, "fray_creatures{zone=\"field\"}", &seen->creatures);
    read_after(line, "fray_tick_seconds_count{zone=\"field\"}", &seen->ticks);
    read_after(line, "fray_tick_seconds_sum{zone=\"field\"}", &seen->tick_seconds);
    read_after(line, "fray_tick_phase_seconds_total{zone=\"field\",phase=\"snapshots\"}",
               &seen->snapshot_seconds);
    size_t next = seen->bucket_count;
    if (next < SERVER_MOST_BUCKETS &&
        read_after(line, "fray_tick_seconds_bucket{zone=\"field\",le=\"", &seen->bounds[next])) {
        seen->ticks_within[seen->bucket_count++] = strtod(strrchr(line, '}') + 1, NULL);
    }
}

server_metrics server_read_metrics(int port)
{
    server_metrics seen = {0};
    FILE *answer = request(port);
    char line[512];
    while (fgets(line, sizeof line, answer) != NULL) {
        read_line(line, &seen);
    }
    (void)fclose(answer);
    bench_require(seen.bucket_count > 0, "the server's metrics do not time the field's ticks");
    return seen;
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
