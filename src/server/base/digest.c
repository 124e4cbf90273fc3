/* SipHash, with a key of zeros. */
#include "server/base/digest.h"

#include <sodium.h>

uint64_t digest_of(const uint8_t *bytes, size_t size)
{
    static const uint8_t key[crypto_shorthash_KEYBYTES];
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, bytes, size, key);
    uint64_t digest = 0;
    for (size_t i = 0; i < sizeof hash; i++) {
        digest = digest << 8 | hash[i];
    }
    return digest;
}
