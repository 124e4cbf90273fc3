/* Lists of players, for the commands `who` and `party`. */
#ifndef SERVER_SESSIONS_WHO_H
#define SERVER_SESSIONS_WHO_H

#include "server/sessions/session.h"

/* In a cluster the answer comes later, from the database: those whose host has a lease. */
void who_list_everyone(struct session *asker);

void who_list_party(const struct session *asker, buffer *reply);

#endif
