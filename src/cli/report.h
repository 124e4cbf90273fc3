/* How a command ends, and how it says what went wrong. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

typedef enum cli_exit {
    CLI_EXIT_OK = 0,
    CLI_EXIT_FAILURE = 1, /* bad content or a failed check */
    CLI_EXIT_USAGE = 2
} cli_exit;

/* Both write one line to standard error, with any control character in it made harmless. */

/* "fray: error: ...". Returns CLI_EXIT_FAILURE. */
__attribute__((format(printf, 1, 2))) int cli_failure(const char *format, ...);

/* The same, then a pointer to the help of `command`, which may be null. Returns CLI_EXIT_USAGE. */
__attribute__((format(printf, 2, 3))) int cli_usage_error(const char *command, const char *format,
                                                          ...);

#endif
