/* Passwords, on libsodium. */
#include "server/base/password.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DIGEST_SIZE = 32 /* bytes, as crypto_pwhash_str writes it */
};

_Static_assert(PASSWORD_HASH_SIZE >= crypto_pwhash_STRBYTES, "a hash must fit");

bool password_hash(const char *password, char hash[PASSWORD_HASH_SIZE])
{
    return crypto_pwhash_str_alg(
               hash, password, strlen(password), crypto_pwhash_OPSLIMIT_INTERACTIVE,
               crypto_pwhash_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13) == 0;
}

static bool decode(uint8_t *bytes, size_t size, const char *base64)
{
    size_t decoded = 0;
    return sodium_base642bin(bytes, size, base64, strlen(base64), NULL, &decoded, NULL,
                             sodium_base64_VARIANT_ORIGINAL_NO_PADDING) == 0 &&
           decoded == size;
}

/* crypto_pwhash_str_verify is not used, because it reports a lack of memory as a mismatch. */
password_verdict password_verify(const char *password, const char hash[PASSWORD_HASH_SIZE])
{
    char kibibytes[8];
    char passes[4];
    char salt_text[32];
    char digest_text[64];
    uint8_t salt[crypto_pwhash_SALTBYTES];
    uint8_t stored[DIGEST_SIZE];
    uint8_t computed[DIGEST_SIZE];
    if (sscanf(hash, "$argon2id$v=19$m=%7[0-9],t=%3[0-9],p=1$%31[^$]$%63s", kibibytes, passes,
               salt_text, digest_text) != 4 ||
        !decode(salt, sizeof salt, salt_text) || !decode(stored, sizeof stored, digest_text)) {
        errno = EBADMSG;
        return PASSWORD_UNCHECKED;
    }
    if (crypto_pwhash(computed, sizeof computed, password, strlen(password), salt,
                      strtoul(passes, NULL, 10), 1024 * strtoul(kibibytes, NULL, 10),
                      crypto_pwhash_ALG_ARGON2ID13) != 0) {
        return PASSWORD_UNCHECKED;
    }
    return sodium_memcmp(computed, stored, sizeof stored) == 0 ? PASSWORD_RIGHT : PASSWORD_WRONG;
}
