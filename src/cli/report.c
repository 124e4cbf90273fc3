/* Error messages of the program itself. */
#include "cli/report.h"

#include "tools/print.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void hide(char *start, const char *end)
{
    if (start < end) {
        *start = '*';
        memmove(start + 1, end, strlen(end) + 1);
    }
}

/* A message may quote an argument, and that may be a misplaced URL. */
static void hide_passwords(char *message)
{
    for (char *at = message; (at = strstr(at, "://")) != NULL;) {
        at += strlen("://");
        const char *end = at + strcspn(at, " ");
        while (end > at && *end != '@') {
            end--;
        }
        hide(at + strcspn(at, ":") + 1, end);
    }
    for (char *at = message; (at = strstr(at, "password=")) != NULL;) {
        at += strlen("password=");
        hide(at, at + strcspn(at, "& `"));
    }
}

__attribute__((format(printf, 1, 0))) static void print_error(const char *format, va_list values)
{
    char message[8192];
    vsnprintf(message, sizeof message, format, values);
    hide_passwords(message);
    fputs("fray: error: ", stderr);
    print_text(stderr, message, '?');
    putc('\n', stderr);
}

int cli_failure(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_error(format, values);
    va_end(values);
    return CLI_EXIT_FAILURE;
}

int cli_usage_error(const char *command, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_error(format, values);
    va_end(values);
    fprintf(stderr, "See `fray %s%s--help`.\n", command ? command : "", command ? " " : "");
    return CLI_EXIT_USAGE;
}
