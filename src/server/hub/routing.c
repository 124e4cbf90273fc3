/* Routes each message: to this node's host or its sessions, or on to another node. */
#include "server/hub/routing.h"

#include "server/cluster/lease.h"
#include "server/sessions/output.h"
#include "server/sessions/relay.h"

static bool has_role(const struct hub *hub, unsigned role)
{
    return (hub->options->roles & role) != 0;
}

static void read_for_node(struct hub *hub, const zone_message *message)
{
    if (message->type == ZONE_MESSAGE_STATUS) {
        lease_read_status(&hub->cluster, message);
    } else if (message->type == ZONE_MESSAGE_LOAD_CONTENT && !hub->reloader.is_stopping) {
        reloader_start(&hub->reloader, false);
    } else if (message->type == ZONE_MESSAGE_TELL_BUILDERS) {
        session_table_tell_builders(&hub->sessions, (const char *)message->bytes);
    }
}

static void dispatch(struct hub *hub, zone_message *message)
{
    zone_message_type type = message->type;
    if (type >= ZONE_MESSAGE_FIRST_FOR_GATEWAY && type < ZONE_MESSAGE_FIRST_RELAYED) {
        session_table_receive(&hub->sessions, message);
    } else if (type >= ZONE_MESSAGE_FIRST_RELAYED && type < ZONE_MESSAGE_FIRST_FOR_NODE) {
        relay_receive(&hub->sessions, message);
    } else if (type >= ZONE_MESSAGE_FIRST_FOR_NODE && type < ZONE_MESSAGE_FIRST_LOCAL) {
        read_for_node(hub, message);
        zone_message_free(message);
    } else if (has_role(hub, NODE_ZONES)) {
        host_receive(&hub->host, message);
    } else {
        zone_message_free(message);
    }
}

/*
 * A zone posts all that came of its step at once, and nothing is committed until this returns. So
 * the two saves of a trade are written in one transaction.
 */
void routing_read_local(struct hub *hub)
{
    queue messages = mailbox_collect(&hub->inbox);
    for (size_t i = 0; messages.first != NULL; i++) {
        if (i % SESSION_PREFETCH_COUNT == 0) {
            session_table_prefetch(&hub->sessions, messages.first);
        }
        zone_message *message = queue_pop(&messages);
        if (message->node == 0 || message->node == hub->cluster.self.id) {
            dispatch(hub, message);
        } else {
            cluster_send(&hub->cluster, message->node, message);
        }
    }
}

void routing_read_remote(struct hub *hub)
{
    queue messages = cluster_receive(&hub->cluster);
    while (messages.first != NULL) {
        dispatch(hub, queue_pop(&messages));
    }
}
