/*
 * One connection to PostgreSQL, with a deadline on every wait. None of libpq's or the server's own
 * timeouts ends a wait for a server that is frozen.
 */
#ifndef SERVER_STORAGE_POSTGRESQL_CONNECTION_H
#define SERVER_STORAGE_POSTGRESQL_CONNECTION_H

#include "server/storage/database.h"

#include <libpq-fe.h>

/* These put a failure's reason in db->error. One that breaks the connection leaves `*handle` null.
 */

bool postgresql_connect(database *db, PGconn **handle, const char *url);
void postgresql_disconnect(PGconn **handle);

/* Whether the server has closed it since its last use, as in a restart. */
bool postgresql_is_closed(PGconn *handle);

/* Adds the result to db->rows. */
bool postgresql_run(database *db, PGconn **handle, const sql_request *request);

/* Runs several statements as one transaction, which may take long. */
bool postgresql_run_script(database *db, PGconn **handle, const char *sql);

#endif
