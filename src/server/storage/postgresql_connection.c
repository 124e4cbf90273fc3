/* Connecting to PostgreSQL, and waiting for its answers. */
#include "server/storage/postgresql_connection.h"

#include "memory/buffer.h"
#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/storage/postgresql_statement.h"

#include <ctype.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXT_FORMAT = 0,
    STATEMENT_SECONDS = 3,
    BULK_SECONDS = 600 /* for a step of a migration or a copy */
};

struct prepared_statement {
    buffer key; /* its text, and the types of its parameters */
    char name[sizeof "18446744073709551615"];
};

/* libpq's messages have several lines. */
static bool fail_with(database *db, const char *message)
{
    buffer line = {0};
    for (const char *at = message; *at != '\0'; at++) {
        if (!isspace((unsigned char)*at)) {
            buffer_add(&line, at, 1);
        } else if (at[1] != '\0' && !isspace((unsigned char)at[1])) {
            buffer_add_text(&line, " ");
        }
    }
    database_fail(db, "%s", buffer_text(&line));
    buffer_free(&line);
    return false;
}

void postgresql_disconnect(postgresql_connection *connection)
{
    PQfinish(connection->handle);
    for (size_t i = 0; i < connection->prepared_count; i++) {
        buffer_free(&connection->prepared[i].key);
    }
    free(connection->prepared);
    *connection = (postgresql_connection){0};
}

static bool break_off(database *db, postgresql_connection *connection)
{
    fail_with(db, PQerrorMessage(connection->handle));
    postgresql_disconnect(connection);
    return false;
}

static void ignore_notice(void *context, const char *message)
{
    (void)context;
    (void)message;
}

bool postgresql_connect(database *db, postgresql_connection *connection, const char *url)
{
    /* The URL overrides what comes before it. This timeout covers the whole of signing in. */
    const char *const keys[] = {"connect_timeout", "fallback_application_name", "dbname",
                                "client_encoding", NULL};
    const char *const values[] = {"3", "fray", url, "UTF8", NULL};
    connection->handle = PQconnectdbParams(keys, values, true);
    if (PQstatus(connection->handle) != CONNECTION_OK ||
        PQsetnonblocking(connection->handle, true) != 0) {
        return break_off(db, connection);
    }
    PQsetNoticeProcessor(connection->handle, ignore_notice, NULL);
    return true;
}

bool postgresql_is_closed(PGconn *handle)
{
    struct pollfd socket = {.fd = PQsocket(handle), .events = POLLIN};
    while (poll(&socket, 1, 0) > 0) {
        if (PQconsumeInput(handle) == 0) {
            return true;
        }
    }
    return PQstatus(handle) != CONNECTION_OK;
}

/* Sends and receives until PQgetResult will not block. */
static bool await_result(database *db, postgresql_connection *connection, double deadline)
{
    for (;;) {
        int unsent = PQflush(connection->handle);
        if (unsent >= 0 && PQisBusy(connection->handle) == 0) {
            return true;
        }
        /* It looks once more after the deadline, in case it was this process that stood still. */
        double left = deadline - clock_now();
        struct pollfd socket = {.fd = PQsocket(connection->handle),
                                .events = (short)(POLLIN | (unsent > 0 ? POLLOUT : 0))};
        if (unsent >= 0 && poll(&socket, 1, left > 0 ? (int)(left * 1000) + 1 : 0) == 0) {
            postgresql_disconnect(connection);
            return database_fail(db, "PostgreSQL has not answered in time");
        }
        if (unsent < 0 || PQconsumeInput(connection->handle) == 0) {
            return break_off(db, connection);
        }
    }
}

static bool take_result(database *db, const PGresult *result)
{
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) {
        return postgresql_read_rows(db, result);
    }
    /* Its details would quote the row, which may hold a password's hash. */
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    return fail_with(db, message != NULL ? message : PQresultErrorMessage(result));
}

/* It waits for the last of them, since the commit comes after the rows and may yet fail. */
static bool take_results(database *db, postgresql_connection *connection, int seconds)
{
    double deadline = clock_now() + seconds;
    bool is_done = true;
    while (await_result(db, connection, deadline)) {
        PGresult *result = PQgetResult(connection->handle);
        if (result == NULL) {
            return is_done;
        }
        is_done = is_done && take_result(db, result);
        PQclear(result);
    }
    return false;
}

/* `is_sent` is what one of libpq's PQsend calls has returned. */
static bool complete(database *db, postgresql_connection *connection, int seconds, int is_sent)
{
    return is_sent != 0 ? take_results(db, connection, seconds) : break_off(db, connection);
}

static const char *find_prepared(const postgresql_connection *connection, const buffer *key)
{
    for (size_t i = 0; i < connection->prepared_count; i++) {
        const struct prepared_statement *each = &connection->prepared[i];
        if (each->key.size == key->size && memcmp(each->key.data, key->data, key->size) == 0) {
            return each->name;
        }
    }
    return NULL;
}

/* Gives its name, or null on failure. None is ever dropped: the program has only so many. */
static const char *prepare(database *db, postgresql_connection *connection,
                           const postgresql_statement *statement, int seconds)
{
    struct prepared_statement made = {0};
    buffer_add(&made.key, statement->sql, strlen(statement->sql) + 1);
    buffer_add(&made.key, statement->types, (size_t)statement->count * sizeof(Oid));
    const char *name = find_prepared(connection, &made.key);
    if (name == NULL) {
        snprintf(made.name, sizeof made.name, "%" PRIu64, ++connection->names_used);
        if (complete(db, connection, seconds,
                     PQsendPrepare(connection->handle, made.name, statement->sql, statement->count,
                                   statement->types))) {
            HEAP_RESERVE(connection->prepared, connection->prepared_capacity,
                         connection->prepared_count + 1);
            connection->prepared[connection->prepared_count] = made;
            return connection->prepared[connection->prepared_count++].name;
        }
    }
    buffer_free(&made.key);
    return name;
}

/*
 * Planning a small statement takes several times as long as running it, so those are prepared. The
 * best plan for a batch depends on its size.
 */
bool postgresql_run(database *db, postgresql_connection *connection, const sql_request *request)
{
    PGconn *handle = connection->handle;
    /* Only a copy opens a transaction. */
    int seconds = PQtransactionStatus(handle) == PQTRANS_IDLE ? STATEMENT_SECONDS : BULK_SECONDS;
    postgresql_statement statement = postgresql_statement_of(request);
    const char *const *values = (const char *const *)statement.values;
    const char *name =
        request->batch_count > 0 ? NULL : prepare(db, connection, &statement, seconds);
    bool is_done = false;
    if (request->batch_count > 0) {
        is_done =
            complete(db, connection, seconds,
                     PQsendQueryParams(handle, statement.sql, statement.count, statement.types,
                                       values, statement.sizes, statement.formats, TEXT_FORMAT));
    } else if (name != NULL) {
        is_done = complete(db, connection, seconds,
                           PQsendQueryPrepared(handle, name, statement.count, values,
                                               statement.sizes, statement.formats, TEXT_FORMAT));
    }
    postgresql_statement_free(&statement);
    return is_done;
}

bool postgresql_run_script(database *db, postgresql_connection *connection, const char *sql)
{
    return complete(db, connection, BULK_SECONDS, PQsendQuery(connection->handle, sql));
}
