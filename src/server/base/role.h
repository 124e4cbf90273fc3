/* What an account may do. Each role can do all that those before it can. */
#ifndef SERVER_BASE_ROLE_H
#define SERVER_BASE_ROLE_H

/* The numbers are those of the protocol. */
enum role {
    ROLE_NONE,
    ROLE_PLAYER,
    ROLE_BUILDER,
    ROLE_ADMIN
};

const char *role_name(enum role role);

/* ROLE_NONE for any other word. */
enum role role_named(const char *name);

#endif
