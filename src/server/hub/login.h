/*
 * From a connection to a character in the world. Each request is answered later, through the
 * connection's dialect: by `signed_in` or `joined`, or else by `fail`.
 */
#ifndef SERVER_HUB_LOGIN_H
#define SERVER_HUB_LOGIN_H

#include "server/hub/connection.h"

void login_sign_in(connection *client, const char *name, const char *password, bool creates);

/* A character of its account, made if need be; or, if it has not signed in, a guest. */
void login_play(connection *client, const char *name, const char *class_id);

void login_resume(connection *client, const char *token);

/* The connection is closing, so any answer is dropped. */
void login_abandon(connection *client);

/* Why it will not do for a new account, or null. */
const char *login_password_problem(const char *password);

#endif
