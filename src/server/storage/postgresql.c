/* The driver for PostgreSQL: keeping other servers out, migrating, and connecting again. */
#include "server/storage/database.h"

#include "memory/buffer.h"
#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/storage/postgresql_connection.h"
#include "server/storage/schema.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    OLDEST_VERSION = 140000 /* 14.0 */
};

/* After a connection fails, the calls that were waiting fail at once and not after 3 s each. */
static const double fail_fast_seconds = 0.5;
/* For PostgreSQL to notice that the lock's holder has just been killed. */
static const double lock_wait_seconds = 1;
static const double lock_retry_seconds = 0.05;

/* The keys of two advisory locks: "Fray" or "Fraz", and the schema, which holds one game. */
#define THIS_SCHEMA " (SELECT oid::int FROM pg_namespace WHERE nspname = current_schema()) "
#define SERVER_LOCK "(1181901177," THIS_SCHEMA ")"
#define MIGRATION_LOCK "(1181901178," THIS_SCHEMA ")"

typedef enum lock_kind {
    LOCK_NONE,
    LOCK_SHARED,
    LOCK_EXCLUSIVE
} lock_kind;

typedef struct postgresql_state {
    postgresql_connection link;
    char *url;
    lock_kind lock;
    sql_value *session; /* the process id and start time of its latest session, or null */
    bool is_in_transaction;
    double retry_at;
    char failure[DATABASE_ERROR_SIZE];
} postgresql_state;

/* Gives the first row, which lasts until the next query; or null on failure. */
static const sql_value *query_row(database *db, const char *sql, const sql_value *parameters,
                                  size_t count)
{
    postgresql_state *state = db->connection;
    sql_rows_free(&db->rows);
    sql_request request = {.sql = sql, .parameters = parameters, .parameter_count = count};
    bool is_done = state->link.handle != NULL && postgresql_run(db, &state->link, &request);
    return is_done && db->rows.count > 0 ? db->rows.items[0] : NULL;
}

/*
 * The server gives up on a statement before this side does, so waiting for a row costs no
 * connection; and it drops a client whose machine has vanished, which frees that one's lock.
 */
static bool configure_session(database *db)
{
    postgresql_state *state = db->connection;
    const sql_value *row =
        query_row(db,
                  "SELECT pid, backend_start::text,"
                  " set_config('default_transaction_isolation', 'read committed', false),"
                  " set_config('statement_timeout', '2500ms', false),"
                  " set_config('jit', 'off', false),"
                  " set_config('extra_float_digits', '3', false),"
                  " set_config('tcp_keepalives_idle', '5', false),"
                  " set_config('tcp_keepalives_interval', '2', false),"
                  " set_config('tcp_keepalives_count', '3', false),"
                  " set_config('tcp_user_timeout', '10s', false)"
                  " FROM pg_stat_get_activity(pg_backend_pid())",
                  NULL, 0);
    if (row == NULL) {
        return false;
    }
    sql_value *former = state->session;
    state->session = sql_row_copy(row, 2);
    /* A session that this side gave up on may still be there, with the lock. */
    if (former != NULL) {
        query_row(db,
                  "SELECT pg_terminate_backend(pid) FROM pg_stat_get_activity($1::int)"
                  " WHERE backend_start::text = $2",
                  former, 2);
    }
    free(former);
    /* So that a killed client is noticed even within a statement. Not every system can. */
    query_row(db, "SET client_connection_check_interval = '250ms'", NULL, 0);
    return state->link.handle != NULL;
}

/* This only keeps the wrong servers from starting. What fences a node's writes is its row. */
static bool take_lock(database *db, lock_kind kind)
{
    const char *sql = kind == LOCK_SHARED ? "SELECT pg_try_advisory_lock_shared" SERVER_LOCK
                                          : "SELECT pg_try_advisory_lock" SERVER_LOCK;
    double deadline = clock_now() + lock_wait_seconds;
    for (;;) {
        const sql_value *row = query_row(db, sql, NULL, 0);
        if (row == NULL || row->integer != 0) {
            return row != NULL;
        }
        if (clock_now() > deadline) {
            return database_fail(db, "another server is using it%s",
                                 kind == LOCK_SHARED ? ", and is not part of a cluster" : "");
        }
        clock_sleep(lock_retry_seconds);
    }
}

static bool start_session(database *db)
{
    postgresql_state *state = db->connection;
    bool is_ready = postgresql_connect(db, &state->link, state->url) && configure_session(db) &&
                    (state->lock == LOCK_NONE || take_lock(db, state->lock));
    if (!is_ready) {
        postgresql_disconnect(&state->link);
    }
    sql_rows_free(&db->rows);
    return is_ready;
}

