/* How a typed command is named and explained, whichever thread runs it. */
#ifndef SERVER_BASE_USAGE_H
#define SERVER_BASE_USAGE_H

#include "memory/buffer.h"
#include "server/base/role.h"

#include <stdbool.h>

typedef struct usage {
    const char *topic;
    const char *names;     /* its name, then its other names, with spaces between */
    const char *arguments; /* in [brackets] if it can do without */
    const char *summary;   /* null leaves it out of the help */
    enum role min_role;    /* ROLE_NONE is anyone */
} usage;

bool usage_is_called(const usage *command, const char *word);

/* Whether it may run with these arguments. If not, appends prose that says why. */
bool usage_permits(const usage *command, enum role role, const char *arguments, buffer *reply);

/* Appends its line of the help, as prose. */
void usage_explain(const usage *command, buffer *reply);

#endif
