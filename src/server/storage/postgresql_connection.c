/* Connecting to PostgreSQL, and waiting for its answers. */
#include "server/storage/postgresql_connection.h"

#include "memory/buffer.h"
#include "server/base/clock.h"
#include "server/storage/postgresql_statement.h"

#include <ctype.h>
#include <poll.h>

enum {
    STATEMENT_SECONDS = 3,
    BULK_SECONDS = 600 /* for a step of a migration or a copy */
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

void postgresql_disconnect(PGconn **handle)
{
    PQfinish(*handle);
    *handle = NULL;
}

static bool break_off(database *db, PGconn **handle)
{
    fail_with(db, PQerrorMessage(*handle));
    postgresql_disconnect(handle);
    return false;
}

static void ignore_notice(void *context, const char *message)
{
    (void)context;
    (void)message;
}

bool postgresql_connect(database *db, PGconn **handle, const char *url)
{
    /* The URL overrides what comes before it. This timeout covers the whole of signing in. */
    const char *const keys[] = {"connect_timeout", "fallback_application_name", "dbname",
                                "client_encoding", NULL};
    const char *const values[] = {"3", "fray", url, "UTF8", NULL};
    *handle = PQconnectdbParams(keys, values, true);
    if (PQstatus(*handle) != CONNECTION_OK || PQsetnonblocking(*handle, true) != 0) {
        return break_off(db, handle);
    }
    PQsetNoticeProcessor(*handle, ignore_notice, NULL);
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
static bool await_result(database *db, PGconn **handle, double deadline)
{
    for (;;) {
        int unsent = PQflush(*handle);
        if (unsent >= 0 && PQisBusy(*handle) == 0) {
            return true;
        }
        /* It looks once more after the deadline, in case it was this process that stood still. */
        double left = deadline - clock_now();
        struct pollfd socket = {.fd = PQsocket(*handle),
                                .events = (short)(POLLIN | (unsent > 0 ? POLLOUT : 0))};
        if (unsent >= 0 && poll(&socket, 1, left > 0 ? (int)(left * 1000) + 1 : 0) == 0) {
            postgresql_disconnect(handle);
            return database_fail(db, "PostgreSQL has not answered in time");
        }
        if (unsent < 0 || PQconsumeInput(*handle) == 0) {
            return break_off(db, handle);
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
static bool take_results(database *db, PGconn **handle, int seconds)
{
    double deadline = clock_now() + seconds;
    bool is_done = true;
    while (await_result(db, handle, deadline)) {
        PGresult *result = PQgetResult(*handle);
        if (result == NULL) {
            return is_done;
        }
        is_done = is_done && take_result(db, result);
        PQclear(result);
    }
    return false;
}

bool postgresql_run(database *db, PGconn **handle, const sql_request *request)
{
    /* Only a copy opens a transaction. */
    int seconds = PQtransactionStatus(*handle) == PQTRANS_IDLE ? STATEMENT_SECONDS : BULK_SECONDS;
    return postgresql_send_request(*handle, request) ? take_results(db, handle, seconds)
                                                     : break_off(db, handle);
}

bool postgresql_run_script(database *db, PGconn **handle, const char *sql)
{
    return PQsendQuery(*handle, sql) != 0 ? take_results(db, handle, BULK_SECONDS)
                                          : break_off(db, handle);
}
