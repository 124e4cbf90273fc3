/* Renewing this node's lease, and watching those of the others. */
#include "server/cluster/lease.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/log.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* In seconds. */
static const double max_step = 1;       /* that one look at the leases counts for */
static const double max_cut_off = 5;    /* from the bus, while another node is on it */
static const double max_behind = 1.5;   /* the other nodes, in saving */
static const double status_lasts = 2.5; /* after which a peer's word no longer counts */
static const double reload_lasts = 2;   /* for which nodes may differ as they all reload */

typedef struct evict_job {
    struct job job;
    storage *store;
    node_id node;
    int64_t renewals;
} evict_job;

typedef struct join_job {
    struct job job;
    struct cluster *cluster;
    node_record joined; /* its id is 0 if it failed */
} join_job;

static void run_evict(struct job *job)
{
    evict_job *evict = (evict_job *)job;
    storage_evict(evict->store, evict->node, evict->renewals);
}

/* The next flush shows whether it worked. */
static void evict(struct cluster *cluster, const node_record *node)
{
    log_line(LOG_LEVEL_WARNING,
             "node %" PRId64 " (%s) has not renewed its lease for %d s: evicting it", node->id,
             node->name, LEASE_SECONDS);
    evict_job *job = heap_zeroed(1, sizeof *job);
    *job = (evict_job){{.run = run_evict, .finish = job_free},
                       &cluster->persistence->store,
                       node->id,
                       node->renewals};
    worker_pool_submit(cluster->persistence->thread, &job->job);
}

static void log_change(const struct cluster *cluster, cluster_peer *node, const node_record *now,
                       double seconds)
{
    bool was_unlike = node->seconds_unlike >= reload_lasts;
    node->seconds_unlike = cluster_is_alike(cluster, now) ? 0 : node->seconds_unlike + seconds;
    if (node->record.roles == 0) {
        log_line(LOG_LEVEL_INFO, "node %" PRId64 " (%s) is in the cluster", now->id, now->name);
    }
    if (node->seconds_unlike >= reload_lasts && !was_unlike) {
        log_line(LOG_LEVEL_WARNING,
                 "node %" PRId64 " (%s) has %s than this one, so no zone moves live between them",
                 now->id, now->name,
                 now->simulation != cluster->self.simulation ? "another simulation version"
                                                             : "other content");
    }
}

static void watch(struct cluster *cluster, const node_record *record, double seconds)
{
    cluster_peer *node = cluster_meet(cluster, record->id);
    if (node == NULL) {
        return;
    }
    log_change(cluster, node, record, seconds);
    cluster->departures += record->is_draining && record->zones == 0 && node->record.zones > 0;
    node->silence = record->renewals == node->record.renewals ? node->silence + seconds : 0;
    node->record = *record;
    if (node->silence >= LEASE_SECONDS) {
        evict(cluster, record);
    }
}

static bool is_listed(const node_record *records, size_t count, node_id node)
{
    while (count > 0 && records[count - 1].id != node) {
        count--;
    }
    return count > 0;
}

/* A list that was read before a node was first heard of says nothing about it. */
static void forget_unlisted(struct cluster *cluster, const flush_report *report)
{
    const node_record *records = (const node_record *)report->nodes.data;
    for (size_t i = cluster->peers.count; i-- > 0;) {
        const cluster_peer *node = cluster->peers.entries[i].value;
        if (node->met_after < report->number &&
            !is_listed(records, report->nodes.size / sizeof *records, node->record.id)) {
            log_line(LOG_LEVEL_INFO, "node %" PRId64 " (%s) has left the cluster", node->record.id,
                     node->record.name);
            cluster_forget(cluster, node->record.id);
        }
    }
}

/* If nobody is on the bus, NATS is down, and everyone waits. Otherwise the fault is this node's. */
static void resign_if_cut_off(struct cluster *cluster, double seconds)
{
    bool is_other_on_bus = false;
    for (const cluster_peer *node = NULL; (node = cluster_next_peer(cluster, node)) != NULL;) {
        is_other_on_bus |= node->record.is_on_bus && node->silence <= 2 * max_step;
    }
    bool is_on_bus = links_is_connected(cluster->links);
    cluster->was_on_bus |= is_on_bus;
    cluster->seconds_cut_off =
        !is_on_bus && is_other_on_bus ? cluster->seconds_cut_off + seconds : 0;
    if (cluster->was_on_bus && cluster->seconds_cut_off >= max_cut_off) {
        log_line(LOG_LEVEL_ERROR, "this node cannot reach NATS while others can, so it gives way");
        cluster->must_start_over = true;
    }
}

