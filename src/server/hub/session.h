/* A character's stay in the world. It outlasts connections, and follows the character from zone to
 * zone. */
#ifndef SERVER_HUB_SESSION_H
#define SERVER_HUB_SESSION_H

#include "server/hub/connection.h"

typedef struct session {
    hub *center;
    session_id id;
    int64_t character, account; /* both 0 for a guest */
    uint32_t name_digest;
    character_label label;
    token_hash token;
    address *origin; /* whose limit it counts against */

    connection *client; /* null while nobody is at the controls */
    double grace_ends;
    presence who; /* as its zone was last told */
    zone *place;

    struct party *group;
    session_id inviter;
    double invitation_ends;
    vitals pools;
    allowance chatter;
} session;

/* Puts a character into the world, as a guest if its id is 0. */
session *session_begin(connection *client, const stored_character *character);
void session_end(session *stay);

/* Gives it to this connection, closing any that had it. */
void session_attach(session *stay, connection *client, const token_hash *hash, const char *token);

/* Its connection is lost: the grace period starts. */
void session_detach(session *stay);

/* The player is done: the token ends, and the character leaves once it is out of combat. */
void session_dismiss(session *stay);

/* Tells its zone of any change to it or to its connection. */
void session_announce(session *stay);

/* Sends it on to a zone. Takes the letter, which holds the journey and the character. */
void session_travel(session *stay, zone *place, letter *note);

/* Ends the grace periods that are over. */
void session_sweep(hub *center, double now);

/* Each is null if there is none. `session_next` starts from null. */
session *session_next(const hub *center, const session *previous);
session *session_with_id(const hub *center, session_id id);
session *session_named(const hub *center, const char *name);

/* A line from the server, if it has a connection. */
__attribute__((format(printf, 2, 3))) void session_notify(const session *stay, const char *format,
                                                          ...);

#endif
