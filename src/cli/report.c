/* Error messages of the program itself. */
#include "cli/report.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 1, 0))) static void print_error(const char *format, va_list values)
{
    char message[8192];
    vsnprintf(message, sizeof message, format, values);
    for (unsigned char *at = (unsigned char *)message; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) {
            at[0] = at[1] = '?';
        } else if (*at < ' ' || *at == 0x7F) {
            *at = '?';
        }
    }
    fprintf(stderr, "fray: error: %s\n", message);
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
