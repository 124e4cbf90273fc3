/* The SQLite file: opening it safely, bringing its tables up to date, and running statements. */
#ifndef SERVER_STORAGE_DATABASE_H
#define SERVER_STORAGE_DATABASE_H

#include <sqlite3.h>
#include <stdbool.h>

enum {
    DATABASE_ERROR_SIZE = 512
};

typedef enum database_use {
    DATABASE_SERVE, /* creates and migrates it, and keeps other servers out */
    DATABASE_EDIT,  /* for a tool, which may run beside a server; it migrates an older file */
    DATABASE_VISIT  /* the same, but the tables stay in whichever format they are */
} database_use;

typedef struct database {
    sqlite3 *handle;
    int lock_file;                   /* a descriptor that holds the server's lock, or -1 */
    char error[DATABASE_ERROR_SIZE]; /* why the last call that failed did */
} database;

/*
 * A file from a newer version or another program is refused untouched. Close it either way.
 * Statements can call the functions of text/name.h, as normal_form_of, key_of, legacy_key_of and
 * skeleton_of.
 */
bool database_open(database *db, const char *path, database_use use);
void database_close(database *db);

/* Writes a whole, consistent copy to a file that does not exist yet. */
bool database_copy(database *db, const char *path);

bool database_run(database *db, const char *sql);

/* Null on failure, which the sqlite3_bind functions and database_step accept. */
sqlite3_stmt *database_prepare(database *db, const char *sql);

/* Returns SQLITE_ROW, SQLITE_DONE or an error's primary code, whose text goes into `error`. */
int database_step(database *db, sqlite3_stmt *statement);

/* The first value that a statement gives, or -1 on failure. */
sqlite3_int64 database_number(database *db, const char *sql);

/* Sets `error`, and returns false. */
__attribute__((format(printf, 2, 3))) bool database_fail(database *db, const char *format, ...);

#endif
