/* Compresses and writes a recording on a thread of its own, so that no tick waits for the disk. */
#ifndef RECORD_FILE_WRITER_H
#define RECORD_FILE_WRITER_H

#include "memory/buffer.h"

#include <stdbool.h>

typedef struct file_writer file_writer;

typedef struct file_writer_state {
    size_t backlog; /* bytes that were added and are not written yet */
    int error;      /* an errno value. After one, nothing more is written */
} file_writer_state;

/* Null on failure, with errno set. Without `may_replace`, a file that exists is a failure. */
file_writer *file_writer_open(const char *path, bool may_replace);

/* Copies the bytes. They reach the file as whole blocks, which can be read without what follows. */
void file_writer_add(file_writer *writer, const buffer *bytes, bool ends_frame);

file_writer_state file_writer_check(file_writer *writer);

/* Returns once the backlog is no more than this. */
void file_writer_wait(file_writer *writer, size_t backlog);

/* Writes what is left. Returns the first error of all, or 0. */
int file_writer_close(file_writer *writer);

#endif
