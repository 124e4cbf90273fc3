/* The server's log. */
#include "server/base/log.h"

#include "text/text.h"

#include <stdio.h>
#include <time.h>

void log_line(log_level level, const char *format, ...)
{
    static const char *const names[] = {"info", "warning", "error"};
    buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(&message, format, arguments);
    va_end(arguments);

    char stamp[32];
    time_t now = time(NULL);
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));

    buffer line = {0};
    text_add_line(&line, buffer_text(&message));
    fprintf(stderr, "%s %s: %s\n", stamp, names[level], text_trim(buffer_text(&line)));
    buffer_free(&line);
    buffer_free(&message);
}

void log_report(const char *lines)
{
    fputs(lines, stderr);
}
