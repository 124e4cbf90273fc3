/* Starting the server's parts, driving them, and stopping them with nothing lost. */
#include "server/hub/hub.h"

#include "server/base/log.h"
#include "server/base/prose.h"
#include "server/cluster/lease.h"
#include "server/host/jobs.h"
#include "server/hub/routing.h"
#include "server/sessions/account.h"
#include "server/tick/tick.h"

static void give_to_host(void *host, zone_message *message)
{
    host_receive(host, message);
}

static void read_flush(void *context, const flush_report *report)
{
    struct hub *hub = context;
    if (!hub->connections.is_stopping) {
        lease_read_report(&hub->cluster, report);
        host_read_report(&hub->host, report);
    }
}

static void connect_parts(struct hub *hub)
{
    const server_options *options = hub->options;
    hub->persistence.flushed = read_flush;
    hub->persistence.context = hub;
    hub->cluster = (struct cluster){
        .options = options,
        .persistence = &hub->persistence,
        .inbox = &hub->inbox,
        .to_host = give_to_host,
        .host = &hub->host,
    };
    hub->host = (struct host){
        .options = options,
        .cluster = &hub->cluster,
        .persistence = &hub->persistence,
        .zones = &hub->zones,
    };
    hub->sessions = (struct session_table){
        .options = options,
        .connections = &hub->connections,
        .zones = &hub->zones,
        .persistence = &hub->persistence,
        .cluster = &hub->cluster,
    };
    hub->zones.setup = (zone_setup){
        .is_in_cluster = !cluster_is_alone(&hub->cluster),
        .seed = options->seed != 0 ? (uint64_t)options->seed : randombytes_random(),
        .view_distance = options->view_distance,
        .clock_origin = clock_unix_time(),
        .hub = &hub->inbox,
        .world_path = options->world,
        .recordings = &hub->recordings,
        .stored_flags = &hub->persistence.stored_flags,
    };
}

bool hub_open(struct hub *hub, const server_options *options, bus_waker waker)
{
    hub->options = options;
    mailbox_open(&hub->inbox, waker.now, waker.context);
    mailbox_open(&hub->finished_jobs, waker.now, waker.context);
    connection_list_open(&hub->connections, options);
    connect_parts(hub);
    if (!recording_folder_open(&hub->recordings, options) ||
        !reloader_open(&hub->reloader, &hub->zones)) {
        return false;
    }
    hub->connections.tick_rate = hub->zones.setup.tick_rate;
    hub->persistence.status.content = hub->zones.content->digest;
    database_use use = cluster_is_alone(&hub->cluster) ? DATABASE_SERVE : DATABASE_SHARE;
    if (!persistence_open(&hub->persistence, options->database, use) ||
        !cluster_open(&hub->cluster, hub->zones.setup.clock_origin, waker)) {
        return false;
    }
    if (!cluster_is_alone(&hub->cluster)) {
        links_set_tick_rate(hub->cluster.links, hub->zones.setup.tick_rate);
    }
    hub->zones.setup.clock_origin = hub->cluster.self.clock_origin;
    return party_table_open(&hub->sessions);
}

void hub_close(struct hub *hub)
{
    session_table_close(&hub->sessions);
    host_drop_all(&hub->host);
    zone_list_close(&hub->zones);
    cluster_close(&hub->cluster);
    recording_folder_close(&hub->recordings);
    persistence_close(&hub->persistence);
    reloader_close(&hub->reloader);
    connection_list_close(&hub->connections);
    queue unread = mailbox_collect(&hub->inbox);
    zone_message_free_all(&unread);
    mailbox_close(&hub->inbox);
    mailbox_close(&hub->finished_jobs);
}

void hub_start(struct hub *hub, size_t cores)
{
    hub->tick_threads = (size_t)hub->options->threads;
    if (hub->tick_threads == 0) {
        hub->tick_threads = cores > 2 ? cores : 2;
    }
    persistence_start(&hub->persistence, &hub->finished_jobs);
    reloader_start_thread(&hub->reloader, &hub->finished_jobs);
    pruner_start(&hub->pruner, &hub->recordings, &hub->finished_jobs);
    /* Each hash takes a core and 64 MiB. */
    hub->sessions.hashers = worker_pool_start(cores > 2 ? 2 : 1, &hub->finished_jobs);
    zone_list_start(&hub->zones, hub->tick_threads);
}

