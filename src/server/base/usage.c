/* How a typed command is named and explained. */
#include "server/base/usage.h"

#include "server/base/prose.h"

#include <string.h>
#include <strings.h>

static int name_length(const usage *command)
{
    return (int)strcspn(command->names, " ");
}

bool usage_is_called(const usage *command, const char *word)
{
    size_t wanted = strlen(word);
    for (const char *name = command->names; *name != '\0'; name += strspn(name, " ")) {
        size_t length = strcspn(name, " ");
        if (length == wanted && strncasecmp(name, word, length) == 0) {
            return true;
        }
        name += length;
    }
    return false;
}

bool usage_permits(const usage *command, enum role role, const char *arguments, buffer *reply)
{
    if (role < command->min_role) {
        prose_line(reply, PROSE_WARNING, "Only %ss may %.*s.", role_name(command->min_role),
                   name_length(command), command->names);
        return false;
    }
    const char *form = command->arguments;
    bool needs_arguments = form[0] != '\0' && (form[0] != '[' || form[strlen(form) - 1] != ']');
    if (arguments[0] == '\0' && needs_arguments) {
        prose_line(reply, PROSE_WARNING, "Type: %.*s %s", name_length(command), command->names,
                   command->arguments);
        return false;
    }
    return true;
}

void usage_explain(const usage *command, buffer *reply)
{
    int length = name_length(command);
    const char *others = command->names + length;
    prose_add(reply, PROSE_HELP, "  %.*s %-*s", length, command->names, 26 - length,
              command->arguments);
    prose_add(reply, PROSE_PLAIN, " %s", command->summary);
    prose_line(reply, PROSE_DETAIL, "%s%s%s", *others == '\0' ? "" : " (also", others,
               *others == '\0' ? "" : ")");
}
