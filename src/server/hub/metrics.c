/* The pages for operators: /metrics in Prometheus's text format, and /healthz. */
#include "server/hub/metrics.h"

#include "memory/heap.h"

#include <inttypes.h>

static const double stall_seconds = 5;

void metrics_add_heading(buffer *out, const char *name, const char *type, const char *help)
{
    buffer_print(out, "# HELP fray_%s %s\n# TYPE fray_%s %s\n", name, help, name, type);
}

static uint64_t count_behind(const struct hub *hub)
{
    uint64_t count = 0;
    for (const struct connection *connection = hub->connections.first; connection != NULL;
         connection = connection->next) {
        count += connection->is_behind;
    }
    return count;
}

typedef struct total {
    const char *name, *type, *help;
    uint64_t value;
} total;

static void add_table(buffer *out, const total *totals, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        metrics_add_heading(out, totals[i].name, totals[i].type, totals[i].help);
        buffer_print(out, "fray_%s %" PRIu64 "\n", totals[i].name, totals[i].value);
    }
}

static uint64_t count_unlike(const struct cluster *cluster)
{
    uint64_t count = 0;
    for (const cluster_peer *node = NULL; (node = cluster_next_peer(cluster, node)) != NULL;) {
        count += node->record.roles != 0 && !cluster_is_alike(cluster, &node->record);
    }
    return count;
}

static void add_cluster(const struct hub *hub, buffer *out)
{
    const struct cluster *cluster = &hub->cluster;
    link_counters bus = links_counters(cluster->links);
    const total totals[] = {
        {"node_id", "gauge", "This node's, or 0 while it is joining again.",
         (uint64_t)cluster->self.id},
        {"nodes", "gauge", "Nodes in the cluster, this one included.", cluster->peers.count + 1},
        {"nodes_unlike", "gauge", "Those with other content or another simulation version.",
         count_unlike(cluster)},
        {"node_evictions_total", "counter", "Times that this node has lost its lease.",
         cluster->evictions},
        {"draining", "gauge", "1 while this node is being drained.", cluster->self.is_draining},
        {"paused", "gauge", "1 while its zones stand still.", hub->zones.is_paused},
        {"zones", "gauge", "Zones that it runs.", hub->zones.count},
        {"handovers_total", "counter", "Characters handed to another host.", hub->host.handovers},
        {"zones_moved_live_total", "counter", "Zones that went on, on another host.",
         hub->host.zones_moved_live},
        {"zones_restarted_total", "counter", "Zones that a drain had to start afresh.",
         hub->host.zones_moved_cold},
        {"bus_connected", "gauge", "1 while messages pass through NATS.",
         links_is_connected(cluster->links)},
        {"bus_sent_bytes_total", "counter", "Bytes published to NATS.", bus.bytes_sent},
        {"bus_received_bytes_total", "counter", "Bytes received from NATS.", bus.bytes_received},
        {"bus_backlog_bytes", "gauge", "Bytes that other nodes have yet to acknowledge.",
         bus.backlog},
        {"bus_resends_total", "counter", "Times that lost messages were sent again.", bus.resends},
        {"bus_malformed_total", "counter", "Messages from NATS that were dropped.", bus.malformed},
    };
    add_table(out, totals, COUNT_OF(totals));
}

static void add_totals(const struct hub *hub, buffer *out)
{
    const connection_counters *count = &hub->connections.counters;
    const total totals[] = {
        {"connections", "gauge", "Open game connections.", hub->connections.count},
        {"connections_behind", "gauge", "Those that get merged snapshots.", count_behind(hub)},
        {"sessions", "gauge", "Characters in the world, connected or not.",
         hub->sessions.by_character.count},
        {"storage_failing", "gauge", "1 while saves cannot be written.",
         hub->persistence.is_failing},
        {"messages_received_total", "counter", "Messages and lines from clients.",
         count->messages_received},
        {"sent_bytes_total", "counter", "Bytes of messages to clients.", count->bytes_sent},
        {"refused_connections_total", "counter", "Connections over a limit.",
         count->refused_connections},
        {"failed_logins_total", "counter", "Wrong names and passwords.",
         hub->sessions.failed_logins},
        {"saves_total", "counter", "Characters written to the database.", hub->persistence.saves},
        {"failed_writes_total", "counter", "Transactions that failed.",
         hub->persistence.failed_flushes},
        {"reloads_total", "counter", "Reloads of the content.", hub->reloader.reloads},
        {"failed_reloads_total", "counter", "Reloads refused for errors.",
         hub->reloader.failed_reloads},
    };
    add_table(out, totals, COUNT_OF(totals));
    metrics_add_heading(out, "dropped_total", "counter", "Clients that the server disconnected.");
    buffer_print(out,
                 "fray_dropped_total{reason=\"slow\"} %" PRIu64 "\n"
                 "fray_dropped_total{reason=\"flooding\"} %" PRIu64 "\n"
                 "fray_dropped_total{reason=\"malformed\"} %" PRIu64 "\n",
                 count->dropped_slow, count->dropped_flooding, count->dropped_malformed);
}

void metrics_write(const struct hub *hub, buffer *out)
{
    add_totals(hub, out);
    if (!cluster_is_alone(&hub->cluster)) {
        add_cluster(hub, out);
    }
    metrics_add_zones(&hub->zones, out);
}

static bool has_any_host(const struct cluster *cluster)
{
    const cluster_peer *node = cluster_next_peer(cluster, NULL);
    while (node != NULL && (node->record.roles & NODE_ZONES) == 0) {
        node = cluster_next_peer(cluster, node);
    }
    return node != NULL || (cluster->self.roles & NODE_ZONES) != 0;
}

static void add_cluster_problems(const struct cluster *cluster, buffer *out)
{
    buffer_add_text(out, links_is_connected(cluster->links) ? "" : "NATS cannot be reached\n");
    buffer_add_text(out, cluster->self.id != 0 ? "" : "this node has lost its lease\n");
    buffer_add_text(out, cluster->self.is_draining ? "this node is being drained\n" : "");
    buffer_add_text(out, has_any_host(cluster) ? "" : "the cluster has no zone host\n");
}

bool metrics_write_health(const struct hub *hub, buffer *out)
{
    size_t start = out->size;
    buffer_add_text(out, hub->connections.is_stopping ? "the server is stopping\n" : "");
    bool is_stuck =
        hub->persistence.is_flushing && clock_now() - hub->persistence.flush_began > stall_seconds;
    buffer_add_text(out,
                    hub->persistence.is_failing || is_stuck ? "saves cannot be written\n" : "");
    for (size_t i = 0; i < hub->zones.count; i++) {
        if (zone_list_lateness(&hub->zones, hub->zones.items[i]) > stall_seconds) {
            buffer_add_text(out, "this zone has stalled: ");
            text_add_line(out, zone_id(hub->zones.items[i]));
            buffer_add_text(out, "\n");
        }
    }
    if (!cluster_is_alone(&hub->cluster)) {
        add_cluster_problems(&hub->cluster, out);
    }
    bool is_healthy = out->size == start;
    buffer_add_text(out, is_healthy ? "ok\n" : "");
    return is_healthy;
}