/* Returns once every character's last state has been queued. */
static void stop_zones(struct hub *hub)
{
    zone_list_stop(&hub->zones);
    routing_read_local(hub);
    for (size_t i = 0; i < hub->zones.count; i++) {
        zone_shut_down(hub->zones.items[i]);
    }
    routing_read_local(hub);
    host_drop_all(&hub->host);
}

/* Others have taken, or are about to take, all that this node had. It begins again with nothing. */
static void start_over(struct hub *hub)
{
    stop_zones(hub);
    while (hub->zones.count > 0) {
        zone_list_remove(&hub->zones, hub->zones.items[hub->zones.count - 1]);
    }
    session_table_drop_all(&hub->sessions);
    lease_start_over(&hub->cluster);
    zone_list_start(&hub->zones, hub->tick_threads);
}

static void pause_if_needed(struct hub *hub)
{
    const char *reason = lease_reason_to_pause(&hub->cluster);
    if ((reason != NULL) != hub->zones.is_paused && hub->zones.count > 0) {
        log_line(reason != NULL ? LOG_LEVEL_ERROR : LOG_LEVEL_INFO, "%s%s",
                 reason != NULL ? "play is paused: " : "play goes on",
                 reason != NULL ? reason : "");
    }
    zone_list_set_paused(&hub->zones, reason != NULL);
}

static void announce_reload(struct hub *hub)
{
    buffer prose = {0};
    if (!cluster_is_alone(&hub->cluster)) {
        prose_line(&prose, PROSE_DETAIL, "On %s:", hub->cluster.self.name);
    }
    buffer_add(&prose, hub->reloader.announcement.data, hub->reloader.announcement.size);
    cluster_broadcast(&hub->cluster, NODE_GATEWAY,
                      zone_message_create(ZONE_MESSAGE_TELL_BUILDERS, 0, prose.data, prose.size));
    buffer_free(&prose);
    hub->reloader.announcement.size = 0;
    hub->persistence.status.content = hub->zones.content->digest;
}

/* Storage and the reloader know nothing of sessions, so the hub carries their results up. */
static void finish_jobs(struct hub *hub)
{
    queue finished = mailbox_collect(&hub->finished_jobs);
    for (struct job *job = queue_pop(&finished); job != NULL; job = queue_pop(&finished)) {
        job->finish(job);
        if (hub->persistence.has_new_statuses) {
            hub->persistence.has_new_statuses = false;
            account_apply_changes(&hub->sessions);
        }
        if (hub->reloader.announcement.size > 0) {
            announce_reload(hub);
        }
    }
}

void hub_poll(struct hub *hub)
{
    if (hub->connections.is_stopping) {
        return;
    }
    routing_read_local(hub);
    finish_jobs(hub);
    routing_read_remote(hub);
    if (hub->cluster.must_start_over && !cluster_is_alone(&hub->cluster)) {
        start_over(hub);
    }
    pause_if_needed(hub);
    persistence_commit(&hub->persistence);
    host_jobs_start(&hub->host);
}

bool hub_housekeep(struct hub *hub)
{
    double now = clock_now();
    hub->persistence.status.connections = (int64_t)hub->connections.count;
    lease_renew(&hub->cluster);
    if (hub->cluster.self.id != 0) {
        host_sweep(&hub->host, now);
        persistence_flush(&hub->persistence);
    }
    connection_list_sweep(&hub->connections, now);
    session_table_sweep(&hub->sessions, now);
    addresses_sweep(&hub->connections.peers, now);
    pruner_poll(&hub->pruner, now);
    reloader_free_retired(&hub->reloader);
    if (hub->options->watch) {
        reloader_start(&hub->reloader, true);
    }
    hub_poll(hub);
    return !hub->cluster.must_start_over;
}

bool hub_stop(struct hub *hub)
{
    connection_list_stop(&hub->connections);
    stop_zones(hub);
    bool is_saved = persistence_stop(&hub->persistence);
    if (is_saved && !cluster_is_alone(&hub->cluster)) {
        storage_leave(&hub->persistence.store); /* so that the others need not wait for its lease */
    }
    worker_pool_stop(hub->sessions.hashers);
    reloader_stop_thread(&hub->reloader);
    pruner_stop(&hub->pruner);
    finish_jobs(hub);
    return is_saved;
}
