/* Passwords, kept only as argon2id hashes. A hash takes a core and 64 MiB for some 90 ms. */
#ifndef SERVER_BASE_PASSWORD_H
#define SERVER_BASE_PASSWORD_H

#include <stdbool.h>
#include <string.h>

enum {
    PASSWORD_MIN_LENGTH = 8,
    PASSWORD_MAX_LENGTH = 256,
    PASSWORD_HASH_SIZE = 128
};

typedef enum password_verdict {
    PASSWORD_WRONG,
    PASSWORD_RIGHT,
    PASSWORD_UNCHECKED /* errno says why: a want of memory, for example */
} password_verdict;

/* Why it cannot be a password, or null if it can. */
static inline const char *password_problem(const char *password)
{
    size_t length = strlen(password);
    bool fits = length >= PASSWORD_MIN_LENGTH && length <= PASSWORD_MAX_LENGTH;
    return fits ? NULL : "A password has 8 to 256 bytes.";
}

/* If it fails, errno says why. */
bool password_hash(const char *password, char hash[PASSWORD_HASH_SIZE]);
password_verdict password_verify(const char *password, const char hash[PASSWORD_HASH_SIZE]);

#endif
