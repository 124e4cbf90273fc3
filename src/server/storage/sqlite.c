/* The driver for a SQLite file. */
#include "server/storage/database.h"

#include "fray/base.h"
#include "memory/buffer.h"
#include "memory/heap.h"
#include "server/storage/schema.h"
#include "text/name.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    APPLICATION_ID = 0x46726179,  /* "Fray" */
    SERVER_BUSY_TIMEOUT_MS = 200, /* a server tries again by itself, and has logins to answer */
    TOOL_BUSY_TIMEOUT_MS = 5000
};

typedef struct sqlite_file {
    sqlite3 *handle;
    int lock; /* a descriptor that holds the server's lock, or -1 */
} sqlite_file;

static sqlite3 *handle_of(const database *db)
{
    return ((const sqlite_file *)db->connection)->handle;
}

static bool keep_error(database *db)
{
    return database_fail(db, "%s", sqlite3_errmsg(handle_of(db)));
}

static bool run_script(database *db, const char *sql)
{
    return sqlite3_exec(handle_of(db), sql, NULL, NULL, NULL) == SQLITE_OK || keep_error(db);
}

static bool end_transaction(database *db, bool commits)
{
    if (commits && run_script(db, "COMMIT")) {
        return true;
    }
    /* Some failures have rolled back already, so this may fail too; the first reason stands. */
    sqlite3_exec(handle_of(db), "ROLLBACK", NULL, NULL, NULL);
    return false;
}

static void bind_value(sqlite3_stmt *statement, int index, const sql_value *value)
{
    switch (value->type) {
    case SQL_NULL:
        sqlite3_bind_null(statement, index);
        break;
    case SQL_INTEGER:
        sqlite3_bind_int64(statement, index, value->integer);
        break;
    case SQL_REAL:
        sqlite3_bind_double(statement, index, value->real);
        break;
    case SQL_TEXT:
        sqlite3_bind_text64(statement, index, value->text, value->size, SQLITE_STATIC, SQLITE_UTF8);
        break;
    case SQL_BLOB:
        sqlite3_bind_blob64(statement, index, value->bytes, value->size, SQLITE_STATIC);
        break;
    }
}

static sql_value read_value(sqlite3_stmt *statement, int column)
{
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER:
        return sql_integer(sqlite3_column_int64(statement, column));
    case SQLITE_FLOAT:
        return sql_real(sqlite3_column_double(statement, column));
    case SQLITE_TEXT:
        return sql_text((const char *)sqlite3_column_text(statement, column));
    default: {
        const void *bytes = sqlite3_column_blob(statement, column);
        return sql_blob(bytes, (size_t)sqlite3_column_bytes(statement, column));
    }
    }
}

/* Statements are kept until the handle is closed. The program has only so many. */
static sqlite3_stmt *find_prepared(sqlite3 *handle, const char *sql)
{
    sqlite3_stmt *statement = sqlite3_next_stmt(handle, NULL);
    while (statement != NULL && strcmp(sqlite3_sql(statement), sql) != 0) {
        statement = sqlite3_next_stmt(handle, statement);
    }
    return statement;
}

static void close_handle(sqlite3 *handle)
{
    while (handle != NULL && sqlite3_next_stmt(handle, NULL) != NULL) {
        sqlite3_finalize(sqlite3_next_stmt(handle, NULL));
    }
    sqlite3_close(handle);
}

/* Null on failure. To SQLite, $1 is a name and not a position. */
static sqlite3_stmt *prepare(database *db, const char *sql, const sql_request *request)
{
    sqlite3_stmt *statement = find_prepared(handle_of(db), sql);
    if (statement == NULL &&
        sqlite3_prepare_v2(handle_of(db), sql, -1, &statement, NULL) != SQLITE_OK) {
        keep_error(db);
        return NULL;
    }
    sqlite3_clear_bindings(statement);
    for (size_t i = 0; i < request->parameter_count; i++) {
        char name[sizeof "$18446744073709551615"];
        snprintf(name, sizeof name, "$%zu", i + 1);
        int index = sqlite3_bind_parameter_index(statement, name);
        if (index > 0) {
            bind_value(statement, index, &request->parameters[i]);
        }
    }
    return statement;
}

static bool collect_rows(database *db, sqlite3_stmt *statement)
{
    sql_value row[SQL_MAX_COLUMNS];
    int width = sqlite3_column_count(statement);
    if (width > SQL_MAX_COLUMNS) {
        return database_fail(db, "a result has more than %d columns", SQL_MAX_COLUMNS);
    }
    int result = SQLITE_ROW;
    while ((result = sqlite3_step(statement)) == SQLITE_ROW) {
        for (int i = 0; i < width; i++) {
            row[i] = read_value(statement, i);
        }
        sql_rows_add(&db->rows, row, (size_t)width);
    }
    bool is_done = result == SQLITE_DONE || keep_error(db);
    sqlite3_reset(statement);
    return is_done;
}

