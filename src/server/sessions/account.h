/*
 * What a client can do with an account. Each request is answered through the client's protocol, by
 * `signed_in` with the account as it then is, or else by `fail`. The client must have no other
 * request under way.
 */
#ifndef SERVER_SESSIONS_ACCOUNT_H
#define SERVER_SESSIONS_ACCOUNT_H

#include "server/sessions/client.h"

/* These are for a client that is not playing. */
void account_create(struct client *client, const char *name, const char *password);
void account_sign_in(struct client *client, const char *name, const char *password);
void account_change_password(struct client *client, const char *password, const char *new_password);
void account_delete_character(struct client *client, const char *name, const char *password);

/* Its character leaves the world, and the client stays signed in. */
void account_switch_character(struct client *client);

/* At any time. Ends every token of its account, and closes every client of it. */
void account_sign_out(struct client *client);

/* A client of the account, at any gateway, has signed out. */
void account_read_sign_out(struct session_table *sessions, int64_t account);

/* Follows changes in the database: of roles, and of passwords, which sign an account out. */
void account_apply_changes(struct session_table *sessions);

/* Closes a client that signed in before its account's password was changed. */
void account_reject_outdated(struct client *client);

#endif
