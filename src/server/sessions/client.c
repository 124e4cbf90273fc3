/* Passes what happens to a connection on to its protocol, its login and its session. */
#include "server/sessions/client.h"

#include "memory/heap.h"
#include "server/sessions/login_attempt.h"
#include "server/sessions/session.h"

#include <stdlib.h>

static void on_receive(struct connection *connection, const uint8_t *bytes, size_t size,
                       bool ends_message)
{
    struct client *client = (struct client *)connection;
    client->protocol->receive(client, bytes, size, ends_message);
}

static void on_rejected(struct connection *connection, Fray__FailureCode code, const char *reason)
{
    struct client *client = (struct client *)connection;
    client->protocol->fail(client, code, reason, true);
}

static void on_changed(struct connection *connection)
{
    struct client *client = (struct client *)connection;
    if (connection->is_closing) {
        attempt_abandon(client);
    }
    if (client->session != NULL) {
        (connection->is_closing ? session_detach : session_sync)(client->session);
    }
}

static void on_destroyed(struct connection *connection)
{
    struct client *client = (struct client *)connection;
    client->protocol->close(client);
    free(client);
}

struct connection *client_open(struct session_table *sessions, client_socket *socket, address *peer,
                               const client_protocol *protocol)
{
    static const connection_handler handler = {on_receive, on_rejected, on_changed, on_destroyed};
    struct client *client = heap_zeroed(1, protocol->size);
    client->connection = (struct connection){
        .list = sessions->connections,
        .handler = &handler,
        .kind = protocol->kind,
        .socket = socket,
        .peer = peer,
    };
    client->sessions = sessions;
    client->protocol = protocol;
    connection_open(&client->connection);
    protocol->open(client);
    connection_enforce_limits(&client->connection);
    return &client->connection;
}
