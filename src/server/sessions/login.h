/*
 * Signing in and choosing a character. Each request is answered later through the client's
 * protocol: by `signed_in` or `joined`, or else by `fail`.
 */
#ifndef SERVER_SESSIONS_LOGIN_H
#define SERVER_SESSIONS_LOGIN_H

#include "server/sessions/client.h"

void login_sign_in(struct client *client, const char *name, const char *password, bool creates);

/* A character of its account, made if need be; or, if it has not signed in, a guest. */
void login_play(struct client *client, const char *name, const char *class_id);

void login_resume(struct client *client, const char *token);

/* The connection is closing, so any answer is dropped. */
void login_abandon(struct client *client);

/* Why the password is not acceptable for a new account, or null. */
const char *login_password_problem(const char *password);

#endif
