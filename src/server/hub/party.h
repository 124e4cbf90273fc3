/* Parties. They span zones, so the hub keeps them, and tells each member's zone. */
#ifndef SERVER_HUB_PARTY_H
#define SERVER_HUB_PARTY_H

#include "server/hub/session.h"

enum {
    PARTY_MAX_SIZE = 8
};

typedef struct party {
    int64_t id;
    session *members[PARTY_MAX_SIZE]; /* the leader first */
    size_t size;
    bool has_news;
} party;

/* Each tells those concerned what came of it. */
void party_invite(session *host, session *guest);
void party_accept(session *guest);
void party_decline(session *guest);

/* Nothing happens if it is in none. A party of one ends. */
void party_remove(session *member);

/* Something that its party is shown has changed; the next sweep sends it. */
void party_touch(const session *member);

/* Sends news, and ends old invitations. */
void party_sweep(hub *center, double now);

/* Appends the ServerMessage that shows a player their party. */
void party_write(const session *reader, buffer *out);

/* The name of the zone that a session is in. */
const char *party_zone_name(const session *stay);

#endif
