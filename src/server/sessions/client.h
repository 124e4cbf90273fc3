/*
 * A connection as the game sees it: which protocol it speaks, who has signed in on it, and which
 * session it controls.
 */
#ifndef SERVER_SESSIONS_CLIENT_H
#define SERVER_SESSIONS_CLIENT_H

#include "server/sockets/connection.h"
#include "server/storage/storage.h"

struct client;

typedef struct chat_line {
    Fray__Channel channel;
    const char *from, *to, *text;
    fray_entity speaker;
    uint32_t receipt_id; /* if not 0, the client is to confirm that it has got this */
} chat_line;

/* How to talk to one kind of client. src/server/clients has the two of them. */
typedef struct client_protocol {
    client_kind kind;
    size_t size; /* of the protocol's own struct, which begins with a struct client */
    void (*open)(struct client *client);
    void (*close)(struct client *client);
    void (*receive)(struct client *client, const uint8_t *bytes, size_t size, bool ends_message);

    void (*signed_in)(struct client *client, const stored_account *account);
    void (*joined)(struct client *client, const char *token);
    void (*fail)(struct client *client, Fray__FailureCode code, const char *text, bool closing);
    void (*chat)(struct client *client, const chat_line *line);
    void (*prose)(struct client *client, const char *prose);
    void (*party)(struct client *client);
    void (*role_changed)(struct client *client);
    void (*deliver)(struct client *client, zone_message *message); /* takes ownership */
} client_protocol;

struct client {
    struct connection connection;
    struct session_table *sessions;
    const client_protocol *protocol;

    int64_t account;             /* 0 until it has signed in */
    int64_t password_version;    /* the account's, when it signed in */
    struct login_attempt *login; /* the request that it is waiting for, or null */
    struct session *session;     /* null until it plays */
    bool predicts, has_separate_inventory, reads_repeated_moves, sends_receipts, has_mapper;
    uint16_t columns, rows; /* of a terminal */
};

/* For a socket that has just opened. One that is over a limit is told so, and closed. */
struct connection *client_open(struct session_table *sessions, client_socket *socket, address *peer,
                               const client_protocol *protocol);

#endif
