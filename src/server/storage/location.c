/* Telling the kinds of database apart, and naming one without giving its password away. */
#include "server/storage/location.h"

#include "memory/buffer.h"
#include "memory/heap.h"

#include <libpq-fe.h>
#include <string.h>

static bool begins_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool location_is_postgresql(const char *location)
{
    return begins_with(location, "postgresql://") || begins_with(location, "postgres://");
}

static const char *option_of(const PQconninfoOption *options, const char *keyword)
{
    for (; options->keyword != NULL; options++) {
        if (strcmp(options->keyword, keyword) == 0 && options->val != NULL) {
            return options->val;
        }
    }
    return "";
}

/*
 * Null if it is malformed. That includes what libpq would misread: it takes the rest of a password
 * after an unescaped @ or / for a host, a port or a database, and its errors would then quote that.
 */
static PQconninfoOption *parse_url(const char *url)
{
    const char *authority = strstr(url, "://") + strlen("://");
    const char *last_at = strrchr(authority, '@');
    if (last_at != NULL && last_at != authority + strcspn(authority, "@/?")) {
        return NULL;
    }
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    const char *ports = options != NULL ? option_of(options, "port") : "";
    if (ports[strspn(ports, "0123456789,")] != '\0') {
        PQconninfoFree(options);
        return NULL;
    }
    return options;
}

const char *location_problem(const char *location)
{
    if (!location_is_postgresql(location)) {
        bool is_no_path = (strstr(location, ":/") != NULL || begins_with(location, "postgres")) &&
                          strchr(location, ':') != NULL && strchr(location, '@') != NULL;
        return is_no_path || strstr(location, "://") != NULL ||
                       strstr(location, "password=") != NULL || strstr(location, "dbname=") != NULL
                   ? "a database is a file's path, or a URL that begins with postgresql://"
                   : NULL;
    }
    PQconninfoOption *options = parse_url(location);
    bool is_valid = options != NULL;
    PQconninfoFree(options);
    return is_valid ? NULL
                    : "it is malformed, or has a parameter that libpq does not know. The form is "
                      "postgresql://USER:PASSWORD@HOST:PORT/NAME?KEY=VALUE, and within a part, "
                      "@ / ? % and a space are written %40 %2F %3F %25 and %20";
}

char *database_display_name(const char *location)
{
    if (location_problem(location) != NULL) {
        return heap_text("the database's URL");
    }
    if (!location_is_postgresql(location)) {
        return heap_text(location);
    }
    PQconninfoOption *options = heap_required(parse_url(location));
    const char *user = option_of(options, "user");
    const char *host = option_of(options, "host");
    const char *port = option_of(options, "port");
    buffer name = {0};
    buffer_print(&name, "postgresql://%s%s", user, user[0] != '\0' ? "@" : "");
    buffer_print(&name, strchr(host, ':') != NULL ? "[%s]" : "%s", host);
    buffer_print(&name, "%s%s/%s", port[0] != '\0' ? ":" : "", port, option_of(options, "dbname"));
    PQconninfoFree(options);
    return buffer_text(&name);
}
