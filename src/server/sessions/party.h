/* Parties. They span zones, so the hub keeps them, and tells each member's zone. */
#ifndef SERVER_SESSIONS_PARTY_H
#define SERVER_SESSIONS_PARTY_H

#include "server/sessions/session.h"

enum {
    PARTY_MAX_SIZE = 8
};

struct party {
    int64_t id;
    struct session *members[PARTY_MAX_SIZE]; /* the leader first */
    size_t size;
    bool has_changed;
};

/* Each tells those concerned what came of it. */
void party_invite(struct session *inviter, struct session *invitee);
void party_accept(struct session *invitee);
void party_decline(struct session *invitee);

/* Nothing happens if it is in none. A party of one ends. */
void party_remove(struct session *member);

/* The session is ending: it leaves its party, and its invitation ends. */
void party_end_session(struct session *session);

/* Shows its party and its invitation to the client that has just taken it over. */
void party_show_again(const struct session *session);

/* Something that its party is shown has changed; the next sweep sends it. */
void party_touch(const struct session *member);

/* Sends the changes, and ends the invitations that have expired or cannot be taken up. */
void party_sweep(struct session_table *sessions, double now);

/* Appends the ServerMessage that shows a player their party. */
void party_write(const struct session *viewer, buffer *out);

/* The name of the zone that a session is in. */
const char *party_zone_name(const struct session *session);

#endif
