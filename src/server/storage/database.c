/* The SQLite file. */
#include "server/storage/database.h"

#include "memory/buffer.h"
#include "memory/heap.h"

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
    if (use != DATABASE_SERVE) {
        return true;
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
