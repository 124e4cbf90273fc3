/*
 * From a client to a character in the world. Each request is answered through the client's
 * protocol, by `joined` or else by `fail`.
 */
#ifndef SERVER_SESSIONS_LOGIN_H
#define SERVER_SESSIONS_LOGIN_H

#include "server/sessions/client.h"

/* A character of its account or, if it has not signed in, a guest. */
void login_play(struct client *client, const char *name, const char *class_id, Fray__PlayMode mode);

void login_resume(struct client *client, const char *token);

#endif
