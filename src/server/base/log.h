/* The server's log, on standard error. Passwords, tokens and chat never go into it. */
#ifndef SERVER_BASE_LOG_H
#define SERVER_BASE_LOG_H

typedef enum log_level {
    LOG_LEVEL_INFO,
    LOG_LEVEL_WARNING,
    LOG_LEVEL_ERROR
} log_level;

/* Writes one line with the time, whatever the arguments hold. Any thread may call it. */
__attribute__((format(printf, 2, 3))) void log_line(log_level level, const char *format, ...);

/* Writes whole lines as they are: a report that is known to be plain text. */
void log_report(const char *lines);

#endif
