/* What hosts and zones send to a gateway's sessions. */
#ifndef SERVER_SESSIONS_OUTPUT_H
#define SERVER_SESSIONS_OUTPUT_H

#include "server/sessions/session.h"

enum {
    SESSION_PREFETCH_COUNT = 16
};

/* Starts fetching from memory what so many messages of a queue need, from `first` on. */
void session_table_prefetch(const struct session_table *sessions, const queue_link *first);

/* Takes ownership of the message. */
void session_table_receive(struct session_table *sessions, zone_message *message);

#endif
