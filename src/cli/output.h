/* Files that a command writes. A mistyped path must never destroy someone's work. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

/* One kind of file that the program writes. */
typedef struct cli_file_kind {
    const char *name;      /* for messages: "a report of `fray sim`" */
    const char *signature; /* the text that every such file begins with */
} cli_file_kind;

/* These report why they failed. */

/*
 * Whether writing to `path` would lose nothing but an earlier file of the same kind. Empty files,
 * devices and pipes may always be written.
 */
bool cli_may_write(const char *path, cli_file_kind kind);

/* Opens a path that cli_may_write has allowed. Null on failure. */
FILE *cli_open_output(const char *path);

/* False if anything that was written did not reach the file. */
bool cli_close_output(FILE *file, const char *path);

#endif
