/* The hub's life: starting, its chores, and stopping with nothing lost. */
#include "server/hub/hub.h"

#include "server/base/log.h"
#include "server/hub/party.h"

#include <stdlib.h>

static bool open_storage(hub *center)
{
    const char *path = center->options->database;
    if (!storage_open(&center->store, path, DATABASE_SERVE)) {
        log_line(LOG_LEVEL_ERROR, "cannot use %s: %s", path, center->store.db.error);
        return false;
    }
    return true;
}

bool hub_open(hub *center, const server_options *options, void (*ring)(void *bell), void *bell)
{
    center->options = options;
    mailbox_open(&center->letters, ring, bell);
    mailbox_open(&center->finished_jobs, ring, bell);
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
    return reload_first(center) && open_storage(center);
}

void hub_close(hub *center)
{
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

void hub_start(hub *center, size_t cores)
{
    size_t tickers = (size_t)center->options->threads;
    if (tickers == 0) {
        tickers = cores > 2 ? cores : 2;
    }
    center->storekeeper = worker_start(1, &center->finished_jobs);
    center->loader = worker_start(1, &center->finished_jobs);
    /* Each hash takes a core and 64 MiB. */
    center->hashers = worker_start(cores > 2 ? 2 : 1, &center->finished_jobs);
    center->tickers = pacer_start(tickers, 1.0 / center->setup.tick_rate);
    for (size_t i = 0; i < center->zone_count; i++) {
        pacer_add(center->tickers, zone_tick, center->zones[i]);
    }
}

static void finish_jobs(hub *center)
{
    queue finished = mailbox_collect(&center->finished_jobs);
    for (job *work = queue_pop(&finished); work != NULL; work = queue_pop(&finished)) {
        work->finish(work);
    }
}

void hub_read_mail(hub *center)
{
    hub_read_letters(center);
    finish_jobs(center);
}

void hub_do_chores(hub *center)
{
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

bool hub_stop(hub *center)
{
    center->is_stopping = true;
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
