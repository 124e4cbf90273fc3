/* Starting the server's parts, driving them, and stopping them with nothing lost. */
#include "server/hub/hub.h"

#include "server/hub/routing.h"
#include "server/sessions/account.h"
#include "server/sessions/party.h"
#include "server/tick/tick.h"

bool hub_open(struct hub *hub, const server_options *options, void (*wake)(void *waker),
              void *waker)
{
    hub->options = options;
    mailbox_open(&hub->inbox, wake, waker);
    mailbox_open(&hub->finished_jobs, wake, waker);
    connection_list_open(&hub->connections, options);
    hub->sessions = (struct session_table){
        .options = options,
        .connections = &hub->connections,
        .zones = &hub->zones,
        .persistence = &hub->persistence,
        .reloader = &hub->reloader,
    };
    hub->zones.setup = (zone_setup){
        .seed = options->seed != 0 ? (uint64_t)options->seed : randombytes_random(),
        .view_distance = options->view_distance,
        .clock_origin = clock_unix_time(),
        .hub = &hub->inbox,
        .world_path = options->world,
        .recordings = &hub->recordings,
        .stored_flags = &hub->persistence.stored_flags,
    };
    if (!recording_folder_open(&hub->recordings, options) ||
        !reloader_open(&hub->reloader, &hub->zones)) {
        return false;
    }
    hub->connections.tick_rate = hub->zones.setup.tick_rate;
    return persistence_open(&hub->persistence, options->database);
}

void hub_close(struct hub *hub)
{
    session_table_close(&hub->sessions);
    zone_list_close(&hub->zones);
    recording_folder_close(&hub->recordings);
    persistence_close(&hub->persistence);
    reloader_close(&hub->reloader);
    connection_list_close(&hub->connections);
    mailbox_close(&hub->inbox);
    mailbox_close(&hub->finished_jobs);
}

void hub_start(struct hub *hub, size_t cores)
{
    size_t tick_threads = (size_t)hub->options->threads;
    if (tick_threads == 0) {
        tick_threads = cores > 2 ? cores : 2;
    }
    persistence_start(&hub->persistence, &hub->finished_jobs);
    reloader_start_thread(&hub->reloader, &hub->finished_jobs);
    pruner_start(&hub->pruner, &hub->recordings, &hub->finished_jobs);
    /* Each hash takes a core and 64 MiB. */
    hub->sessions.hashers = worker_pool_start(cores > 2 ? 2 : 1, &hub->finished_jobs);
    zone_list_start(&hub->zones, tick_threads);
}

/* Storage and the reloader know nothing of sessions, so the hub carries their results up. */
static void update_sessions(struct hub *hub)
{
    if (hub->persistence.has_new_statuses) {
        hub->persistence.has_new_statuses = false;
        account_apply_changes(&hub->sessions);
    }
    if (hub->reloader.announcement.size > 0) {
        session_table_tell_builders(&hub->sessions, buffer_text(&hub->reloader.announcement));
        hub->reloader.announcement.size = 0;
    }
}

static void finish_jobs(struct hub *hub)
{
    queue finished = mailbox_collect(&hub->finished_jobs);
    for (struct job *job = queue_pop(&finished); job != NULL; job = queue_pop(&finished)) {
        job->finish(job);
        update_sessions(hub);
    }
}

void hub_poll(struct hub *hub)
{
    routing_read_messages(hub);
    finish_jobs(hub);
}

void hub_housekeep(struct hub *hub)
{
    double now = clock_now();
    persistence_flush(&hub->persistence);
    connection_list_sweep(&hub->connections, now);
    session_table_sweep(&hub->sessions, now);
    party_sweep(&hub->sessions, now);
    addresses_sweep(&hub->connections.peers, now);
    pruner_poll(&hub->pruner, now);
    reloader_free_retired(&hub->reloader);
    if (hub->options->watch) {
        reloader_start(&hub->reloader, true);
    }
}

bool hub_stop(struct hub *hub)
{
    connection_list_stop(&hub->connections);
    zone_list_stop(&hub->zones);
    routing_read_messages(hub);
    for (size_t i = 0; i < hub->zones.count; i++) {
        zone_shut_down(hub->zones.items[i]);
    }
    routing_read_messages(hub);
    bool is_saved = persistence_stop(&hub->persistence);
    worker_pool_stop(hub->sessions.hashers);
    reloader_stop_thread(&hub->reloader);
    pruner_stop(&hub->pruner);
    finish_jobs(hub);
    return is_saved;
}
