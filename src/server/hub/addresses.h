/* What each network address is using, for the limits that apply to one. */
#ifndef SERVER_HUB_ADDRESSES_H
#define SERVER_HUB_ADDRESSES_H

#include "server/base/allowance.h"

#include <arpa/inet.h>
#include <sodium.h>

enum {
    ADDRESSES_BUCKETS = 4096
};

typedef struct address {
    struct address *next;
    char name[INET6_ADDRSTRLEN + 4]; /* "192.0.2.1", or a whole network: "2001:db8:0:1::/64" */
    int64_t sockets, connections, sessions;
    allowance failed_logins, new_accounts;
} address;

typedef struct addresses {
    address *buckets[ADDRESSES_BUCKETS];
    uint8_t key[crypto_shorthash_KEYBYTES];
} addresses;

void addresses_open(addresses *book);
void addresses_close(addresses *book);

/* Added if it is new. It lasts until a sweep finds that it has nothing to remember. */
address *addresses_find(addresses *book, const struct sockaddr_storage *peer);
void addresses_sweep(addresses *book, double now);

#endif