static bool run_statement(database *db, const sql_request *request)
{
    sqlite3_stmt *statement = prepare(db, request->sql, request);
    return statement != NULL && collect_rows(db, statement);
}

static bool run_for_each_row(database *db, const sql_request *request, const sql_batch *batch,
                             const char *sql)
{
    if (sql == NULL || batch->rows.count == 0) {
        return true;
    }
    size_t width = sql_write_width(batch->write);
    buffer text = {0};
    for (size_t i = 0; i < width; i++) {
        buffer_print(&text, "%s ? AS %s", i == 0 ? "WITH input AS NOT MATERIALIZED (SELECT" : ",",
                     batch->write->columns[i].name);
    }
    buffer_print(&text, ") %s", sql);
    sqlite3_stmt *statement = prepare(db, buffer_text(&text), request);
    bool is_done = statement != NULL;
    for (size_t row = 0; is_done && row < batch->rows.count; row++) {
        for (size_t i = 0; i < width; i++) {
            bind_value(statement, (int)i + 1, &batch->rows.items[row][i]);
        }
        is_done = collect_rows(db, statement);
    }
    buffer_free(&text);
    return is_done;
}

static bool run_batches(database *db, const sql_request *request)
{
    bool is_done = true;
    for (size_t i = 0; is_done && i < request->batch_count; i++) {
        const sql_batch *batch = &request->batches[i];
        is_done = run_for_each_row(db, request, batch, batch->write->query);
        for (size_t j = 0; is_done && j < SQL_MAX_CHANGES; j++) {
            is_done = run_for_each_row(db, request, batch, batch->write->changes[j]);
        }
    }
    return is_done;
}

static bool run(database *db, const sql_request *request)
{
    if (request->batch_count == 0) {
        return run_statement(db, request);
    }
    bool is_outermost = sqlite3_get_autocommit(handle_of(db)) != 0;
    bool is_done = (!is_outermost || run_script(db, "BEGIN IMMEDIATE")) &&
                   run_statement(db, request) && (db->rows.count == 0 || run_batches(db, request));
    return is_outermost ? end_transaction(db, is_done) : is_done;
}

/* Two servers would each hold their own copy of a character. This lock is apart from SQLite's. */
static bool take_lock(database *db, const char *path, int kind, bool creates)
{
    sqlite_file *file = db->connection;
    file->lock = open(path, O_RDWR | O_CLOEXEC | (creates ? O_CREAT : 0), S_IRUSR | S_IWUSR);
    if (file->lock < 0) {
        return database_fail(db, "%s", strerror(errno));
    }
    return flock(file->lock, kind | LOCK_NB) == 0 ||
           database_fail(db, "another server is using it");
}

/* Fails unless it is a file that this release may use. */
static bool read_format(database *db, bool may_be_empty)
{
    if (!database_run(db,
                      "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
                      " FROM pragma_user_version, pragma_application_id")) {
        return false;
    }
    const sql_value *row = db->rows.items[0];
    db->format = row[0].integer;
    bool is_ours = row[1].integer == APPLICATION_ID && db->format >= 0;
    bool is_empty = row[2].integer == 0 && db->format == 0;
    return is_ours || (is_empty && may_be_empty) ? schema_check_format(db, db->format)
                                                 : database_fail(db, "it is not a Fray database");
}

typedef struct text_function {
    const char *sql_name;
    void (*add)(buffer *out, const char *text);
} text_function;

static void add_id_key(buffer *out, const char *id)
{
    buffer_add_text(out, id);
    fray_id_fold(buffer_text(out));
}

static void call_text_function(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    const text_function *function = sqlite3_user_data(call);
    const char *text = (const char *)sqlite3_value_text(arguments[0]);
    buffer result = {0};
    function->add(&result, text == NULL ? "" : text);
    sqlite3_result_text(call, buffer_text(&result), -1, free);
}

static bool define_migration_functions(database *db)
{
    static const text_function functions[] = {
        {"key_of", name_add_key},
        {"skeleton_of", name_add_skeleton},
        {"id_key_of", add_id_key},
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (sqlite3_create_function(handle_of(db), functions[i].sql_name, 1,
                                    SQLITE_UTF8 | SQLITE_DETERMINISTIC, (void *)&functions[i],
                                    call_text_function, NULL, NULL) != SQLITE_OK) {
            return keep_error(db);
        }
    }
    return true;
}

