/*
 * One connection to PostgreSQL, with a deadline on every wait. None of libpq's or the server's own
 * timeouts ends a wait for a server that is frozen.
 */
#ifndef SERVER_STORAGE_POSTGRESQL_CONNECTION_H
#define SERVER_STORAGE_POSTGRESQL_CONNECTION_H

#include "server/storage/database.h"

#include <libpq-fe.h>

/* Start from all zeros. */
typedef struct postgresql_connection {
    PGconn *handle; /* null while it is not connected */
    struct prepared_statement *prepared;
    size_t prepared_count, prepared_capacity;
    uint64_t names_used; /* never twice, since preparing may seem to fail and yet take the name */
} postgresql_connection;

/* These put a failure's reason in db->error, and disconnect if it has broken the connection. */

bool postgresql_connect(database *db, postgresql_connection *connection, const char *url);
void postgresql_disconnect(postgresql_connection *connection);

/* Whether the server has closed it since its last use, as in a restart. */
bool postgresql_is_closed(PGconn *handle);

/* Adds the result to db->rows. */
bool postgresql_run(database *db, postgresql_connection *connection, const sql_request *request);

/* Runs several statements as one transaction, which may take long. */
bool postgresql_run_script(database *db, postgresql_connection *connection, const char *sql);

#endif
