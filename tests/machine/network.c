/* Pipes between clients and the server, and the server's socket interface on them. */
#include "machine/network.h"

#include "memory/heap.h"
#include "net/wire.h"

#include <math.h>
#include <string.h>

enum {
    MAX_PIECES = 3
};

typedef struct packet {
    queue_link link;
    double due;
    bool is_close;
    bool is_partial; /* more of the same message follows */
    size_t size;
    uint8_t bytes[];
} packet;

struct client_socket {
    queue_link link;
    pipe_setup setup;
    fr_random splitter;
    struct connection *server_end; /* null once it is closed */
    queue up, down;
    buffer message; /* the fragments that the client has of the next one */
    double stalled_until;
    bool is_inside_message; /* the server has written a part of one */
    bool awaits_room, awaits_thaw;
    double awaits_room_at, closes_at; /* or infinity */
};

static queue pipes;

static void pump(void *context);

static packet *put_packet(test_pipe *client, queue *way, const void *bytes, size_t size)
{
    packet *sent = heap_zeroed(1, sizeof *sent + size + 1);
    double delay = draw_between(&machine.random, 1, 2) * client->setup.latency;
    *sent = (packet){.due = machine.now + delay, .is_close = bytes == NULL, .size = size};
    if (bytes != NULL) {
        memcpy(sent->bytes, bytes, size);
    }
    queue_push(way, &sent->link);
    machine_call_after(delay, pump, client);
    return sent;
}

static packet *take_due(const test_pipe *client, queue *way)
{
    const packet *first = (const packet *)way->first;
    bool is_due = first != NULL && fmax(first->due, client->stalled_until) <= machine.now;
    return is_due ? queue_pop(way) : NULL;
}

static void close_server_end(test_pipe *client)
{
    if (client->server_end != NULL) {
        address *peer = client->server_end->peer;
        connection_destroy(client->server_end);
        client->server_end = NULL;
        peer->sockets--;
        put_packet(client, &client->down, NULL, 0);
    }
}

static void deliver_up(test_pipe *client, const packet *arrived)
{
    uint32_t pieces =
        client->setup.splitting == 0 ? 1 : 1 + draw_below(&client->splitter, MAX_PIECES);
    for (size_t at = 0; pieces > 0; pieces--) {
        size_t left = arrived->size - at;
        size_t size = pieces == 1 ? left : draw_below(&client->splitter, left + 1);
        connection_receive(client->server_end, arrived->bytes + at, size, pieces == 1);
        at += size;
        if (client->server_end->is_closing) {
            return; /* the rest came before it closed, and is no reason to linger */
        }
    }
}

static void deliver_down(test_pipe *client, const packet *arrived)
{
    buffer *message = &client->message;
    if (client->setup.receive == NULL) {
        return;
    }
    buffer_add(message, arrived->bytes, arrived->size);
    if (!arrived->is_partial) {
        const uint8_t *bytes = (const uint8_t *)buffer_text(message);
        client->setup.receive(client->setup.context, arrived->is_close ? NULL : bytes,
                              arrived->is_close ? 0 : message->size);
        buffer_free(message);
    }
}

static void pump_up(test_pipe *client)
{
    for (packet *each = NULL; (each = take_due(client, &client->up)) != NULL; free(each)) {
        if (each->is_close) {
            close_server_end(client);
        } else if (client->server_end != NULL) {
            deliver_up(client, each);
        }
    }
}

static void pump_down(test_pipe *client)
{
    for (packet *each = NULL; (each = take_due(client, &client->down)) != NULL; free(each)) {
        deliver_down(client, each);
    }
}

static void serve_socket(test_pipe *client)
{
    if (client->awaits_room_at <= machine.now) {
        client->awaits_room_at = INFINITY;
        client->awaits_room = true;
    }
    bool stays_open = machine.now < client->closes_at;
    if (stays_open && client->server_end != NULL && client->awaits_room &&
        !socket_is_full(client)) {
        client->awaits_room = false;
        stays_open = connection_drain(client->server_end);
    }
    if (!stays_open) {
        close_server_end(client);
    }
}

static void pump_after_freeze(void *context)
{
    test_pipe *client = context;
    client->awaits_thaw = false;
    pump(client);
}

static void pump(void *context)
{
    test_pipe *client = context;
    machine_node *node = client->setup.node;
    machine.running = node;
    if (!node->is_frozen) {
        pump_up(client);
    }
    machine.running = NULL;
    pump_down(client);
    machine.running = node;
    if (!node->is_frozen) {
        serve_socket(client);
    } else if (!client->awaits_thaw) {
        client->awaits_thaw = true;
        machine_call_on(node, 0, pump_after_freeze, client);
    }
}

