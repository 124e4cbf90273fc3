/* The other nodes, and sending to them. */
#include "server/cluster/cluster.h"

#include "fray/world.h"
#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/log.h"

#include <stdio.h>
#include <stdlib.h>

static const double max_silence_at_work = 2; /* seconds */

bool cluster_open(struct cluster *cluster, double clock_origin, bus_waker waker)
{
    storage *store = &cluster->persistence->store;
    store->self = (node_record){
        .roles = cluster->options->roles,
        .content = cluster->persistence->status.content,
        .simulation = fray_simulation_version(),
        .clock_origin = clock_origin,
    };
    snprintf(store->self.name, sizeof store->self.name, "%s", cluster->options->node_name);
    if (!cluster_is_alone(cluster)) {
        cluster->links = links_open(cluster->options, store->cluster_id, waker);
        if (cluster->links == NULL) {
            return false;
        }
    }
    if (!storage_join(store)) {
        log_line(LOG_LEVEL_ERROR, "cannot write to the database: %s", store->db.error);
        return false;
    }
    cluster->self = store->self;
    cluster->saved_at = cluster->listed_at = clock_now();
    if (cluster->links != NULL) {
        links_set_node(cluster->links, cluster->self.id);
    }
    return true;
}

void cluster_close(struct cluster *cluster)
{
    links_close(cluster->links);
    for (size_t i = 0; i < cluster->peers.count; i++) {
        free(cluster->peers.entries[i].value);
    }
    id_map_free(&cluster->peers);
    id_map_free(&cluster->departed);
}

cluster_peer *cluster_meet(struct cluster *cluster, node_id node)
{
    cluster_peer *known = id_map_find(&cluster->peers, node);
    if (known == NULL && id_map_find(&cluster->departed, node) == NULL) {
        known = heap_zeroed(1, sizeof *known);
        *known =
            (cluster_peer){.record.id = node, .met_after = cluster->persistence->flushes_begun};
        id_map_put(&cluster->peers, node, known);
    }
    return known;
}

void cluster_forget(struct cluster *cluster, node_id node)
{
    free(id_map_find(&cluster->peers, node));
    id_map_remove(&cluster->peers, node);
    id_map_put(&cluster->departed, node, cluster);
    links_forget(cluster->links, node);
    cluster->departures++;
}

cluster_peer *cluster_next_peer(const struct cluster *cluster, const cluster_peer *previous)
{
    return id_map_after(&cluster->peers, previous == NULL ? 0 : previous->record.id);
}

bool cluster_has_left(struct cluster *cluster, node_id node)
{
    return node == 0 || (node != cluster->self.id && cluster_meet(cluster, node) == NULL);
}

bool cluster_is_congested(const struct cluster *cluster, node_id node)
{
    return node != cluster->self.id && node != 0 && links_is_congested(cluster->links, node);
}

bool cluster_is_out_of_touch(const struct cluster *cluster, node_id node)
{
    const double long_silence = 2; /* seconds */
    const cluster_peer *peer = id_map_find(&cluster->peers, node);
    return !links_is_connected(cluster->links) || (peer != NULL && peer->silence >= long_silence);
}

void cluster_send(struct cluster *cluster, node_id to, zone_message *message)
{
    if (cluster->self.id == 0 || cluster_has_left(cluster, to)) {
        zone_message_free(message);
    } else if (to == cluster->self.id) {
        message->node = to;
        mailbox_post(cluster->inbox, &message->link);
    } else {
        links_send(cluster->links, to, message);
    }
}

void cluster_send_to_host(struct cluster *cluster, node_id to, zone_message *message)
{
    if (to != 0 && to == cluster->self.id) {
        message->node = to;
        cluster->to_host(cluster->host, message);
    } else {
        cluster_send(cluster, to, message);
    }
}

static zone_message *duplicate(const zone_message *message)
{
    zone_message *copy = zone_message_create(message->type, 0, message->bytes, message->size);
    uint8_t *bytes = copy->bytes;
    *copy = *message;
    copy->bytes = bytes;
    return copy;
}

void cluster_send_to_peers(struct cluster *cluster, unsigned roles, const zone_message *message)
{
    for (const cluster_peer *node = NULL; (node = cluster_next_peer(cluster, node)) != NULL;) {
        if ((node->record.roles & roles) != 0) {
            cluster_send(cluster, node->record.id, duplicate(message));
        }
    }
}

void cluster_broadcast(struct cluster *cluster, unsigned roles, zone_message *message)
{
    cluster_send_to_peers(cluster, roles, message);
    cluster_send(cluster, (cluster->self.roles & roles) != 0 ? cluster->self.id : 0, message);
}

queue cluster_receive(struct cluster *cluster)
{
    if (cluster->links == NULL) {
        return (queue){0};
    }
    queue messages = links_poll(cluster->links);
    if (cluster->self.id == 0) {
        zone_message_free_all(&messages);
    }
    return messages;
}

bool cluster_takes_zones(const cluster_peer *node)
{
    return (node->record.roles & NODE_ZONES) != 0 && node->record.is_on_bus &&
           !node->record.is_draining && node->silence < max_silence_at_work;
}

bool cluster_has_other_host(const struct cluster *cluster)
{
    const cluster_peer *node = cluster_next_peer(cluster, NULL);
    while (node != NULL && !cluster_takes_zones(node)) {
        node = cluster_next_peer(cluster, node);
    }
    return node != NULL;
}

bool cluster_is_alike(const struct cluster *cluster, const node_record *node)
{
    return node->content == cluster->persistence->status.content &&
           node->simulation == cluster->self.simulation;
}

/* The hosts take turns. */
node_id cluster_pick_host(struct cluster *cluster)
{
    bool is_host = (cluster->self.roles & NODE_ZONES) != 0;
    if (is_host && !cluster->self.is_draining) {
        return cluster->self.id;
    }
    const id_map *peers = &cluster->peers;
    node_id any = is_host ? cluster->self.id : 0;
    for (size_t i = 0; i < peers->count; i++) {
        const cluster_peer *node = peers->entries[cluster->hosts_picked++ % peers->count].value;
        if (cluster_takes_zones(node)) {
            return node->record.id;
        }
        any = any == 0 && (node->record.roles & NODE_ZONES) != 0 ? node->record.id : any;
    }
    return any;
}
