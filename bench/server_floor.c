/*
 * The least that a server's traffic can cost: an epoll loop that reads each input with one call,
 * and writes each snapshot with one. It has no WebSocket, game or storage. A child process plays
 * the clients, and paces itself as `fray bots` does.
 */
#include "server.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    INPUT_SIZE = 16, /* a typical one, in its frame */
    BUFFER_SIZE = 64 << 10,
    EVENTS_AT_ONCE = 1024,
    CLIENTS_TIMER_MS = 5
};

/* One end of every connection. */
typedef struct sockets {
    int poller;
    int *all;
    size_t count;
    size_t bytes_read;
} sockets;

static char bytes[BUFFER_SIZE];

static void add_socket(sockets *side, int socket)
{
    struct epoll_event event = {.events = EPOLLIN, .data.fd = socket};
    bench_require(socket >= 0 &&
                      setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) == 0 &&
                      epoll_ctl(side->poller, EPOLL_CTL_ADD, socket, &event) == 0,
                  "cannot open the floor's sockets; see `ulimit -Hn`");
    side->all[side->count++] = socket;
}

static sockets make_side(int count)
{
    return (sockets){.poller = epoll_create1(0), .all = bench_allocate((size_t)count, sizeof(int))};
}

static void close_side(sockets *side)
{
    for (size_t i = 0; i < side->count; i++) {
        close(side->all[i]);
    }
    close(side->poller);
    free(side->all);
}

static void connect_sides(sockets *server, sockets *clients, int count)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    bench_require(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 &&
                      listen(listener, 1) == 0 &&
                      getsockname(listener, (struct sockaddr *)&address, &size) == 0,
                  "cannot listen on the loopback address");
    for (int i = 0; i < count; i++) {
        add_socket(clients, socket(AF_INET, SOCK_STREAM, 0));
        bench_require(connect(clients->all[i], (struct sockaddr *)&address, size) == 0,
                      "cannot connect to the loopback address");
        add_socket(server, accept(listener, NULL, NULL));
    }
    close(listener);
}

static void read_until(sockets *side, double deadline)
{
    struct epoll_event events[EVENTS_AT_ONCE];
    for (double left; (left = deadline - bench_wall_clock()) > 0;) {
        int ready = epoll_wait(side->poller, events, EVENTS_AT_ONCE, (int)(1e3 * left) + 1);
        for (int i = 0; i < ready; i++) {
            ssize_t size = recv(events[i].data.fd, bytes, sizeof bytes, 0);
            side->bytes_read += size > 0 ? (size_t)size : 0;
        }
    }
}

static _Noreturn void play_clients(sockets *clients, double inputs_per_second)
{
    double start = bench_wall_clock();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (size_t sent = 0;;) {
        read_until(clients, bench_wall_clock() + (CLIENTS_TIMER_MS - 1) / 1e3);
        double due = (bench_wall_clock() - start) * inputs_per_second;
        for (; clients->count > 0 && (double)sent < due; sent++) {
            send(clients->all[sent % clients->count], bytes, INPUT_SIZE, MSG_NOSIGNAL);
        }
    }
}

static void serve(sockets *server, size_t snapshot_size, int seconds)
{
    double start = bench_wall_clock();
    for (int tick = 1; tick <= seconds * SERVER_TICK_RATE; tick++) {
        for (size_t i = 0; i < server->count; i++) {
            bench_require(send(server->all[i], bytes, snapshot_size, MSG_NOSIGNAL) > 0,
                          "the floor cannot write");
        }
        read_until(server, start + (double)tick / SERVER_TICK_RATE);
    }
}

double server_floor_cores(server_traffic traffic, int seconds)
{
    size_t snapshot_size = (size_t)(traffic.bytes_sent / traffic.connections / SERVER_TICK_RATE);
    bench_require(snapshot_size <= BUFFER_SIZE, "the floor's snapshots are too large");
    sockets server = make_side(traffic.connections);
    sockets clients = make_side(traffic.connections);
    connect_sides(&server, &clients, traffic.connections);
    pid_t child = fork();
    bench_require(child >= 0, "cannot start a process");
    if (child == 0) {
        play_clients(&clients, traffic.inputs);
    }
    close_side(&clients);

    serve(&server, snapshot_size, 1); /* to warm up */
    server.bytes_read = 0;
    double cpu = bench_clock();
    double start = bench_wall_clock();
    serve(&server, snapshot_size, seconds);
    double cores = (bench_clock() - cpu) / (bench_wall_clock() - start);
    bench_require((double)server.bytes_read > 0.95 * INPUT_SIZE * traffic.inputs * seconds,
                  "the floor read too few inputs");
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    close_side(&server);
    return cores;
}
