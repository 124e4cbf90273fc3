/* The SQLite file. */
#include "server/storage/database.h"

#include "memory/buffer.h"
#include "memory/heap.h"
#include "text/name.h"

#include <errno.h>
#include <fcntl.h>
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

/* Migration n takes a file from version n - 1 to n. Add to the end, and never edit one. */
static const char *const migrations[] = {
    "CREATE TABLE accounts ("
    " id INTEGER PRIMARY KEY,"
    " name TEXT NOT NULL,"
    " name_key TEXT NOT NULL UNIQUE,"
    " password_hash TEXT NOT NULL,"
    " role TEXT NOT NULL DEFAULT 'player' CHECK (role IN ('player', 'builder', 'admin')),"
    " created_at INTEGER NOT NULL DEFAULT (unixepoch())"
    ") STRICT;"
    "CREATE TABLE characters ("
    " id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,"
    " name TEXT NOT NULL,"
    " name_key TEXT NOT NULL UNIQUE,"
    " class TEXT NOT NULL,"
    " revision INTEGER NOT NULL DEFAULT 0,"
    " state BLOB,"
    " token_hash BLOB,"
    " played_at INTEGER NOT NULL DEFAULT (unixepoch())"
    ") STRICT;"
    "CREATE INDEX characters_by_account ON characters (account);"
    "CREATE INDEX characters_by_token ON characters (token_hash);",

    /* Where two names now have one key, one of them keeps its legacy key and is found by that. */
    "UPDATE OR IGNORE accounts SET name_key = key_of(name);"
    "UPDATE OR IGNORE characters SET name_key = key_of(name);"
    "ALTER TABLE accounts ADD name_skeleton TEXT;"
    "ALTER TABLE characters ADD name_skeleton TEXT;"
    "UPDATE accounts SET name_skeleton = skeleton_of(name);"
    "UPDATE characters SET name_skeleton = skeleton_of(name);"
    "CREATE INDEX accounts_by_skeleton ON accounts (name_skeleton);"
    "CREATE INDEX characters_by_skeleton ON characters (name_skeleton);"
    /* Whoever changes a password, it ends all that the old one let in. */
    "ALTER TABLE accounts ADD password_version INTEGER NOT NULL DEFAULT 0;"
    "CREATE TRIGGER password_changed AFTER UPDATE OF password_hash ON accounts BEGIN"
    " UPDATE accounts SET password_version = password_version + 1 WHERE id = new.id;"
    " UPDATE characters SET token_hash = NULL WHERE account = new.id;"
    "END;",

    "CREATE TABLE zone_flags ("
    " zone TEXT NOT NULL,"
    " name TEXT NOT NULL,"
    " value INTEGER NOT NULL,"
    " UNIQUE (zone, name)"
    ") STRICT;",
};

bool database_fail(database *db, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(db->error, sizeof db->error, format, arguments);
    va_end(arguments);
    return false;
}

static bool keep_error(database *db)
{
    return database_fail(db, "%s", sqlite3_errmsg(db->handle));
}

bool database_run(database *db, const char *sql)
{
    return sqlite3_exec(db->handle, sql, NULL, NULL, NULL) == SQLITE_OK || keep_error(db);
}

sqlite3_stmt *database_prepare(database *db, const char *sql)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(db->handle, sql, -1, &statement, NULL) != SQLITE_OK) {
        keep_error(db);
    }
    return statement;
}

int database_step(database *db, sqlite3_stmt *statement)
{
    if (statement == NULL) {
        return SQLITE_ERROR;
    }
    int result = sqlite3_step(statement);
    if (result != SQLITE_ROW && result != SQLITE_DONE) {
        keep_error(db);
    }
    return result;
}

sqlite3_int64 database_number(database *db, const char *sql)
{
    sqlite3_stmt *query = database_prepare(db, sql);
    bool has_row = database_step(db, query) == SQLITE_ROW;
    sqlite3_int64 number = has_row ? sqlite3_column_int64(query, 0) : -1;
    sqlite3_finalize(query);
    return number;
}

/* Two servers would each hold their own copy of a character. This lock is apart from SQLite's. */
static bool take_lock(database *db, const char *path)
{
    db->lock_file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (db->lock_file < 0) {
        return database_fail(db, "%s", strerror(errno));
    }
    return flock(db->lock_file, LOCK_EX | LOCK_NB) == 0 ||
           database_fail(db, "another server is using it");
}

/* Returns -1 unless it is a file that this release may use. */
static sqlite3_int64 read_version(database *db, database_use use)
{
    sqlite3_int64 tables = database_number(db, "SELECT count(*) FROM sqlite_schema");
    if (tables < 0) {
        return -1;
    }
    sqlite3_int64 version = database_number(db, "PRAGMA user_version");
    bool is_ours = database_number(db, "PRAGMA application_id") == APPLICATION_ID;
    if (version > (sqlite3_int64)COUNT_OF(migrations) && is_ours) {
        database_fail(db, "it is from a newer version of Fray (format %lld; this one reads %zu)",
                      version, COUNT_OF(migrations));
        return -1;
    }
    if (version < 0 || (!is_ours && (tables > 0 || version != 0 || use != DATABASE_SERVE))) {
        database_fail(db, "it is not a Fray database");
        return -1;
    }
    return version;
}

