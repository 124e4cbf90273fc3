/*
 * The rules for changing a party. A request is decided against this gateway's copy of the rows.
 * Alone, the change applies at once and is saved with the next flush. In a cluster it is written
 * first, provided that the copy was up to date, and is otherwise decided again.
 */
#ifndef SERVER_SESSIONS_PARTY_REQUEST_H
#define SERVER_SESSIONS_PARTY_REQUEST_H

#include "server/sessions/session.h"

typedef enum party_action {
    PARTY_JOIN,    /* the party of `other`, who has invited the actor */
    PARTY_LEAVE,   /* `other` is the actor, in this and the next */
    PARTY_DISCARD, /* the character no longer exists */
    PARTY_REMOVE,
    PARTY_PROMOTE
} party_action;

/* Both are characters. Those concerned are told what comes of it. */
void party_request(struct session_table *sessions, party_action action, int64_t actor,
                   int64_t other);

/* Has the rows read, as another gateway may have changed them. */
void party_request_reading(struct session_table *sessions);

/* In a cluster: reads the rows in case news of them was lost, and discards guests that were. */
void party_request_sweep(struct session_table *sessions, double now);

#endif