bool socket_write(client_socket *socket, socket_fragment fragment, client_kind kind)
{
    REQUIRE(kind == socket->setup.kind && !socket_is_full(socket));
    REQUIRE(fragment.is_first != socket->is_inside_message);
    socket->is_inside_message = !fragment.is_last;
    put_packet(socket, &socket->down, fragment.bytes, fragment.size)->is_partial =
        !fragment.is_last;
    return true;
}

bool socket_is_full(client_socket *socket)
{
    return socket->setup.window > 0 && socket->down.count >= socket->setup.window;
}

void socket_request_writable(client_socket *socket)
{
    socket->awaits_room = true;
    machine_call_after(0, pump, socket);
}

void socket_request_writable_after(client_socket *socket, double delay)
{
    socket->awaits_room_at = machine.now + delay;
    machine_call_after(delay, pump, socket);
}

/* A simulated client answers at once. Real pings are tested in tests/server. */
void socket_ping(client_socket *socket)
{
    connection_hear(socket->server_end);
}

void socket_close_after(client_socket *socket, int seconds)
{
    socket->closes_at = machine.now + seconds;
    machine_call_after(seconds, pump, socket);
}

test_pipe *network_connect(pipe_setup setup)
{
    machine_node *caller = machine.running;
    machine.running = setup.node = setup.node != NULL ? setup.node : machine.alone;
    struct hub *hub = setup.node->hub;
    test_pipe *client = heap_zeroed(1, sizeof *client);
    *client = (test_pipe){.setup = setup,
                          .splitter = {setup.splitting},
                          .awaits_room_at = INFINITY,
                          .closes_at = INFINITY};
    queue_push(&pipes, &client->link);
    const uint32_t example_network = 0xC0000200;
    struct sockaddr_storage from = {.ss_family = AF_INET};
    ((struct sockaddr_in *)&from)->sin_addr.s_addr = htonl(example_network | setup.host);
    address *peer = addresses_find(&hub->connections.peers, &from);
    peer->sockets++;
    client->server_end = client_open(&hub->sessions, client, peer,
                                     setup.kind == CLIENT_WEB ? &web_protocol : &telnet_protocol);
    machine.running = caller;
    return client;
}

void pipe_send(test_pipe *client, const void *bytes, size_t size)
{
    put_packet(client, &client->up, bytes, size);
}

void pipe_send_text(test_pipe *client, const char *text)
{
    pipe_send(client, text, strlen(text));
}

void network_write_message(buffer *out, const ProtobufCMessage *body)
{
    const ProtobufCFieldDescriptor *field = fray__client_message__descriptor.fields;
    while (field->descriptor != body->descriptor) {
        field++;
    }
    wire_add_message(out, (wire_field)field->id, body);
}

void pipe_send_message(test_pipe *client, const ProtobufCMessage *body)
{
    buffer message = {0};
    network_write_message(&message, body);
    pipe_send(client, message.data, message.size);
    buffer_free(&message);
}

void pipe_stall(test_pipe *client, double seconds)
{
    client->stalled_until = fmax(client->stalled_until, machine.now + seconds);
    machine_call_after(seconds, pump, client);
}

void pipe_close(test_pipe *client)
{
    client->setup.receive = NULL;
    put_packet(client, &client->up, NULL, 0);
}

bool network_has_only_colours(const uint8_t *bytes, size_t size)
{
    const char *text = (const char *)bytes;
    for (size_t i = 0; i < size; i++) {
        bool is_option = i >= 2 && bytes[i - 2] == 0xFF; /* in the refusal of one */
        if (text[i] == '\x1b' && !is_option &&
            (text[i + 1] != '[' || text[i + 2 + strspn(text + i + 2, "0123456789;")] != 'm')) {
            return false;
        }
    }
    return true;
}

void network_close_server_ends(const machine_node *node)
{
    for (queue_link *each = pipes.first; each != NULL; each = each->next) {
        if (((test_pipe *)each)->setup.node == node) {
            close_server_end((test_pipe *)each);
        }
    }
}

void network_close(void)
{
    for (queue_link *each = pipes.first; each != NULL; each = each->next) {
        buffer_free(&((test_pipe *)each)->message);
        queue_free(&((test_pipe *)each)->up);
        queue_free(&((test_pipe *)each)->down);
    }
    queue_free(&pipes);
}
