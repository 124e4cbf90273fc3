/* The typed commands that the hub's thread runs: chat, parties, help and administration. */
#ifndef SERVER_SESSIONS_COMMANDS_H
#define SERVER_SESSIONS_COMMANDS_H

#include "server/sessions/session.h"

/* Takes the line as the client sent it. Any other command is passed on to the character's zone. */
void session_command(struct session *session, const char *line);

#endif
