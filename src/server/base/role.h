/* What an account may do. Each role can do all that those before it can. */
#ifndef SERVER_BASE_ROLE_H
#define SERVER_BASE_ROLE_H

/* The numbers are those of the protocol. */
typedef enum role {
    ROLE_NONE,
    ROLE_PLAYER,
    ROLE_BUILDER,
    ROLE_ADMIN
} role;

const char *role_name(role rank);

/* ROLE_NONE for any other word. */
role role_named(const char *name);

#endif