static bool run(database *db, const sql_request *request)
{
    postgresql_state *state = db->connection;
    if (state->link.handle != NULL && !state->is_in_transaction &&
        postgresql_is_closed(state->link.handle)) {
        postgresql_disconnect(&state->link);
    }
    /* The rest of a transaction must not run on a new connection, without its beginning. */
    if (state->link.handle == NULL && (state->is_in_transaction || clock_now() < state->retry_at)) {
        return database_fail(db, "%s", state->failure);
    }
    bool is_done = (state->link.handle != NULL || start_session(db)) &&
                   postgresql_run(db, &state->link, request);
    if (state->link.handle != NULL) {
        PGTransactionStatusType status = PQtransactionStatus(state->link.handle);
        state->is_in_transaction = status == PQTRANS_INTRANS || status == PQTRANS_INERROR;
    } else {
        memcpy(state->failure, db->error, sizeof state->failure);
        state->retry_at = clock_now() + fail_fast_seconds;
    }
    return is_done;
}

static bool check_server(database *db)
{
    const postgresql_state *state = db->connection;
    if (PQserverVersion(state->link.handle) < OLDEST_VERSION) {
        return database_fail(db, "Fray needs PostgreSQL %d or later", OLDEST_VERSION / 10000);
    }
    const sql_value *row = query_row(db, "SELECT getdatabaseencoding(), current_schema()", NULL, 0);
    if (row != NULL && strcmp(row[0].text, "UTF8") != 0 && strcmp(row[0].text, "SQL_ASCII") != 0) {
        return database_fail(db, "its encoding is %s, and names need UTF8", row[0].text);
    }
    return row != NULL &&
           (row[1].type != SQL_NULL ||
            database_fail(db, "its search_path has no schema that this user may use"));
}

/* Fails unless it is a database that this release may use. */
static bool read_format(database *db, bool may_be_empty)
{
    const sql_value *row =
        query_row(db,
                  "SELECT count(*), count(*) FILTER (WHERE relname = 'fray_formats') FROM pg_class"
                  " WHERE relkind IN ('r', 'p') AND relnamespace::int =" THIS_SCHEMA,
                  NULL, 0);
    if (row == NULL) {
        return false;
    }
    if (row[0].integer == 0) {
        db->format = 0;
        return may_be_empty || database_fail(db, "it is empty; `fray serve` or `fray migrate` "
                                                 "makes its tables");
    }
    if (row[1].integer == 0) {
        return database_fail(db, "it is not a Fray database, and has other tables");
    }
    row = query_row(db, "SELECT max(format) FROM fray_formats", NULL, 0);
    db->format = row != NULL ? row->integer : 0;
    return row != NULL && schema_check_format(db, db->format);
}

/* If another node has done it since the format was read, the first INSERT fails. */
static bool try_migrating(database *db)
{
    postgresql_state *state = db->connection;
    buffer sql = {0};
    buffer_add_text(&sql, "SET LOCAL statement_timeout = 0;"
                          "SELECT pg_advisory_xact_lock" MIGRATION_LOCK ";"
                          "CREATE TABLE IF NOT EXISTS fray_formats (format bigint PRIMARY KEY);");
    for (int64_t format = db->format; format < schema_format; format++) {
        const char *step = schema_migrations[format].postgresql;
        buffer_print(&sql, "INSERT INTO fray_formats VALUES (%" PRId64 "); %s;", format + 1,
                     step != NULL ? step : "");
    }
    bool is_done = postgresql_run_script(db, &state->link, buffer_text(&sql));
    buffer_free(&sql);
    return is_done;
}

static bool migrate(database *db)
{
    while (db->format < schema_format) {
        int64_t before = db->format;
        try_migrating(db);
        if (!read_format(db, true) || db->format == before) {
            return false;
        }
    }
    return true;
}

static bool open_database(database *db, const char *url, database_use use)
{
    static const lock_kind locks[] = {
        [DATABASE_SERVE] = LOCK_EXCLUSIVE,  [DATABASE_SHARE] = LOCK_SHARED,
        [DATABASE_EXPORT] = LOCK_EXCLUSIVE, [DATABASE_EDIT] = LOCK_NONE,
        [DATABASE_VISIT] = LOCK_NONE,
    };
    postgresql_state *state = db->connection = heap_zeroed(1, sizeof *state);
    state->url = heap_text(url);
    if (!start_session(db) || !check_server(db)) {
        return false;
    }
    state->lock = locks[use];
    if ((state->lock != LOCK_NONE && !take_lock(db, state->lock)) ||
        !read_format(db, use == DATABASE_SERVE || use == DATABASE_SHARE)) {
        return false;
    }
    if (use == DATABASE_EDIT && db->format < schema_format && !take_lock(db, LOCK_EXCLUSIVE)) {
        return database_fail(db, "an older server is using it; restart that as this version first");
    }
    return use == DATABASE_VISIT || migrate(db);
}

static void close_database(database *db)
{
    postgresql_state *state = db->connection;
    postgresql_disconnect(&state->link);
    free(state->session);
    free(state->url);
    free(state);
}

const database_driver postgresql_driver = {SQL_POSTGRESQL, open_database, close_database, run};
