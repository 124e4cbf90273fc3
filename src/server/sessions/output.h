/* What hosts and zones send to a gateway's sessions. */
#ifndef SERVER_SESSIONS_OUTPUT_H
#define SERVER_SESSIONS_OUTPUT_H

#include "server/sessions/session.h"

/* Takes ownership of the message. */
void session_table_receive(struct session_table *sessions, zone_message *message);

#endif