static bool migrate(database *db, size_t version)
{
    bool is_valid = true;
    buffer sql = {0};
    for (; is_valid && version < COUNT_OF(migrations); version++) {
        sql.size = 0;
        buffer_print(&sql,
                     "BEGIN IMMEDIATE; %s PRAGMA application_id = %d; PRAGMA user_version = %zu; "
                     "COMMIT",
                     migrations[version], APPLICATION_ID, version + 1);
        is_valid = database_run(db, buffer_text(&sql));
    }
    buffer_free(&sql);
    return is_valid;
}

typedef struct name_function {
    const char *sql_name;
    void (*add)(buffer *out, const char *name);
} name_function;

static void call_name_function(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    const name_function *function = sqlite3_user_data(call);
    const char *name = (const char *)sqlite3_value_text(arguments[0]);
    buffer result = {0};
    function->add(&result, name == NULL ? "" : name);
    sqlite3_result_text(call, buffer_text(&result), -1, free);
}

static bool define_name_functions(database *db)
{
    static const name_function functions[] = {
        {"normal_form_of", name_add_normalized},
        {"key_of", name_add_key},
        {"legacy_key_of", name_add_legacy_key},
        {"skeleton_of", name_add_skeleton},
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (sqlite3_create_function(db->handle, functions[i].sql_name, 1,
                                    SQLITE_UTF8 | SQLITE_DETERMINISTIC, (void *)&functions[i],
                                    call_name_function, NULL, NULL) != SQLITE_OK) {
            return keep_error(db);
        }
    }
    return true;
}

/* A server that holds a file of an older format is itself older, and could not follow. */
static bool migrate_for_tool(database *db, const char *path, size_t version)
{
    if (version < COUNT_OF(migrations) && !take_lock(db, path)) {
        return database_fail(db, "an older server is using it; restart that as this version first");
    }
    return migrate(db, version);
}

/* SQLite gives names such as ":memory:" and "file:x" meanings of their own. */
static char *plain_path(const char *path)
{
    buffer plain = {0};
    buffer_print(&plain, "%s%s", path[0] == '/' ? "" : "./", path);
    return buffer_text(&plain);
}

bool database_open(database *db, const char *path, database_use use)
{
    *db = (database){.lock_file = -1};
    if (use == DATABASE_SERVE && !take_lock(db, path)) {
        return false;
    }
    char *plain = plain_path(path);
    int result = sqlite3_open_v2(plain, &db->handle, SQLITE_OPEN_READWRITE, NULL);
    free(plain);
    if (result != SQLITE_OK) {
        int cause = sqlite3_system_errno(db->handle);
        return cause == 0 ? keep_error(db) : database_fail(db, "%s", strerror(cause));
    }
    sqlite3_busy_timeout(db->handle, TOOL_BUSY_TIMEOUT_MS);
    /* Until it is known to be ours, not even closing it may write. */
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_int64 version = read_version(db, use);
    if (version < 0) {
        return false;
    }
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    if (!define_name_functions(db)) {
        return false;
    }
    if (use != DATABASE_SERVE) {
        return use == DATABASE_VISIT || migrate_for_tool(db, path, (size_t)version);
    }
    bool is_ready = database_run(db, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; "
                                     "PRAGMA foreign_keys = ON") &&
                    migrate(db, (size_t)version);
    sqlite3_busy_timeout(db->handle, SERVER_BUSY_TIMEOUT_MS);
    return is_ready;
}

void database_close(database *db)
{
    sqlite3_close(db->handle);
    if (db->lock_file >= 0) {
        close(db->lock_file);
    }
    db->handle = NULL;
    db->lock_file = -1;
}

static bool fill_copy(database *db, const char *path, int descriptor)
{
    sqlite3_stmt *copy = database_prepare(db, "VACUUM INTO ?");
    sqlite3_bind_text(copy, 1, path, -1, SQLITE_STATIC);
    bool is_copied = database_step(db, copy) == SQLITE_DONE;
    sqlite3_finalize(copy);
    return is_copied && (fsync(descriptor) == 0 || database_fail(db, "%s", strerror(errno)));
}

bool database_copy(database *db, const char *path)
{
    if (access(path, F_OK) == 0) {
        return database_fail(db, "it exists already");
    }
    /* It gets its name only when it is whole, so that a cut-off copy is never taken for one. */
    char *plain = plain_path(path);
    buffer partial = {0};
    buffer_print(&partial, "%s.partial-XXXXXX", plain);
    int descriptor = mkstemp(buffer_text(&partial));
    bool is_copied = descriptor >= 0 || database_fail(db, "%s", strerror(errno));
    if (is_copied) {
        is_copied =
            fill_copy(db, buffer_text(&partial), descriptor) &&
            (rename(buffer_text(&partial), plain) == 0 || database_fail(db, "%s", strerror(errno)));
        close(descriptor);
        unlink(buffer_text(&partial));
    }
    buffer_free(&partial);
    free(plain);
    return is_copied;
}
