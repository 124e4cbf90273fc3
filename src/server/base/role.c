/* The names of roles. */
#include "server/base/role.h"

#include <strings.h>

const char *role_name(enum role role)
{
    static const char *const names[] = {"none", "player", "builder", "admin"};
    return names[role];
}

enum role role_named(const char *name)
{
    enum role role = ROLE_ADMIN;
    while (role != ROLE_NONE && strcasecmp(name, role_name(role)) != 0) {
        role--;
    }
    return role;
}
