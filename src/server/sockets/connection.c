/* Connections: their limits and their output queues. */
#include "server/sockets/connection.h"

#include "server/base/clock.h"
#include "server/base/log.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    MESSAGES_PER_TICK = 10,
    FRAGMENT_SIZE = 32 << 10,
    /* What a client has not used of its limit is kept this long, for a stall in the network. */
    BACKLOG_SECONDS = 15,
    PING_SECONDS = 30, /* under the minute after which proxies close a quiet connection */
    BEHIND_AT = 3,     /* messages waiting */
    /* A queue past both of these is dropped. One large message, such as a map, is not enough. */
    MAX_QUEUED_BYTES = 1 << 20,
    MAX_QUEUED_MESSAGES = 32,
    CLOSING_SECONDS = 3,
    HELLO_SECONDS = 10,
    CHOOSING_SECONDS = 300
};

/*
 * Closing on unread input resets the connection, and the client may never see the reason. So a
 * close waits a moment, and longer if the client is still sending.
 */
static const double linger_seconds = 0.25;
static const double long_linger_seconds = 2.5;

void connection_enforce_limits(struct connection *connection)
{
    connection_list *list = connection->list;
    const server_options *options = list->options;
    if (list->is_stopping) {
        connection_reject(connection, FRAY__FAILURE_CODE__FAILURE_CODE_SHUTDOWN,
                          "The server is stopping.");
    } else if ((options->roles & NODE_GATEWAY) == 0) {
        connection_reject(connection, FRAY__FAILURE_CODE__FAILURE_CODE_UNAVAILABLE,
                          "This server only runs zones. Connect to a gateway.");
    } else if ((int64_t)list->count > options->max_connections) {
        connection_reject(connection, FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT,
                          "The server is full: its limit is %" PRId64 " connections.",
                          options->max_connections);
    } else if (connection->peer->connections > options->max_per_address) {
        connection_reject(connection, FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT,
                          "The limit is %" PRId64 " connections from one address.",
                          options->max_per_address);
    }
    list->counters.refused_connections += connection->is_closing;
}

void connection_open(struct connection *connection)
{
    connection_list *list = connection->list;
    connection->deadline = clock_now() + HELLO_SECONDS;
    connection->last_heard = connection->last_pinged = clock_now();
    /* It starts with one second's worth. */
    connection->messages = (rate_limiter){BACKLOG_SECONDS - 1, clock_now()};
    connection->next = list->first;
    if (connection->next != NULL) {
        connection->next->previous = connection;
    }
    list->first = connection;
    list->count++;
    connection->peer->connections++;
}

static void start_closing(struct connection *connection)
{
    connection->is_closing = true;
    connection->handler->changed(connection);
}

void connection_destroy(struct connection *connection)
{
    connection_list *list = connection->list;
    start_closing(connection);
    *(connection->previous == NULL ? &list->first : &connection->previous->next) = connection->next;
    if (connection->next != NULL) {
        connection->next->previous = connection->previous;
    }
    list->count--;
    connection->peer->connections--;
    zone_message_free_all(&connection->output);
    connection->handler->destroyed(connection);
}

void connection_close(struct connection *connection)
{
    if (!connection->is_closing) {
        start_closing(connection);
        socket_close_after(connection->socket, CLOSING_SECONDS);
        socket_request_writable_after(connection->socket, linger_seconds);
    }
}

void connection_hear(struct connection *connection)
{
    connection->last_heard = clock_now();
}

void connection_receive(struct connection *connection, const uint8_t *bytes, size_t size,
                        bool ends_message)
{
    connection_hear(connection);
    if (!connection->is_closing) {
        connection->handler->receive(connection, bytes, size, ends_message);
    } else if (!connection->is_lingering && !connection->list->is_stopping) {
        connection->is_lingering = true;
        socket_request_writable_after(connection->socket, long_linger_seconds);
    }
}

/* Closes at once, without sending a reason, for a socket that cannot take more. */
static void cut_off(struct connection *connection)
{
    start_closing(connection);
    zone_message_free_all(&connection->output);
    connection->output_size = 0;
    socket_close_after(connection->socket, 0);
}

static void drop_as_slow(struct connection *connection)
{
    log_line(LOG_LEVEL_WARNING, "dropped %s: it does not keep up", connection->peer->name);
    connection->list->counters.dropped_slow++;
    cut_off(connection);
}

void connection_reject(struct connection *connection, Fray__FailureCode code, const char *format,
                       ...)
{
    if (connection->is_closing) {
        return;
    }
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(&text, format, arguments);
    va_end(arguments);
    if (code != FRAY__FAILURE_CODE__FAILURE_CODE_SHUTDOWN) {
        log_line(LOG_LEVEL_INFO, "closed %s: %s", connection->peer->name, buffer_text(&text));
    }
    connection->handler->rejected(connection, code, buffer_text(&text));
    connection_close(connection);
    buffer_free(&text);
}

static void set_behind(struct connection *connection, bool is_behind)
{
    if (connection->is_behind != is_behind) {
        connection->is_behind = is_behind;
        connection->behind_since = clock_now();
        connection->handler->changed(connection);
    }
}

/* What a message adds to the queue's memory. Shared bytes exist once, however many wait for them.
 */