static void read_nodes(struct cluster *cluster, const flush_report *report)
{
    const node_record *records = (const node_record *)report->nodes.data;
    double seconds = fmin(report->began - cluster->listed_at, max_step);
    cluster->listed_at = report->began;
    for (size_t i = 0; i < report->nodes.size / sizeof *records; i++) {
        if (records[i].id == cluster->self.id) {
            cluster->self = records[i];
        } else {
            watch(cluster, &records[i], seconds);
        }
    }
    forget_unlisted(cluster, report);
    resign_if_cut_off(cluster, seconds);
}

static void note_eviction(struct cluster *cluster)
{
    log_line(LOG_LEVEL_ERROR, "%s",
             cluster_is_alone(cluster)
                 ? "another server has taken the database over"
                 : "this node has lost its lease, and others have taken its place");
    cluster->evictions++;
    cluster->must_start_over = true;
}

void lease_read_report(struct cluster *cluster, const flush_report *report)
{
    if (cluster->self.id == 0) {
        return;
    }
    if (report->result == STORAGE_EVICTED) {
        note_eviction(cluster);
    } else if (report->result == STORAGE_OK) {
        cluster->saved_at = report->began;
    }
    if (report->nodes.size > 0) {
        read_nodes(cluster, report);
        return;
    }
    for (cluster_peer *node = NULL; (node = cluster_next_peer(cluster, node)) != NULL;) {
        node->silence = 0;
    }
}

void lease_read_status(struct cluster *cluster, const zone_message *status)
{
    cluster_peer *node = cluster_meet(cluster, status->node);
    if (node != NULL) {
        node->heard_at = clock_now();
        node->saved_at = node->heard_at - status->seconds_unsaved;
    }
}

const char *lease_reason_to_pause(const struct cluster *cluster)
{
    if (cluster_is_alone(cluster)) {
        return NULL;
    }
    if (!links_is_connected(cluster->links)) {
        return "NATS cannot be reached";
    }
    for (const cluster_peer *node = NULL; (node = cluster_next_peer(cluster, node)) != NULL;) {
        if (node->heard_at > 0 && clock_now() - node->heard_at < status_lasts &&
            node->saved_at - cluster->saved_at > max_behind) {
            return "this node cannot save while others can";
        }
    }
    return NULL;
}

static void run_join(struct job *job)
{
    join_job *join = (join_job *)job;
    storage *store = &join->cluster->persistence->store;
    if (storage_flush(store, NULL) == STORAGE_OK) {
        storage_leave(store);
    }
    if (storage_join(store)) {
        join->joined = store->self;
    }
}

static void finish_join(struct job *job)
{
    struct cluster *cluster = ((join_job *)job)->cluster;
    cluster->is_joining = false;
    if (((join_job *)job)->joined.id != 0) {
        cluster->self = ((join_job *)job)->joined;
        cluster->saved_at = cluster->listed_at = clock_now();
        links_set_node(cluster->links, cluster->self.id);
        log_line(LOG_LEVEL_INFO, "joined the cluster again, as node %" PRId64, cluster->self.id);
    }
    free(job);
}

static void join_again(struct cluster *cluster)
{
    if (!cluster->is_joining) {
        cluster->is_joining = true;
        join_job *join = heap_zeroed(1, sizeof *join);
        *join = (join_job){.job = {.run = run_join, .finish = finish_join}, .cluster = cluster};
        worker_pool_submit(cluster->persistence->thread, &join->job);
    }
}

void lease_start_over(struct cluster *cluster)
{
    persistence_commit(cluster->persistence);
    cluster->self.id = 0;
    cluster->must_start_over = cluster->was_on_bus = false;
    cluster->seconds_cut_off = 0;
    join_again(cluster);
}

static void send_status(struct cluster *cluster)
{
    for (const cluster_peer *node = NULL; (node = cluster_next_peer(cluster, node)) != NULL;) {
        if ((node->record.roles & NODE_ZONES) != 0 &&
            !cluster_is_congested(cluster, node->record.id)) {
            zone_message *status = zone_message_create(ZONE_MESSAGE_STATUS, 0, NULL, 0);
            status->seconds_unsaved = clock_now() - cluster->saved_at;
            cluster_send(cluster, node->record.id, status);
        }
    }
}

void lease_renew(struct cluster *cluster)
{
    if (cluster_is_alone(cluster)) {
        return;
    }
    cluster->persistence->status.is_on_bus = links_is_connected(cluster->links);
    if (cluster->self.id == 0) {
        join_again(cluster);
    } else if (links_is_disowned(cluster->links)) {
        note_eviction(cluster);
    } else {
        send_status(cluster);
    }
}
