/* Compresses and writes a recording on a thread of its own, so that no tick waits for the disk. */
#ifndef RECORD_SPOOL_H
#define RECORD_SPOOL_H

#include "memory/buffer.h"

#include <stdbool.h>

typedef struct spool spool;

typedef struct spool_state {
    size_t backlog; /* bytes that were added and are not written yet */
    int error;      /* an errno value. After one, nothing more is written */
} spool_state;

/* Null on failure, with errno set. Without `may_replace`, a file that exists is a failure. */
spool *spool_open(const char *path, bool may_replace);

/* Copies the bytes. They reach the file as whole blocks, which can be read without what follows. */
void spool_add(spool *s, const buffer *bytes, bool ends_frame);

spool_state spool_check(spool *s);

/* Returns once the backlog is no more than this. */
void spool_wait(spool *s, size_t backlog);

/* Writes what is left. Returns the first error of all, or 0. */
int spool_close(spool *s);

#endif
