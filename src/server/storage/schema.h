/* The tables, as the migrations that make them. */
#ifndef SERVER_STORAGE_SCHEMA_H
#define SERVER_STORAGE_SCHEMA_H

#include "server/storage/database.h"

/* Each is a list of statements that end in semicolons, or null if there is nothing to do. */
typedef struct migration {
    const char *sqlite, *postgresql;
} migration;

/* The one at index n takes a database from format n to format n + 1. */
extern const migration schema_migrations[];
extern const int64_t schema_format;

/* Fails, saying why, if the format is newer than this version's. */
bool schema_check_format(database *db, int64_t format);

#endif
