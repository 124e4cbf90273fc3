/* Passwords, kept only as argon2id hashes. Each call takes a core and 64 MiB for some 90 ms. */
#ifndef SERVER_BASE_PASSWORD_H
#define SERVER_BASE_PASSWORD_H

#include <stdbool.h>

enum {
    PASSWORD_HASH_SIZE = 128
};

/* False for want of memory. */
bool password_hash(const char *password, char hash[PASSWORD_HASH_SIZE]);
bool password_matches(const char *password, const char hash[PASSWORD_HASH_SIZE]);

#endif
