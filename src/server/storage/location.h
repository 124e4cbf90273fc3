/* What --db names: a SQLite file, or a PostgreSQL URL, which may hold a password. */
#ifndef SERVER_STORAGE_LOCATION_H
#define SERVER_STORAGE_LOCATION_H

#include <stdbool.h>

bool location_is_postgresql(const char *location);

/* Why it cannot name a database, or null if it can. The reason quotes nothing of it. */
const char *location_problem(const char *location);

/* Its name for logs and errors, without any password. The caller frees it. */
char *database_display_name(const char *location);

#endif
