/* The bus, as messages that wait on the machine's timers. */
#include "machine/nats.h"

#include "memory/heap.h"
#include "server/base/log.h"

#include <string.h>

/* Seconds. */
static const double MAX_LATENCY = 0.002;
static const double MAX_RECONNECT = 0.3;
static const double MAX_DELAY = 3;
static const double PING_TIMEOUT = 4;
static const double RETRY = 0.05;

struct bus {
    struct bus *next;
    machine_node *node;
    mailbox *inbox;
    node_id self;
    double connected_at; /* in the future while it is reconnecting */
};

typedef struct packet {
    queue_link link;
    const machine_node *sender; /* may be null */
    double sent_at;
    bus_message *message;
} packet;

static struct nats_server {
    nats_state state;
    nats_noise noise;
    struct bus *clients;
    queue under_way; /* packets, in the order in which they arrive */
    queue delayed;   /* those that the noise holds back */
    queue blocked;   /* those that wait for something to thaw, or for the network */
    void (*observe)(const bus_message *message);
} server;

static void drop(packet *lost)
{
    free(lost->message);
    free(lost);
}

static void drop_all(queue *packets)
{
    machine_cancel(packets);
    while (packets->count > 0) {
        drop(queue_pop(packets));
    }
}

static struct bus *subscriber_of(node_id node)
{
    struct bus *client = server.clients;
    while (client != NULL && (client->self != node || client->connected_at > machine.now)) {
        client = client->next;
    }
    return client;
}

static void retry_blocked(void *context);

/* TCP holds it while the way is blocked, until the pings give the connection up. */
static void deliver(packet *arrived)
{
    struct bus *client = subscriber_of(arrived->message->to);
    bool is_blocked = client != NULL && (server.state == NATS_FROZEN || client->node->is_frozen ||
                                         client->node->is_off_bus ||
                                         (arrived->sender != NULL && arrived->sender->is_off_bus));
    bool is_old = machine.now - arrived->sent_at > PING_TIMEOUT;
    if (client == NULL || (is_blocked && is_old && draw_chance(&machine.random, 0.1))) {
        drop(arrived);
    } else if (is_blocked) {
        if (server.blocked.count == 0) {
            machine_call_after(RETRY, retry_blocked, &server.blocked);
        }
        queue_push(&server.blocked, &arrived->link);
    } else {
        mailbox_post(client->inbox, &arrived->message->link);
        free(arrived);
    }
}

static void retry_blocked(void *context)
{
    (void)context;
    queue packets = server.blocked;
    server.blocked = (queue){0};
    while (packets.count > 0) {
        deliver(queue_pop(&packets));
    }
}

static void deliver_first(void *packets)
{
    deliver(queue_pop(packets));
}

static bus_message *create_message(node_id to, const void *bytes, size_t size)
{
    bus_message *message = heap_resize(NULL, sizeof *message + size, 1);
    *message = (bus_message){.to = to, .size = size};
    memcpy(message->bytes, bytes, size);
    return message;
}

static void send_packet(const machine_node *sender, bus_message *message)
{
    packet *sent = heap_zeroed(1, sizeof *sent);
    *sent = (packet){.sender = sender, .sent_at = machine.now, .message = message};
    if (server.state == NATS_DOWN || draw_chance(&machine.random, server.noise.loss)) {
        drop(sent);
    } else if (draw_chance(&machine.random, server.noise.delay)) {
        queue_push(&server.delayed, &sent->link);
        machine_call_after(draw_between(&machine.random, 0, MAX_DELAY), deliver_first,
                           &server.delayed);
    } else {
        queue_push(&server.under_way, &sent->link);
        machine_call_after(draw_between(&machine.random, 0, MAX_LATENCY), deliver_first,
                           &server.under_way);
    }
}

void bus_publish(struct bus *bus, queue *messages)
{
    for (bus_message *each = NULL; (each = queue_pop(messages)) != NULL;) {
        REQUIRE(each->size <= BUS_MAX_MESSAGE);
        if (server.observe != NULL) {
            server.observe(each);
        }
        if (bus->connected_at > machine.now || bus->node->is_killed) {
            free(each);
            continue;
        }
        if (draw_chance(&machine.random, server.noise.duplication)) {
            send_packet(bus->node, create_message(each->to, each->bytes, each->size));
        }
        send_packet(bus->node, each);
    }
}

void nats_inject(node_id to, const void *bytes, size_t size)
{
    send_packet(NULL, create_message(to, bytes, size));
}

struct bus *bus_open(const server_options *options, const char *cluster_id, mailbox *inbox)
{
    (void)options;
    (void)cluster_id;
    if (server.state != NATS_UP || machine.running->is_off_bus) {
        log_line(LOG_LEVEL_ERROR, "cannot connect to NATS");
        return NULL;
    }
    struct bus *bus = heap_zeroed(1, sizeof *bus);
    *bus = (struct bus){.next = server.clients, .node = machine.running, .inbox = inbox};
    server.clients = bus;
    return bus;
}

void bus_close(struct bus *bus)
{
    struct bus **at = &server.clients;
    while (*at != bus) {
        at = &(*at)->next;
    }
    *at = bus->next;
    free(bus);
}

void bus_listen(struct bus *bus, node_id self)
{
    bus->self = self;
}

void nats_set_state(nats_state state)
{
    static const char *const names[] = {"up", "down", "frozen"};
    if (state != server.state) {
        machine_log("NATS is %s", names[state]);
    }
    if (state == NATS_DOWN) {
        drop_all(&server.under_way);
        drop_all(&server.blocked);
    }
    for (struct bus *each = server.clients; server.state == NATS_DOWN && each != NULL;
         each = each->next) {
        each->connected_at = machine.now + draw_between(&machine.random, 0, MAX_RECONNECT);
    }
    server.state = state;
}

void nats_set_noise(nats_noise noise)
{
    server.noise = noise;
}

void nats_set_observer(void (*observe)(const bus_message *message))
{
    server.observe = observe;
}

void nats_close(void)
{
    REQUIRE(server.clients == NULL);
    drop_all(&server.under_way);
    drop_all(&server.delayed);
    drop_all(&server.blocked);
    server = (struct nats_server){0};
}
