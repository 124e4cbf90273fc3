/* One client's socket. */
#include "server/hub/connection.h"

#include "memory/heap.h"
#include "server/base/log.h"
#include "server/hub/login.h"
#include "server/hub/session.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MESSAGES_PER_TICK = 10,
    BEHIND_AT = 3, /* messages waiting */
    /* A queue past both of these is dropped. One large message, such as a map, is not enough. */
    MOST_QUEUED_BYTES = 1 << 20,
    MOST_QUEUED_MESSAGES = 32,
    FAREWELL_SECONDS = 3,
    HELLO_SECONDS = 10,
    CHOOSING_SECONDS = 300
};

/* Closing on unread input resets the connection, and the client may never see the reason. */
static const double linger_seconds = 0.25;
static const double long_linger_seconds = 2.5;

static void enforce_limits(connection *client)
{
    hub *center = client->center;
    const server_options *options = center->options;
    if (center->is_stopping) {
        connection_expel(client, FRAY__FAILURE_CODE__FAILURE_CODE_SHUTDOWN,
                         "The server is stopping.");
    } else if ((int64_t)center->connection_count > options->max_connections) {
        connection_expel(client, FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT,
                         "The server is full: its limit is %" PRId64 " connections.",
                         options->max_connections);
    } else if (client->peer->connections > options->max_per_address) {
        connection_expel(client, FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT,
                         "The limit is %" PRId64 " connections from one address.",
                         options->max_per_address);
    }
    center->counters.refused_connections += client->is_closing;
}

connection *connection_open(hub *center, outlet *socket, address *peer, const dialect *speech)
{
    connection *client = heap_zeroed(1, speech->size);
    *client = (connection){
        .center = center,
        .speech = speech,
        .socket = socket,
        .peer = peer,
        .next = center->connections,
        .deadline = clock_now() + HELLO_SECONDS,
    };
    if (client->next != NULL) {
        client->next->previous = client;
    }
    center->connections = client;
    center->connection_count++;
    client->peer->connections++;
    speech->open(client);
    enforce_limits(client);
    return client;
}

static void let_go(connection *client)
{
    client->is_closing = true;
    login_abandon(client);
    if (client->playing != NULL) {
        session_detach(client->playing);
    }
}

void connection_free(connection *client)
{
    hub *center = client->center;
    let_go(client);
    client->speech->close(client);
    *(client->previous == NULL ? &center->connections : &client->previous->next) = client->next;
    if (client->next != NULL) {
        client->next->previous = client->previous;
    }
    center->connection_count--;
    client->peer->connections--;
    letter_free_all(&client->output);
    free(client);
}

void connection_close(connection *client)
{
    if (!client->is_closing) {
        let_go(client);
        outlet_close_after(client->socket, FAREWELL_SECONDS);
        outlet_await_room_after(client->socket, linger_seconds);
    }
}

void connection_receive(connection *client, const uint8_t *bytes, size_t size, bool ends_message)
{
    if (client->is_closing) {
        outlet_await_room_after(client->socket, long_linger_seconds);
    } else {
        client->speech->receive(client, bytes, size, ends_message);
    }
}

/* Without a goodbye, for a socket that takes nothing more. */
static void cut_off(connection *client)
{
    let_go(client);
    letter_free_all(&client->output);
    client->output_size = 0;
    outlet_close_after(client->socket, 0);
}

static void drop_as_slow(connection *client)
{
    log_line(LOG_LEVEL_WARNING, "dropped %s: it does not keep up", client->peer->name);
    client->center->counters.dropped_slow++;
    cut_off(client);
}

void connection_expel(connection *client, Fray__FailureCode code, const char *format, ...)
{
    if (client->is_closing) {
        return;
    }
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(&text, format, arguments);
    va_end(arguments);
    if (code != FRAY__FAILURE_CODE__FAILURE_CODE_SHUTDOWN) {
        log_line(LOG_LEVEL_INFO, "closed %s: %s", client->peer->name, buffer_text(&text));
    }
    client->speech->fail(client, code, buffer_text(&text), true);
    connection_close(client);
    buffer_free(&text);
}

static void set_behind(connection *client, bool is_behind)
{
    if (client->is_behind != is_behind) {
        client->is_behind = is_behind;
        client->behind_since = clock_now();
        if (client->playing != NULL) {
            session_announce(client->playing);
        }
    }
}

static void write_out(connection *client, letter *note)
{
    client->center->counters.bytes_sent += note->size;
    if (!outlet_write(client->socket, note, client->speech->kind)) {
        cut_off(client);
    }
    letter_free(note);
}

void connection_send(connection *client, letter *note)
{
    if (client->is_closing) {
        letter_free(note);
        return;
    }
    /* Waiting to be called back would cost two more system calls for every snapshot. */
    if (client->output.count == 0 && !outlet_is_full(client->socket)) {
        write_out(client, note);
        return;
    }
    client->output_size += sizeof *note + note->size;
    queue_push(&client->output, &note->link);
    if (client->output_size > MOST_QUEUED_BYTES && client->output.count > MOST_QUEUED_MESSAGES) {
        drop_as_slow(client);
        return;
    }
    set_behind(client, client->is_behind || client->output.count >= BEHIND_AT);
    outlet_await_room(client->socket);
}

void connection_send_buffer(connection *client, const buffer *bytes)
{
    connection_send(client, letter_make(LETTER_MESSAGE, (session_id){0}, bytes->data, bytes->size));
}

bool connection_drain(connection *client)
{
    while (client->output.count > 0 && !outlet_is_full(client->socket)) {
        letter *note = queue_pop(&client->output);
        client->output_size -= sizeof *note + note->size;
        write_out(client, note);
    }
    if (client->output.count > 0 || outlet_is_full(client->socket)) {
        outlet_await_room(client->socket);
        return true;
    }
    set_behind(client, false);
    return !client->is_closing;
}

bool connection_admit_message(connection *client)
{
    rate limit = {MESSAGES_PER_TICK * client->center->setup.tick_rate, 1};
    client->center->counters.messages_received++;
    if (!client->is_closing && !allowance_take(&client->messages, limit, clock_now())) {
        client->center->counters.dropped_flooding++;
        connection_expel(client, FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT,
                         "The limit is %.0f messages a second.", limit.burst);
    }
    return !client->is_closing;
}

void connection_extend_deadline(connection *client)
{
    client->deadline = clock_now() + CHOOSING_SECONDS;
}

void connection_sweep(hub *center, double now)
{
    for (connection *client = center->connections; client != NULL; client = client->next) {
        if (client->is_closing) {
            continue;
        }
        if (client->is_behind && now - client->behind_since > center->options->slow_timeout) {
            drop_as_slow(client);
        } else if (client->playing == NULL && now > client->deadline) {
            connection_expel(client, FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT,
                             "The time for joining the game is up.");
        }
    }
}
