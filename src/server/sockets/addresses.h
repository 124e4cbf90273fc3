/* What each network address is using, for the limits that apply to one. */
#ifndef SERVER_SOCKETS_ADDRESSES_H
#define SERVER_SOCKETS_ADDRESSES_H

#include "server/base/rate_limiter.h"

#include <arpa/inet.h>
#include <sodium.h>

enum {
    ADDRESSES_BUCKETS = 4096
};

typedef struct address {
    struct address *next;
    char name[INET6_ADDRSTRLEN + 4]; /* "192.0.2.1", or a whole network: "2001:db8:0:1::/64" */
    int64_t sockets, connections, sessions;
    rate_limiter failed_logins, new_accounts;
} address;

typedef struct addresses {
    address *buckets[ADDRESSES_BUCKETS];
    uint8_t key[crypto_shorthash_KEYBYTES];
} addresses;

void addresses_open(addresses *table);
void addresses_close(addresses *table);

/*
 * Adds the address if it is new. A sweep removes it once it has no sockets, sessions or recent
 * failures.
 */
address *addresses_find(addresses *table, const struct sockaddr_storage *peer);
void addresses_sweep(addresses *table, double now);

#endif
