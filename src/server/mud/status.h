/* A MUD client's prompt, and its GMCP packages Char.Vitals and Room.Info. */
#ifndef SERVER_MUD_STATUS_H
#define SERVER_MUD_STATUS_H

#include "server/commands/commands.h"

/* Sends those that have changed since they were last sent. */
void status_send(const struct request *request);

#endif
