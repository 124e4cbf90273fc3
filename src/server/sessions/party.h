/* What players are shown of their party. */
#ifndef SERVER_SESSIONS_PARTY_H
#define SERVER_SESSIONS_PARTY_H

#include "server/sessions/session.h"

/* Sends its client its party and its invitation. */
void party_show(const struct session *session);

/* Something that a character's party is shown has changed; the next sweep sends it. */
void party_touch(const struct session_table *sessions, int64_t character);
void party_sweep(const struct session_table *sessions);

/* A line, in two parts, to the members who are at this gateway. */
void party_notify(const struct session_table *sessions, const struct party *party, const char *name,
                  const char *rest);

/* Fills `members`, with the leader first, and returns how many there are: 0 if it is in none. */
size_t party_list(const struct session *viewer, const struct party_member *members[PARTY_MAX_SIZE]);

/* The character of that name in its party, or 0. */
int64_t party_find_member(const struct session *viewer, const char *name);

/* Appends the ServerMessage that shows a player their party. */
void party_write(const struct session *viewer, buffer *out);

#endif
