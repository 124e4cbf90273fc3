/* Translating a request into one PostgreSQL statement, and its result into rows. */
#ifndef SERVER_STORAGE_POSTGRESQL_STATEMENT_H
#define SERVER_STORAGE_POSTGRESQL_STATEMENT_H

#include "server/storage/database.h"

#include <libpq-fe.h>

/* In the arrays that libpq takes. */
typedef struct postgresql_statement {
    char *sql;
    int count;  /* of parameters */
    Oid *types; /* 0 for a null */
    char **values;
    int *sizes, *formats;
} postgresql_statement;

/* Each column of a batch goes as one array, however many rows it has. */
postgresql_statement postgresql_statement_of(const sql_request *request);
void postgresql_statement_free(postgresql_statement *statement);

/* Adds the result's rows to db->rows. */
bool postgresql_read_rows(database *db, const PGresult *result);

#endif
