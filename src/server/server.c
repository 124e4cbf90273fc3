/* The process around the hub: its event loop, its signals and its ports. */
#include "server/server.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/listener/listener.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    CLOSING_MS = 3000,
    SPARE_DESCRIPTORS = 1024 /* for files, and for sockets that are not game connections */
};

static const double min_poll_interval = 0.001; /* seconds, while messages keep coming */

typedef struct server {
    struct hub hub;
    uv_loop_t loop;
    uv_async_t waker;
    uv_timer_t alarm, housekeeping;
    uv_signal_t signals[3];
    uv_prepare_t before_poll;
    double polled_at;
    uint64_t messages_when_polled;
    struct listener *listener;
    bool had_terminal;
} server;

static void wake(void *context)
{
    uv_async_send(&((server *)context)->waker);
}

static void on_alarm(uv_timer_t *timer)
{
    server *process = timer->loop->data;
    hub_poll(&process->hub);
}

static void wake_after(void *context, double seconds)
{
    uv_timer_t *alarm = &((server *)context)->alarm;
    uint64_t delay = (uint64_t)ceil(fmax(seconds, 0.001) * 1000);
    if (!uv_is_active((uv_handle_t *)alarm) || delay < uv_timer_get_due_in(alarm)) {
        uv_timer_start(alarm, on_alarm, delay, 0);
    }
}

static void on_wake(uv_async_t *waker)
{
    server *process = waker->loop->data;
    hub_poll(&process->hub);
}

static void on_housekeeping(uv_timer_t *timer)
{
    server *process = timer->loop->data;
    if (!hub_housekeep(&process->hub)) {
        uv_stop(&process->loop);
    }
}

/*
 * Waking for each of thousands of inputs costs more than reading them, and they only wait for a
 * tick anyway. So a busy loop lets them gather, as a network card does with its interrupts.
 */
static void pace_polling(uv_prepare_t *handle)
{
    server *process = handle->loop->data;
    uint64_t messages = process->hub.connections.counters.messages_received;
    double wait = process->polled_at + min_poll_interval - clock_now();
    if (messages != process->messages_when_polled && wait > 0) {
        clock_sleep(wait);
        uv_update_time(handle->loop);
    }
    process->messages_when_polled = messages;
    process->polled_at = clock_now();
}

static void on_signal(uv_signal_t *handle, int number)
{
    server *process = handle->loop->data;
    if (process->hub.connections.is_stopping) {
        return;
    }
    bool has_lost_terminal = process->had_terminal && !isatty(STDERR_FILENO);
    if (number == SIGHUP && !has_lost_terminal) {
        reloader_start(&process->hub.reloader, false);
    } else {
        uv_stop(&process->loop);
    }
}

/* libwebsockets sizes its tables by this limit, so it is made no larger than it must be. */
static void fit_descriptor_limit(const server_options *options)
{
    struct rlimit limit;
    rlim_t wanted = (rlim_t)options->max_connections + SPARE_DESCRIPTORS;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        return;
    }
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    if (setrlimit(RLIMIT_NOFILE, &limit) != 0 ||
        limit.rlim_cur < (rlim_t)options->max_connections) {
        log_line(LOG_LEVEL_WARNING, "the system allows fewer open files than --max-connections");
    }
}

static void open_loop(server *process)
{
    static const int signals[COUNT_OF(process->signals)] = {SIGTERM, SIGINT, SIGHUP};
    /* A lost socket and a full disk are errors to handle, not reasons to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    process->had_terminal = isatty(STDERR_FILENO);
    process->loop.data = process;
    uv_async_init(&process->loop, &process->waker, on_wake);
    uv_prepare_init(&process->loop, &process->before_poll);
    uv_prepare_start(&process->before_poll, pace_polling);
    uv_timer_init(&process->loop, &process->alarm);
    uv_timer_init(&process->loop, &process->housekeeping);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        uv_signal_init(&process->loop, &process->signals[i]);
        uv_signal_start(&process->signals[i], on_signal, signals[i]);
    }
}

static void close_handles(server *process)
{
    uv_unref((uv_handle_t *)&process->waker);
    uv_close((uv_handle_t *)&process->before_poll, NULL);
    uv_close((uv_handle_t *)&process->alarm, NULL);
    uv_close((uv_handle_t *)&process->housekeeping, NULL);
    for (size_t i = 0; i < COUNT_OF(process->signals); i++) {
        uv_close((uv_handle_t *)&process->signals[i], NULL);
    }
    listener_close(process->listener);
    uv_run(&process->loop, UV_RUN_DEFAULT);
}

/* Only once the hub is closed: until then, a message from the bus can still use the waker. */
static void close_loop(server *process)
{
    uv_close((uv_handle_t *)&process->waker, NULL);
    uv_run(&process->loop, UV_RUN_DEFAULT);
    uv_loop_close(&process->loop);
}

static bool has_websockets(const struct hub *hub)
{
    const struct connection *connection = hub->connections.first;
    while (connection != NULL && connection->kind != CLIENT_WEB) {
        connection = connection->next;
    }
    return connection != NULL;
}

static void on_closing_timeout(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

/* Runs the loop a little longer, for the WebSockets' closing handshakes. */
static void await_closing(server *process)
{
    uv_timer_t *timer = &process->housekeeping;
    uv_update_time(&process->loop);
    uv_timer_start(timer, on_closing_timeout, CLOSING_MS, 0);
    while (has_websockets(&process->hub) && uv_is_active((uv_handle_t *)timer)) {
        uv_run(&process->loop, UV_RUN_ONCE);
    }
}

static void log_start(const struct hub *hub)
{
    const char *name = hub->persistence.store.db.name;
    if (cluster_is_alone(&hub->cluster)) {
        log_line(LOG_LEVEL_INFO, "serving %s at %d Hz, saving to %s; zones: %zu",
                 hub->options->world, hub->zones.setup.tick_rate, name, hub->zones.count);
    } else {
        log_line(LOG_LEVEL_INFO, "serving %s at %d Hz, saving to %s, as node %" PRId64 " (%s)",
                 hub->options->world, hub->zones.setup.tick_rate, name, hub->cluster.self.id,
                 hub->cluster.self.name);
    }
}

static bool serve(server *process)
{
    struct hub *hub = &process->hub;
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    hub_start(hub, cores > 0 ? (size_t)cores : 1);
    uv_timer_start(&process->housekeeping, on_housekeeping, HUB_HOUSEKEEPING_MS,
                   HUB_HOUSEKEEPING_MS);
    log_start(hub);
    listener_print_addresses(process->listener);
    uv_run(&process->loop, UV_RUN_DEFAULT);
    bool is_saved = hub_stop(hub);
    await_closing(process);
    log_line(LOG_LEVEL_INFO, "stopped");
    return is_saved;
}

bool server_run(const server_options *options)
{
    server *process = heap_zeroed(1, sizeof *process);
    struct hub *hub = &process->hub;
    if (sodium_init() < 0 || uv_loop_init(&process->loop) != 0) {
        log_line(LOG_LEVEL_ERROR, "cannot start libsodium or libuv");
        free(process);
        return false;
    }
    fit_descriptor_limit(options);
    open_loop(process);
    bool is_clean = hub_open(hub, options, (bus_waker){wake, wake_after, process}) &&
                    listener_open(&process->listener, hub, &process->loop) && serve(process);
    hub->connections.is_stopping = true;
    close_handles(process);
    hub_close(hub);
    close_loop(process);
    free(process);
    return is_clean;
}