/* It reads the format again, since another node may have migrated the file meanwhile. */
static bool migrate(database *db, int64_t format)
{
    bool is_valid = define_migration_functions(db) && run_script(db, "BEGIN IMMEDIATE") &&
                    read_format(db, true);
    for (; is_valid && db->format < format; db->format++) {
        const char *sql = schema_migrations[db->format].sqlite;
        is_valid = sql == NULL || run_script(db, sql);
    }
    buffer mark = {0};
    buffer_print(&mark, "PRAGMA application_id = %d; PRAGMA user_version = %" PRId64,
                 APPLICATION_ID, format);
    is_valid = is_valid && run_script(db, buffer_text(&mark));
    buffer_free(&mark);
    return end_transaction(db, is_valid);
}

static sqlite_file *new_file(void)
{
    sqlite_file *file = heap_zeroed(1, sizeof *file);
    file->lock = -1;
    return file;
}

/* With no path, it is a temporary file. */
static bool open_handle(database *db, const char *path)
{
    sqlite_file *file = db->connection;
    buffer plain = {0};
    if (path != NULL) {
        /* SQLite gives names such as ":memory:" and "file:x" meanings of their own. */
        buffer_print(&plain, "%s%s", path[0] == '/' ? "" : "./", path);
    }
    int result = sqlite3_open_v2(buffer_text(&plain), &file->handle, SQLITE_OPEN_READWRITE, NULL);
    buffer_free(&plain);
    if (result != SQLITE_OK) {
        int cause = sqlite3_system_errno(file->handle);
        return cause == 0 ? keep_error(db) : database_fail(db, "%s", strerror(cause));
    }
    sqlite3_busy_timeout(file->handle, TOOL_BUSY_TIMEOUT_MS);
    return true;
}

/* Goes on with a temporary copy, so that the older version can still use the file itself. */
static bool switch_to_copy(database *db)
{
    sqlite_file *file = db->connection;
    sqlite3 *original = file->handle;
    bool is_copied = open_handle(db, NULL);
    if (is_copied) {
        sqlite3_backup *backup = sqlite3_backup_init(file->handle, "main", original, "main");
        int result = backup != NULL ? sqlite3_backup_step(backup, -1) : SQLITE_NOMEM;
        sqlite3_backup_finish(backup);
        is_copied = result == SQLITE_DONE || database_fail(db, "%s", sqlite3_errstr(result));
    }
    close_handle(original);
    return is_copied;
}

static bool bring_up_to_date(database *db, const char *path, database_use use)
{
    if (db->format == schema_format || use == DATABASE_VISIT) {
        return true;
    }
    /* A server that holds a file of an older format is itself older, and could not follow. */
    if (use == DATABASE_EDIT && !take_lock(db, path, LOCK_EX, false)) {
        return database_fail(db, "an older server is using it; restart that as this version first");
    }
    return (use != DATABASE_EXPORT || switch_to_copy(db)) && migrate(db, schema_format);
}

static bool open_file(database *db, const char *path, database_use use)
{
    sqlite_file *file = db->connection = new_file();
    bool is_server = use == DATABASE_SERVE || use == DATABASE_SHARE;
    bool locks = is_server || use == DATABASE_EXPORT;
    if ((locks && !take_lock(db, path, use == DATABASE_SHARE ? LOCK_SH : LOCK_EX, is_server)) ||
        !open_handle(db, path)) {
        return false;
    }
    /* Until it is known to be ours, not even closing it may write. */
    sqlite3_db_config(file->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (!read_format(db, is_server)) {
        return false;
    }
    sqlite3_db_config(file->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    bool is_ready = (!is_server || run_script(db, "PRAGMA journal_mode = WAL")) &&
                    run_script(db, "PRAGMA synchronous = FULL") &&
                    bring_up_to_date(db, path, use) && run_script(db, "PRAGMA foreign_keys = ON");
    sqlite3_busy_timeout(file->handle, is_server ? SERVER_BUSY_TIMEOUT_MS : TOOL_BUSY_TIMEOUT_MS);
    return is_ready;
}

static void close_file(database *db)
{
    sqlite_file *file = db->connection;
    close_handle(file->handle);
    if (file->lock >= 0) {
        close(file->lock);
    }
    free(file);
}

const database_driver sqlite_driver = {SQL_SQLITE, open_file, close_file, run};

bool sqlite_create(database *db, const char *path, int64_t format)
{
    *db = (database){.driver = &sqlite_driver, .connection = new_file()};
    return open_handle(db, path) && migrate(db, format);
}
