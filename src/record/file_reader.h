/* Reads a recording's entries. It holds one frame at a time, however long the file is. */
#ifndef RECORD_FILE_READER_H
#define RECORD_FILE_READER_H

#include "recording.pb-c.h"

#include <stdbool.h>

typedef struct file_reader file_reader;

/* Never null: if it cannot be read, it has a problem and no entries. */
file_reader *file_reader_open(const char *path);
void file_reader_close(file_reader *reader);

/*
 * The next entry, until the next call. Null after the last whole one, wherever the file was cut,
 * and at a problem. The first is always a Heading.
 */
const Fray__Entry *file_reader_next(file_reader *reader);

/* Null, or why it stopped early, as words to follow the file's name: "is not a Fray recording". */
const char *file_reader_problem(const file_reader *reader);

/* Where the frame of the last entry begins, and a way back there. */
int64_t file_reader_frame_offset(const file_reader *reader);
void file_reader_seek(file_reader *reader, int64_t frame_offset);

#endif
