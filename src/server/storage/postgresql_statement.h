/* Translating a request into one PostgreSQL statement, and its result into rows. */
#ifndef SERVER_STORAGE_POSTGRESQL_STATEMENT_H
#define SERVER_STORAGE_POSTGRESQL_STATEMENT_H

#include "server/storage/database.h"

#include <libpq-fe.h>

/* Each column of a batch goes as one array, however many rows it has. False as libpq's calls are.
 */
bool postgresql_send_request(PGconn *connection, const sql_request *request);

/* Adds the result's rows to db->rows. */
bool postgresql_read_rows(database *db, const PGresult *result);

#endif
