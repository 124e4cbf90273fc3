/*
 * A session is one character's time in the world, from joining to leaving. It outlasts connections,
 * and follows the character from zone to zone.
 */
#ifndef SERVER_SESSIONS_SESSION_H
#define SERVER_SESSIONS_SESSION_H

#include "server/base/clock.h"
#include "server/reload/reloader.h"
#include "server/sessions/client.h"
#include "server/storage/persistence.h"

enum {
    SESSION_CHANGE_STAMPS = 1024
};

/* Every session, and the lower layers that sessions use. */
struct session_table {
    const server_options *options;
    connection_list *connections;
    zone_list *zones;
    struct persistence *persistence;
    struct reloader *reloader;
    worker_pool *hashers; /* of passwords */

    struct session **slots; /* by session_id.slot; null where free */
    size_t capacity, count;
    uint32_t last_generation;
    int64_t last_party;
    uint64_t failed_logins;
    /*
     * What a login has read from storage is out of date if the character has since left the world,
     * been deleted or been signed out. To detect that, each such change raises `change_count`, and
     * stamps the new count at the character's id (modulo the table's size) or in `last_sign_out`.
     */
    uint64_t change_count, changed_at[SESSION_CHANGE_STAMPS], last_sign_out;
};

struct session {
    struct session_table *sessions;
    session_id id;
    int64_t character, account; /* both 0 for a guest */
    character_label label;
    buffer name_key, name_skeleton; /* see text/name.h */
    token_hash token;
    address *origin; /* the address whose limit it counts against */

    struct client *client; /* null while no client is connected */
    double grace_ends;
    session_info info; /* as its zone was last told */
    struct zone *zone;

    struct party *party;
    session_id inviter;
    char inviter_name[TEXT_NAME_SIZE]; /* empty if it has no invitation */
    double invitation_ends;
    party_vitals vitals;
    rate_limiter chat_limiter;
    uint32_t last_sequence;   /* of the chat and commands that its clients have numbered */
    struct whisper *whispers; /* to it, and not yet confirmed; the oldest first */
};

/* Puts a character into the world, as a guest if its id is 0. */
struct session *session_begin(struct client *client, const stored_character *character);
void session_end(struct session *session);

/* Gives control of it to this client, and closes any that had it. */
void session_attach(struct session *session, struct client *client, const token_hash *hash,
                    const char *token);

/* Its connection is lost: the grace period starts. */
void session_detach(struct session *session);

/* The player is done: the token ends, and the character leaves once it is out of combat. */
void session_release(struct session *session);

/* The same, and its client is closed. */
void session_quit(struct session *session);

/* Tells its zone of any change to it or to its connection. */
void session_sync(struct session *session);

/*
 * Sends it to a zone. Takes ownership of the message, which holds the transfer and the character.
 */
void session_travel(struct session *session, struct zone *zone, zone_message *message);

/* Ends every session, without saving. */
void session_table_close(struct session_table *sessions);

/* What storage has of this character is about to change. */
void session_table_mark_changed(struct session_table *sessions, int64_t character);

void session_table_tell_builders(const struct session_table *sessions, const char *prose);

/* Ends the grace periods that are over, and reports whispers that are overdue. */
void session_table_sweep(struct session_table *sessions, double now);

/* Each is null if there is none. `session_next` starts from null. */
struct session *session_next(const struct session_table *sessions, const struct session *previous);
struct session *session_with_id(const struct session_table *sessions, session_id id);
struct session *session_named(const struct session_table *sessions, const char *name);
struct session *session_resembling(const struct session_table *sessions, const char *name);
struct session *session_of_character(const struct session_table *sessions, int64_t character);

/* A line from the server, if it has a connection. */
__attribute__((format(printf, 2, 3))) void session_notify(const struct session *session,
                                                          const char *format, ...);

#endif
