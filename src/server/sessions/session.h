/*
 * A session is one character's time in the world, from joining to leaving. It outlasts connections,
 * and follows the character from zone to zone and from host to host.
 */
#ifndef SERVER_SESSIONS_SESSION_H
#define SERVER_SESSIONS_SESSION_H

#include "server/base/clock.h"
#include "server/cluster/cluster.h"
#include "server/sessions/client.h"
#include "server/sessions/directory.h"
#include "server/sessions/party_table.h"
#include "server/zones/zone_list.h"

#define SESSION_HAS_ENDED "That session has ended. Sign in again."
#define SESSION_IS_REPLACED "Another connection has taken over this character."

enum {
    TOKEN_BYTES = 32,
    TOKEN_LENGTH = 2 * TOKEN_BYTES
};

/* Every session, and the lower layers that sessions use. */
struct session_table {
    const server_options *options;
    connection_list *connections;
    zone_list *zones;
    struct persistence *persistence;
    struct cluster *cluster;
    worker_pool *hashers; /* of passwords */

    id_map by_character; /* of struct session */
    struct directory directory;
    struct party_table parties;
    bool is_listing; /* players, for `who` */
    int64_t last_login, guests;
    uint32_t last_connection;
    uint64_t failed_logins;
    uint64_t sign_outs; /* a token that was read before the last of them may have ended since */
};

struct session {
    struct session_table *sessions;
    int64_t character; /* negative for a guest that has no row */
    int64_t account;   /* 0 for a guest */
    character_label label;
    struct profile *profile; /* what other players can know of it */
    token_hash token;
    address *origin; /* the address whose limit it counts against */

    struct client *client; /* null while no client is connected */
    bool is_welcome_due;   /* its client has not yet been told that it has joined */
    session_info info;     /* as its host was last told */

    /* Where its character is, as far as the gateway knows. */
    node_id host; /* 0 while there is none to ask */
    int64_t epoch;
    double next_refresh;
    bool is_paused; /* its player has been told that its host is out of touch */

    char unsent_token[TOKEN_LENGTH + 1]; /* while its welcome is due */
    double welcome_by;

    rate_limiter chat_limiter;
    bool awaits_list; /* of players */
};

/* For a guest that has no row, the id is 0. The character enters the world once it is attached. */
struct session *session_begin(struct client *client, const stored_character *character);

/* Ends it, after closing its client, if it has one, with this reason. */
void session_close(struct session *session, Fray__FailureCode code, const char *reason);

/*
 * Gives control of it to this client, and closes any that had it. `login` is from
 * storage_begin_login, or 0 if that was not called.
 *
 * A client that resumes through another gateway must be told which of its lines have been run. So
 * with `asks_host` it is not welcomed until session_welcome, once its host has said, or is late to.
 */
void session_attach(struct session *session, struct client *client, const token_hash *hash,
                    const char *token, int64_t login, bool asks_host);
void session_welcome(struct session *session);

/* Call it before running a line that its client has numbered. 0 is no number. */
void session_count_line(struct session *session, uint32_t sequence);

/* Its connection is lost: the grace period starts. */
void session_detach(struct session *session);

/* The player is done: the token ends, and the character leaves once it is out of combat. */
void session_release(struct session *session);

/* The same, and its client is closed. */
void session_quit(struct session *session);

/* The same, and the client is told that an admin has done it. */
void session_kick(struct session *session);

/* Tells its host, and the other gateways, of any change to it or to its connection. */
void session_sync(struct session *session);

/* Takes ownership of a message for its character's zone. */
void session_send(const struct session *session, zone_message *message);

/* Its host no longer has the character. It enters again if it has a client, and otherwise ends. */
void session_recover(struct session *session);

/* Ends every session. The first also closes their clients, which may resume elsewhere. */
void session_table_drop_all(struct session_table *sessions);
void session_table_close(struct session_table *sessions);

void session_table_tell_builders(const struct session_table *sessions, const char *prose);

/* Finds new hosts for those whose host has gone, and keeps the directory and parties current. */
void session_table_sweep(struct session_table *sessions, double now);

/* Each is null if there is none. `session_next` starts from null. */
struct session *session_next(const struct session_table *sessions, const struct session *previous);
struct session *session_of_character(const struct session_table *sessions, int64_t character);

/* Its client, if it has one that has been told that it has joined. */
struct client *session_listener(const struct session *session);

/* Prose, or a line from the server, for that client. */
void session_show_prose(const struct session *session, const char *prose);
__attribute__((format(printf, 2, 3))) void session_notify(const struct session *session,
                                                          const char *format, ...);

#endif
