/* A hash table of network addresses. */
#include "server/hub/addresses.h"

#include "memory/heap.h"

#include <stdlib.h>
#include <string.h>

void addresses_open(addresses *book)
{
    memset(book->buckets, 0, sizeof book->buckets);
    crypto_shorthash_keygen(book->key);
}

void addresses_close(addresses *book)
{
    for (size_t i = 0; i < ADDRESSES_BUCKETS; i++) {
        while (book->buckets[i] != NULL) {
            address *first = book->buckets[i];
            book->buckets[i] = first->next;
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

address *addresses_find(addresses *book, const struct sockaddr_storage *peer)
{
    address wanted = {0};
    uint64_t hash = 0;
    write_name(peer, wanted.name);
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)wanted.name, sizeof wanted.name, book->key);
    address **place = &book->buckets[hash % ADDRESSES_BUCKETS];
    while (*place != NULL && strcmp((*place)->name, wanted.name) != 0) {
        place = &(*place)->next;
    }
    if (*place == NULL) {
        *place = heap_zeroed(1, sizeof(address));
        **place = wanted;
    }
    return *place;
}

void addresses_sweep(addresses *book, double now)
{
    for (size_t i = 0; i < ADDRESSES_BUCKETS; i++) {
        for (address **place = &book->buckets[i]; *place != NULL;) {
            address *known = *place;
            if (known->sockets > 0 || known->sessions > 0 ||
                !allowance_is_clear(&known->failed_logins, now) ||
                !allowance_is_clear(&known->new_accounts, now)) {
                place = &known->next;
            } else {
                *place = known->next;
                free(known);
            }
        }
    }
}
