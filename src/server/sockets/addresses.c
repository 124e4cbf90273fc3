/* A hash table of network addresses. */
#include "server/sockets/addresses.h"

#include "memory/heap.h"

#include <stdlib.h>
#include <string.h>

void addresses_open(addresses *table)
{
    memset(table->buckets, 0, sizeof table->buckets);
    crypto_shorthash_keygen(table->key);
}

void addresses_close(addresses *table)
{
    for (size_t i = 0; i < ADDRESSES_BUCKETS; i++) {
        while (table->buckets[i] != NULL) {
            address *first = table->buckets[i];
            table->buckets[i] = first->next;
            free(first);
        }
    }
}

/* One IPv6 subscriber has a whole /64 to choose from. */
static void write_name(const struct sockaddr_storage *peer, char *name)
{
    if (peer->ss_family != AF_INET6) {
        inet_ntop(AF_INET, &((const struct sockaddr_in *)peer)->sin_addr, name, INET6_ADDRSTRLEN);
        return;
    }
    struct in6_addr bytes = ((const struct sockaddr_in6 *)peer)->sin6_addr;
    if (IN6_IS_ADDR_V4MAPPED(&bytes)) {
        inet_ntop(AF_INET, &bytes.s6_addr[12], name, INET6_ADDRSTRLEN);
        return;
    }
    memset(&bytes.s6_addr[8], 0, 8);
    inet_ntop(AF_INET6, &bytes, name, INET6_ADDRSTRLEN);
    memcpy(name + strlen(name), "/64", sizeof "/64");
}

address *addresses_find(addresses *table, const struct sockaddr_storage *peer)
{
    address wanted = {0};
    uint64_t hash = 0;
    write_name(peer, wanted.name);
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)wanted.name, sizeof wanted.name,
                     table->key);
    address **link = &table->buckets[hash % ADDRESSES_BUCKETS];
    while (*link != NULL && strcmp((*link)->name, wanted.name) != 0) {
        link = &(*link)->next;
    }
    if (*link == NULL) {
        *link = heap_zeroed(1, sizeof(address));
        **link = wanted;
    }
    return *link;
}

void addresses_sweep(addresses *table, double now)
{
    for (size_t i = 0; i < ADDRESSES_BUCKETS; i++) {
        for (address **link = &table->buckets[i]; *link != NULL;) {
            address *known = *link;
            if (known->sockets > 0 || known->sessions > 0 ||
                !rate_limiter_is_idle(&known->failed_logins, now) ||
                !rate_limiter_is_idle(&known->new_accounts, now)) {
                link = &known->next;
            } else {
                *link = known->next;
                free(known);
            }
        }
    }
}
