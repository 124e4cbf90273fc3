/* A short hash that every node works out alike. It has no secret, so it proves nothing. */
#ifndef SERVER_BASE_DIGEST_H
#define SERVER_BASE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

uint64_t digest_of(const uint8_t *bytes, size_t size);

#endif
