/*
 * Compresses and writes recordings on another thread, so that no tick waits for the disk. Any
 * number of files can share one thread and its one compressor, because each frame is compressed by
 * itself.
 */
#ifndef RECORD_FILE_WRITER_H
#define RECORD_FILE_WRITER_H

#include "memory/blob.h"
#include "memory/buffer.h"

#include <stdbool.h>

typedef struct writer_thread writer_thread;
typedef struct file_writer file_writer;

/* `report` may be null. It is called on the new thread, with errors of abandoned files. */
writer_thread *writer_thread_start(void (*report)(const char *path, int error));

/* Once every file is closed or abandoned. Waits until all is written. Null is allowed. */
void writer_thread_stop(writer_thread *thread);

typedef struct file_writer_state {
    size_t backlog;       /* bytes of this file that wait to be written */
    size_t total_backlog; /* those of all the thread's files */
    uint64_t size;        /* written so far */
    /* An errno value, after which nothing more is written. ENOENT if the file has been deleted. */
    int error;
} file_writer_state;

/*
 * Opens the file now, with a thread of its own. Null on failure, with errno set. Without
 * `may_replace`, a file that exists is a failure.
 */
file_writer *file_writer_open(const char *path, bool may_replace);

/* Leaves it to `thread` to create STEM.frayrec or, if that exists, STEM-2.frayrec and so on. */
file_writer *file_writer_create_later(writer_thread *thread, const char *stem);

/* Writes the bytes as one frame. It takes the buffer's memory, and leaves the buffer empty. */
void file_writer_add(file_writer *writer, buffer *bytes, bool syncs);

/* Writes frames that are compressed already. They are shared, so they count as no backlog. */
void file_writer_add_frames(file_writer *writer, blob *frames);

file_writer_state file_writer_check(file_writer *writer);

/* Returns once this file's backlog is no more than `backlog`. */
void file_writer_wait(file_writer *writer, size_t backlog);

/* Waits until all is written. Returns the first error of all, or 0. */
int file_writer_close(file_writer *writer);

/* Closes it without waiting. Only for a file from file_writer_create_later. */
void file_writer_abandon(file_writer *writer);

#endif
