/* A database of either kind: opening it safely, and running statements on it. */
#ifndef SERVER_STORAGE_DATABASE_H
#define SERVER_STORAGE_DATABASE_H

#include "server/storage/location.h"
#include "server/storage/sql.h"

enum {
    DATABASE_ERROR_SIZE = 512
};

typedef enum database_use {
    DATABASE_SERVE,  /* creates and migrates it, and keeps other servers out */
    DATABASE_SHARE,  /* the same for a cluster's node, which lets other nodes in */
    DATABASE_EXPORT, /* keeps servers out; an older file is migrated only in a private copy */
    DATABASE_EDIT,   /* for a tool, which may run beside a server; it migrates an older format */
    DATABASE_VISIT   /* the same, but the tables stay in whichever format they are */
} database_use;

typedef enum sql_dialect {
    SQL_SQLITE,
    SQL_POSTGRESQL
} sql_dialect;

typedef struct database database;

/* What differs between the databases. A test may replace an open one's with a wrapper. */
typedef struct database_driver {
    sql_dialect dialect;
    bool (*open)(database *db, const char *location, database_use use);
    void (*close)(database *db);
    /* Every read and write goes through this. It adds the result to db->rows. */
    bool (*run)(database *db, const sql_request *request);
} database_driver;

extern const database_driver sqlite_driver, postgresql_driver;

/* All zeros is a closed one. */
struct database {
    const database_driver *driver;
    void *connection;                /* the driver's */
    char *name;                      /* from database_display_name */
    int64_t format;                  /* how many migrations it has had */
    sql_rows rows;                   /* the result of the last request, until the next one ends */
    char error[DATABASE_ERROR_SIZE]; /* why the last call that failed did */
};

/* One from a newer version or another program is refused untouched. Close it either way. */
bool database_open(database *db, const char *location, database_use use);
void database_close(database *db);

/* A write that fails may have landed all the same, or may yet. */
bool database_request(database *db, const sql_request *request);

/* For example: database_query(db, "SELECT ... WHERE id = $1", SQL_VALUES(sql_integer(id))). */
bool database_query(database *db, const char *sql, const sql_value *parameters, size_t count);
bool database_run(database *db, const char *sql);

/* The first value that a statement gives, or -1 if it gives none or fails. */
int64_t database_number(database *db, const char *sql);

/* Sets `error`, and returns false. */
__attribute__((format(printf, 2, 3))) bool database_fail(database *db, const char *format, ...);

/* Opens an empty file, or with no path a temporary one, and gives it the tables of a format. */
bool sqlite_create(database *db, const char *path, int64_t format);

#endif
