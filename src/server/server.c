/* The server's life: starting, the event loop and its chores, and stopping with nothing lost. */
#include "server/server.h"

#include "net/heap.h"
#include "server/base/log.h"
#include "server/hub/listener.h"
#include "server/hub/party.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    CHORE_INTERVAL_MS = 500,
    SPARE_DESCRIPTORS = 1024 /* for files, and for sockets that are not game connections */
};

server_options server_defaults(void)
{
    return (server_options){
        .database = "fray.db",
        .host = "127.0.0.1",
        .port = 8080,
        .telnet_port = 4000,
        .view_distance = 28,
        .grace = 30,
        .slow_timeout = 20,
        .max_connections = 4096,
        .max_per_address = 32,
        .max_failed_logins = 10,
        .max_new_accounts = 10,
    };
}

static void finish_jobs(hub *center)
{
    queue finished = mailbox_collect(&center->finished_jobs);
    for (job *work = queue_pop(&finished); work != NULL; work = queue_pop(&finished)) {
        work->finish(work);
    }
}

static void ring(void *bell)
{
    uv_async_send(bell);
}

static void on_bell(uv_async_t *bell)
{
    hub *center = bell->loop->data;
    hub_read_letters(center);
    finish_jobs(center);
}

static void on_chores(uv_timer_t *timer)
{
    hub *center = timer->loop->data;
    double now = clock_now();
    keeper_flush(center);
    connection_sweep(center, now);
    session_sweep(center, now);
    party_sweep(center, now);
    addresses_sweep(&center->peers, now);
    if (center->options->watch) {
        reload_start(center, true);
    }
}

static void on_signal(uv_signal_t *handle, int number)
{
    hub *center = handle->loop->data;
    if (center->is_stopping) {
        return;
    }
    bool has_lost_terminal = center->had_terminal && !isatty(STDERR_FILENO);
    if (number == SIGHUP && !has_lost_terminal) {
        reload_start(center, false);
    } else {
        uv_stop(&center->loop);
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

static void open_hub(hub *center)
{
    static const int signals[COUNT_OF(center->signals)] = {SIGTERM, SIGINT, SIGHUP};
    const server_options *options = center->options;
    /* A lost socket and a full disk are errors to handle, not reasons to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    fit_descriptor_limit(options);
    center->had_terminal = isatty(STDERR_FILENO);
    center->loop.data = center;
    uv_async_init(&center->loop, &center->bell, on_bell);
    uv_timer_init(&center->loop, &center->chores);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        uv_signal_init(&center->loop, &center->signals[i]);
        uv_signal_start(&center->signals[i], on_signal, signals[i]);
    }
    mailbox_open(&center->letters, ring, &center->bell);
    mailbox_open(&center->finished_jobs, ring, &center->bell);
    addresses_open(&center->peers);
    center->store.db.claim = -1;
    center->setup = (zone_setup){
        .seed = options->seed != 0 ? (uint64_t)options->seed : randombytes_random(),
        .view_distance = options->view_distance,
        .start_hour = FRAY_UNSET,
        .hub = &center->letters,
        .world_path = options->world,
        .record_folder = options->record_folder,
    };
}

static bool open_storage(hub *center)
{
    const char *path = center->options->database;
    if (!storage_open(&center->store, path, DATABASE_SERVE)) {
        log_line(LOG_LEVEL_ERROR, "cannot use %s: %s", path, center->store.db.error);
        return false;
    }
    return true;
}

static void start_threads(hub *center)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    int64_t tickers = center->options->threads;
    if (tickers == 0) {
        tickers = cores > 2 ? cores : 2;
    }
    center->storekeeper = worker_start(1, &center->finished_jobs);
    center->loader = worker_start(1, &center->finished_jobs);
    /* Each hash takes a core and 64 MiB. */
    center->hashers = worker_start(cores > 2 ? 2 : 1, &center->finished_jobs);
    center->tickers = pacer_start((size_t)tickers, 1.0 / center->setup.tick_rate);
    for (size_t i = 0; i < center->zone_count; i++) {
        pacer_add(center->tickers, zone_tick, center->zones[i]);
    }
    uv_timer_start(&center->chores, on_chores, CHORE_INTERVAL_MS, CHORE_INTERVAL_MS);
}

/* Returns whether everyone was saved. */
static bool stop_threads(hub *center)
{
    for (connection *client = center->connections; client != NULL; client = client->next) {
        connection_expel(client, FRAY__FAILURE_CODE__FAILURE_CODE_SHUTDOWN,
                         "The server is stopping.");
    }
    pacer_stop(center->tickers);
    hub_read_letters(center);
    for (size_t i = 0; i < center->zone_count; i++) {
        zone_finish(center->zones[i]);
    }
    hub_read_letters(center);
    worker_stop(center->storekeeper);
    bool is_saved = keeper_finish(center);
    worker_stop(center->hashers);
    worker_stop(center->loader);
    finish_jobs(center);
    return is_saved;
}

static void close_hub(hub *center)
{
    uv_close((uv_handle_t *)&center->bell, NULL);
    uv_close((uv_handle_t *)&center->chores, NULL);
    for (size_t i = 0; i < COUNT_OF(center->signals); i++) {
        uv_close((uv_handle_t *)&center->signals[i], NULL);
    }
    listener_close(center);
    uv_run(&center->loop, UV_RUN_DEFAULT);
    uv_loop_close(&center->loop);
    while (center->session_count > 0) {
        session_end(session_next(center, NULL));
    }
    for (size_t i = 0; i < center->zone_count; i++) {
        zone_destroy(center->zones[i]);
    }
    storage_close(&center->store);
    edition_release(center->content);
    edition_release(center->last_tried);
    addresses_close(&center->peers);
    mailbox_close(&center->letters);
    mailbox_close(&center->finished_jobs);
    arena_free(&center->scratch);
    buffer_free(&center->message);
    free(center->sessions);
    free(center->zones);
}

static bool serve(hub *center)
{
    start_threads(center);
    log_line(LOG_LEVEL_INFO, "serving %s at %d Hz, saving to %s; zones: %zu",
             center->options->world, center->setup.tick_rate, center->options->database,
             center->zone_count);
    listener_print_addresses(center);
    uv_run(&center->loop, UV_RUN_DEFAULT);
    center->is_stopping = true;
    bool is_saved = stop_threads(center);
    log_line(LOG_LEVEL_INFO, "stopped");
    return is_saved;
}

bool server_run(const server_options *options)
{
    hub *center = heap_zeroed(1, sizeof *center);
    center->options = options;
    if (sodium_init() < 0 || uv_loop_init(&center->loop) != 0) {
        log_line(LOG_LEVEL_ERROR, "cannot start libsodium or libuv");
        free(center);
        return false;
    }
    open_hub(center);
    bool is_clean =
        reload_first(center) && open_storage(center) && listener_open(center) && serve(center);
    center->is_stopping = true;
    close_hub(center);
    free(center);
    return is_clean;
}
