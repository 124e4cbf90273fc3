/* Reads a recording's entries. It holds one frame at a time, however long the file is. */
#ifndef RECORD_SCANNER_H
#define RECORD_SCANNER_H

#include "recording.pb-c.h"

#include <stdbool.h>

typedef struct scanner scanner;

/* Never null: if it cannot be read, it has a problem and no entries. */
scanner *scanner_open(const char *path);
void scanner_close(scanner *r);

/*
 * The next entry, until the next call. Null after the last whole one, wherever the file was cut,
 * and at a problem. The first is always a Heading.
 */
const Fray__Entry *scanner_next(scanner *r);

/* Null, or why it stopped early, as words to follow the file's name: "is not a Fray recording". */
const char *scanner_problem(const scanner *r);

/* Where the frame of the last entry begins, and a way back there. */
int64_t scanner_frame_offset(const scanner *r);
void scanner_seek(scanner *r, int64_t frame_offset);

#endif
