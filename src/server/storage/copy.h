/* Copying a whole database, within one kind or from one to the other. */
#ifndef SERVER_STORAGE_COPY_H
#define SERVER_STORAGE_COPY_H

#include "server/storage/database.h"

/*
 * Copies the source as it was at one moment, whole or not at all. The target is a SQLite file that
 * does not exist yet, or a PostgreSQL database that has no data and no server; for that, the source
 * must be in the current format. On failure, source->error says which of the two failed, and why.
 */
bool database_copy(database *source, const char *target);

#endif
