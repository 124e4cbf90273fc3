/*
 * A game client's socket, WebSocket or telnet: the limits on it, and its bounded queue of output.
 * It knows nothing of accounts or characters.
 */
#ifndef SERVER_SOCKETS_CONNECTION_H
#define SERVER_SOCKETS_CONNECTION_H

#include "net/arena.h"
#include "net/messages.h"
#include "server/base/options.h"
#include "server/sockets/addresses.h"
#include "server/sockets/socket.h"

struct connection;

/* How a connection reports to its owner. */
typedef struct connection_handler {
    void (*receive)(struct connection *connection, const uint8_t *bytes, size_t size,
                    bool ends_message);
    /* Sends the client the reason why it is about to be closed. */
    void (*rejected)(struct connection *connection, Fray__FailureCode code, const char *reason);
    /* `is_behind` or `is_closing` has changed. */
    void (*changed)(struct connection *connection);
    /* The socket is gone, and the owner may free the connection's memory. */
    void (*destroyed)(struct connection *connection);
} connection_handler;

typedef struct connection_counters {
    uint64_t messages_received, bytes_sent;
    uint64_t dropped_slow, dropped_flooding, dropped_malformed, refused_connections;
} connection_counters;

/* Every open connection, and what they share. */
typedef struct connection_list {
    const server_options *options;
    int32_t tick_rate; /* the limit on messages is a multiple of it */
    bool is_stopping;
    struct connection *first;
    size_t count;
    addresses peers;
    connection_counters counters;
    arena scratch; /* for decoding one incoming message */
    buffer packet; /* for encoding one outgoing message */
} connection_list;

struct connection {
    connection_list *list;
    const connection_handler *handler;
    client_kind kind;
    client_socket *socket;
    address *peer;
    struct connection *next, *previous;

    double deadline; /* when it is closed for not having joined the game; infinite once it has */
    double last_heard, last_pinged;
    rate_limiter messages;

    queue output;       /* of zone_message: what the socket has not taken yet */
    size_t output_size; /* the memory that they take */
    size_t output_sent; /* the bytes of the first that have been written */
    bool is_behind;     /* output is piling up */
    bool is_closing;
    bool is_lingering; /* input came while it was closing, and has put the close off */
    double behind_since;
};

void connection_list_open(connection_list *list, const server_options *options);
void connection_list_close(connection_list *list);

/* Rejects every connection, and all that arrive from now on. */
void connection_list_stop(connection_list *list);

/* Sends pings, and closes the connections that are late, silent or behind for too long. */
void connection_list_sweep(connection_list *list, double now);

/* The caller has set `list`, `handler`, `kind`, `socket` and `peer`, and zeroed the rest. */
void connection_open(struct connection *connection);

/* Rejects a new connection if it is over a limit on their number. */
void connection_enforce_limits(struct connection *connection);

/* Call it when the socket has closed. Nothing else destroys a connection. */
void connection_destroy(struct connection *connection);

/* Sends the message's bytes as one packet, and takes ownership of it. */
void connection_send(struct connection *connection, zone_message *message);
void connection_send_buffer(struct connection *connection, const buffer *bytes);

/* Call it when the socket is writable. Returns false if the socket should now be closed. */
bool connection_drain(struct connection *connection);

/* Stops taking input and output at once, and closes the socket when the queue has been sent. */
void connection_close(struct connection *connection);

/* The same, after telling the client why. */
__attribute__((format(printf, 3, 4))) void
connection_reject(struct connection *connection, Fray__FailureCode code, const char *format, ...);

/* Input to a closing connection is dropped. */
void connection_receive(struct connection *connection, const uint8_t *bytes, size_t size,
                        bool ends_message);

/* Notes that the client is still there. */
void connection_hear(struct connection *connection);

/* Counts one incoming message. Over the rate limit, it rejects the connection and returns false. */
bool connection_admit_message(struct connection *connection);

/* Allows it some minutes more to choose a character. */
void connection_extend_deadline(struct connection *connection);

#endif