static size_t queued_size(const zone_message *message)
{
    return sizeof *message + (message->shared != NULL ? 0 : message->size);
}

/*
 * Writes the next fragment of the first message. The socket copies whatever the kernel will not
 * take, so a large message that was written whole would be copied for each client.
 */
static void write_fragment(struct connection *connection)
{
    zone_message *message = (zone_message *)connection->output.first;
    size_t left = message->size - connection->output_sent;
    socket_fragment fragment = {message->bytes, left < FRAGMENT_SIZE ? left : FRAGMENT_SIZE,
                                connection->output_sent == 0, left <= FRAGMENT_SIZE};
    uint8_t copy[ZONE_MESSAGE_HEADROOM + FRAGMENT_SIZE];
    if (message->shared != NULL || !fragment.is_first) {
        fragment.bytes = memcpy(copy + ZONE_MESSAGE_HEADROOM,
                                message->bytes + connection->output_sent, fragment.size);
    }
    connection->list->counters.bytes_sent += fragment.size;
    if (!socket_write(connection->socket, fragment, connection->kind)) {
        cut_off(connection);
    } else if (fragment.is_last) {
        connection->output_sent = 0;
        connection->output_size -= queued_size(message);
        zone_message_free(queue_pop(&connection->output));
    } else {
        /* A large catalog may take longer than the timeout, as long as it keeps moving. */
        connection->output_sent += fragment.size;
        connection->behind_since = message->shared != NULL ? clock_now() : connection->behind_since;
    }
}

static void write_until_full(struct connection *connection)
{
    while (connection->output.count > 0 && !socket_is_full(connection->socket)) {
        write_fragment(connection);
    }
}

void connection_send(struct connection *connection, zone_message *message)
{
    if (connection->is_closing) {
        zone_message_free(message);
        return;
    }
    connection->output_size += queued_size(message);
    queue_push(&connection->output, &message->link);
    /* Waiting to be called back would cost two more system calls for every snapshot. */
    if (connection->output.count == 1) {
        write_until_full(connection);
    }
    if (connection->output_size > MAX_QUEUED_BYTES &&
        connection->output.count > MAX_QUEUED_MESSAGES) {
        drop_as_slow(connection);
    } else if (connection->output.count > 0) {
        bool is_behind = connection->output.count >= BEHIND_AT ||
                         ((zone_message *)connection->output.first)->size > FRAGMENT_SIZE;
        set_behind(connection, connection->is_behind || is_behind);
        socket_request_writable(connection->socket);
    }
}

void connection_send_buffer(struct connection *connection, const buffer *bytes)
{
    connection_send(connection,
                    zone_message_create(ZONE_MESSAGE_PACKET, 0, bytes->data, bytes->size));
}

bool connection_drain(struct connection *connection)
{
    write_until_full(connection);
    if (connection->output.count > 0 || socket_is_full(connection->socket)) {
        socket_request_writable(connection->socket);
        return true;
    }
    set_behind(connection, false);
    return !connection->is_closing;
}

bool connection_admit_message(struct connection *connection)
{
    int32_t per_second = MESSAGES_PER_TICK * connection->list->tick_rate;
    rate_limit limit = {per_second * BACKLOG_SECONDS, BACKLOG_SECONDS};
    connection->list->counters.messages_received++;
    if (!connection->is_closing && !rate_limiter_take(&connection->messages, limit, clock_now())) {
        connection->list->counters.dropped_flooding++;
        connection_reject(connection, FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT,
                          "The limit is %d messages a second.", per_second);
    }
    return !connection->is_closing;
}

void connection_extend_deadline(struct connection *connection)
{
    connection->deadline = clock_now() + CHOOSING_SECONDS;
}

void connection_list_open(connection_list *list, const server_options *options)
{
    list->options = options;
    addresses_open(&list->peers);
}

void connection_list_close(connection_list *list)
{
    addresses_close(&list->peers);
    arena_free(&list->scratch);
    buffer_free(&list->packet);
}

void connection_list_stop(connection_list *list)
{
    list->is_stopping = true;
    for (struct connection *each = list->first; each != NULL; each = each->next) {
        connection_reject(each, FRAY__FAILURE_CODE__FAILURE_CODE_SHUTDOWN,
                          "The server is stopping.");
    }
}

/* Telnet has no ping, so TCP's keepalive looks after it. */
static void check_alive(struct connection *connection, double now)
{
    double timeout = connection->list->options->idle_timeout;
    if (now - connection->last_heard > timeout) {
        connection_reject(connection, FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT,
                          "Pings went unanswered: the limit is %g s of silence.", timeout);
    } else if (now - connection->last_pinged > fmin(PING_SECONDS, timeout / 6) &&
               !socket_is_full(connection->socket)) {
        connection->last_pinged = now;
        socket_ping(connection->socket);
    }
}

void connection_list_sweep(connection_list *list, double now)
{
    for (struct connection *connection = list->first; connection != NULL;
         connection = connection->next) {
        if (connection->is_closing) {
            continue;
        }
        if (connection->is_behind && now - connection->behind_since > list->options->slow_timeout) {
            drop_as_slow(connection);
        } else if (now > connection->deadline) {
            connection_reject(connection, FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT,
                              "The time for joining the game is up.");
        } else if (connection->kind == CLIENT_WEB) {
            check_alive(connection, now);
        }
    }
}
