/* The names of roles. */
#include "server/base/role.h"

#include <strings.h>

const char *role_name(role rank)
{
    static const char *const names[] = {"none", "player", "builder", "admin"};
    return names[rank];
}

role role_named(const char *name)
{
    role rank = ROLE_ADMIN;
    while (rank != ROLE_NONE && strcasecmp(name, role_name(rank)) != 0) {
        rank--;
    }
    return rank;
}
