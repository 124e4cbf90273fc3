/* Trusted proxies. An IPv4 address is handled in its IPv6 form, ::ffff:192.0.2.1. */
#include "server/listener/proxy.h"

#include "text/text.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ADDRESS_BITS = 128,
    IPV4_BITS = 32,
    IPV4_OFFSET = 12 /* bytes */
};

typedef struct network {
    struct in6_addr address;
    unsigned prefix_bits;
} network;

static struct in6_addr from_ipv4(struct in_addr ipv4)
{
    struct in6_addr mapped = {.s6_addr = {[IPV4_OFFSET - 2] = 0xFF, 0xFF}};
    memcpy(&mapped.s6_addr[IPV4_OFFSET], &ipv4, sizeof ipv4);
    return mapped;
}

/* Returns how many bits the address has as it is written, or 0 if it is none. */
static unsigned read_address(const char *text, struct in6_addr *address)
{
    struct in_addr ipv4;
    if (inet_pton(AF_INET, text, &ipv4) == 1) {
        *address = from_ipv4(ipv4);
        return IPV4_BITS;
    }
    return inet_pton(AF_INET6, text, address) == 1 ? ADDRESS_BITS : 0;
}

static bool read_network(const char *text, network *parsed)
{
    char address[INET6_ADDRSTRLEN + 1];
    size_t length = strcspn(text, "/");
    snprintf(address, sizeof address, "%.*s", (int)length, text);
    unsigned width = read_address(address, &parsed->address);
    unsigned long bits = width;
    if (text[length] == '/') {
        const char *digits = text + length + 1;
        bool is_number = digits[0] != '\0' && digits[strspn(digits, "0123456789")] == '\0';
        bits = is_number ? strtoul(digits, NULL, 10) : ADDRESS_BITS + 1;
    }
    parsed->prefix_bits = ADDRESS_BITS - width + (unsigned)bits;
    return width != 0 && bits <= width;
}

static bool contains(const network *trusted, const struct in6_addr *address)
{
    for (unsigned bit = 0; bit < trusted->prefix_bits; bit++) {
        unsigned difference = trusted->address.s6_addr[bit / 8] ^ address->s6_addr[bit / 8];
        if ((difference & 0x80U >> bit % 8) != 0) {
            return false;
        }
    }
    return true;
}

bool proxy_is_valid_network(const char *text)
{
    network parsed;
    return read_network(text, &parsed);
}

bool proxy_is_trusted(const server_options *options, const struct sockaddr_storage *peer)
{
    struct in6_addr address = peer->ss_family == AF_INET6
                                  ? ((const struct sockaddr_in6 *)peer)->sin6_addr
                                  : from_ipv4(((const struct sockaddr_in *)peer)->sin_addr);
    for (size_t i = 0; i < options->trusted_proxy_count; i++) {
        network trusted;
        if (read_network(options->trusted_proxies[i], &trusted) && contains(&trusted, &address)) {
            return true;
        }
    }
    return false;
}

/* Some proxies add the port: "192.0.2.1:5123", "[2001:db8::1]:5123". */
static const char *without_port(char *entry)
{
    if (entry[0] == '[') {
        entry[strcspn(entry, "]")] = '\0';
        return entry + 1;
    }
    if (strchr(entry, ':') == strrchr(entry, ':')) {
        entry[strcspn(entry, ":")] = '\0';
    }
    return entry;
}

void proxy_find_client(const server_options *options, char *forwarded_for,
                       struct sockaddr_storage *peer)
{
    while (proxy_is_trusted(options, peer)) {
        char *comma = strrchr(forwarded_for, ',');
        char *entry = text_trim(comma == NULL ? forwarded_for : comma + 1);
        struct sockaddr_in6 caller = {.sin6_family = AF_INET6};
        if (read_address(without_port(entry), &caller.sin6_addr) == 0) {
            return;
        }
        memcpy(peer, &caller, sizeof caller);
        *(comma == NULL ? forwarded_for : comma) = '\0';
    }
}
