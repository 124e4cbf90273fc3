/* Cables, and the server's outlets onto them. */
#include "machine/network.h"

#include "machine/machine.h"
#include "memory/heap.h"
#include "net/wire.h"

#include <math.h>
#include <string.h>

enum {
    MOST_PIECES = 3
};

typedef struct packet {
    queue_link link;
    double due;
    bool is_close;
    size_t size;
    uint8_t bytes[];
} packet;

struct outlet {
    queue_link link;
    cable_setup setup;
    fr_random splitter;
    connection *server_end; /* null once it is closed */
    queue up, down;
    double stalled_until;
    bool awaits_room;
    double awaits_room_at, closes_at; /* or infinity */
};

static queue cables;

static void pump(void *context);

static void put_packet(cable *line, queue *way, const void *bytes, size_t size)
{
    packet *sent = heap_zeroed(1, sizeof *sent + size + 1);
    double delay = draw_between(&machine.random, 1, 2) * line->setup.latency;
    *sent = (packet){.due = machine.now + delay, .is_close = bytes == NULL, .size = size};
    if (bytes != NULL) {
        memcpy(sent->bytes, bytes, size);
    }
    queue_push(way, &sent->link);
    machine_call_after(delay, pump, line);
}

static packet *take_due(const cable *line, queue *way)
{
    const packet *first = (const packet *)way->first;
    bool is_due = first != NULL && fmax(first->due, line->stalled_until) <= machine.now;
    return is_due ? queue_pop(way) : NULL;
}

static void close_server_end(cable *line)
{
    if (line->server_end != NULL) {
        address *peer = line->server_end->peer;
        connection_free(line->server_end);
        line->server_end = NULL;
        peer->sockets--;
        put_packet(line, &line->down, NULL, 0);
    }
}

static void deliver_up(cable *line, const packet *arrived)
{
    uint32_t pieces = line->setup.splitting == 0 ? 1 : 1 + draw_below(&line->splitter, MOST_PIECES);
    for (size_t at = 0; pieces > 0; pieces--) {
        size_t left = arrived->size - at;
        size_t size = pieces == 1 ? left : draw_below(&line->splitter, left + 1);
        connection_receive(line->server_end, arrived->bytes + at, size, pieces == 1);
        at += size;
        if (line->server_end->is_closing) {
            return; /* the rest came before it closed, and is no reason to linger */
        }
    }
}

static void pump_packets(cable *line)
{
    for (packet *each = NULL; (each = take_due(line, &line->up)) != NULL; free(each)) {
        if (each->is_close) {
            close_server_end(line);
        } else if (line->server_end != NULL) {
            deliver_up(line, each);
        }
    }
    for (packet *each = NULL; (each = take_due(line, &line->down)) != NULL; free(each)) {
        if (line->setup.hear != NULL) {
            line->setup.hear(line->setup.context, each->is_close ? NULL : each->bytes, each->size);
        }
    }
}

static void pump(void *context)
{
    cable *line = context;
    pump_packets(line);
    if (line->awaits_room_at <= machine.now) {
        line->awaits_room_at = INFINITY;
        line->awaits_room = true;
    }
    bool stays_open = machine.now < line->closes_at;
    if (stays_open && line->server_end != NULL && line->awaits_room && !outlet_is_full(line)) {
        line->awaits_room = false;
        stays_open = connection_drain(line->server_end);
    }
    if (!stays_open) {
        close_server_end(line);
    }
}

bool outlet_write(outlet *socket, letter *note, client_kind kind)
{
    REQUIRE(kind == socket->setup.kind && !outlet_is_full(socket));
    put_packet(socket, &socket->down, note->bytes, note->size);
    return true;
}

bool outlet_is_full(outlet *socket)
{
    return socket->setup.window > 0 && socket->down.count >= socket->setup.window;
}

void outlet_await_room(outlet *socket)
{
    socket->awaits_room = true;
    machine_call_after(0, pump, socket);
}

void outlet_await_room_after(outlet *socket, double delay)
{
    socket->awaits_room_at = machine.now + delay;
    machine_call_after(delay, pump, socket);
}

void outlet_close_after(outlet *socket, int seconds)
{
    socket->closes_at = machine.now + seconds;
    machine_call_after(seconds, pump, socket);
}

cable *network_connect(cable_setup setup)
{
    cable *line = heap_zeroed(1, sizeof *line);
    *line = (cable){.setup = setup,
                    .splitter = {setup.splitting},
                    .awaits_room_at = INFINITY,
                    .closes_at = INFINITY};
    queue_push(&cables, &line->link);
    const uint32_t example_network = 0xC0000200;
    struct sockaddr_storage from = {.ss_family = AF_INET};
    ((struct sockaddr_in *)&from)->sin_addr.s_addr = htonl(example_network | setup.host);
    address *peer = addresses_find(&machine.center->peers, &from);
    peer->sockets++;
    line->server_end = connection_open(machine.center, line, peer,
                                       setup.kind == CLIENT_WEB ? &web_dialect : &mud_dialect);
    return line;
}

void cable_send(cable *line, const void *bytes, size_t size)
{
    put_packet(line, &line->up, bytes, size);
}

void cable_send_text(cable *line, const char *text)
{
    cable_send(line, text, strlen(text));
}

void network_write_message(buffer *out, const ProtobufCMessage *body)
{
    const ProtobufCFieldDescriptor *field = fray__client_message__descriptor.fields;
    while (field->descriptor != body->descriptor) {
        field++;
    }
    wire_add_message(out, (wire_field)field->id, body);
}

void cable_send_message(cable *line, const ProtobufCMessage *body)
{
    buffer message = {0};
    network_write_message(&message, body);
    cable_send(line, message.data, message.size);
    buffer_free(&message);
}

void cable_stall(cable *line, double seconds)
{
    line->stalled_until = fmax(line->stalled_until, machine.now + seconds);
    machine_call_after(seconds, pump, line);
}

void cable_close(cable *line)
{
    line->setup.hear = NULL;
    put_packet(line, &line->up, NULL, 0);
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

void network_close_server_ends(void)
{
    for (queue_link *each = cables.first; each != NULL; each = each->next) {
        close_server_end((cable *)each);
    }
}

void network_close(void)
{
    for (queue_link *each = cables.first; each != NULL; each = each->next) {
        queue_free(&((cable *)each)->up);
        queue_free(&((cable *)each)->down);
    }
    queue_free(&cables);
}
