/* Takes a server's URL apart. libwebsockets' own parser accepts anything. */
#include "tools/bots/swarm.h"

#include "memory/heap.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *prefix;
    bool has_tls;
} schemes[] = {{"ws://", false}, {"http://", false}, {"wss://", true}, {"https://", true}};

/* Each of these returns what follows its part, or null if that is malformed. */

static const char *read_scheme(const char *at, swarm_address *address)
{
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        size_t length = strlen(schemes[i].prefix);
        if (strncasecmp(at, schemes[i].prefix, length) == 0) {
            address->has_tls = schemes[i].has_tls;
            return at + length;
        }
    }
    return NULL;
}

static const char *read_host(const char *at, swarm_address *address)
{
    bool is_bracketed = *at == '[';
    const char *start = at + is_bracketed;
    size_t length = strcspn(start, is_bracketed ? "]" : ":/?#@ ");
    if (length == 0 || length >= sizeof address->host || (is_bracketed && start[length] != ']')) {
        return NULL;
    }
    memcpy(address->host, start, length);
    return start + length + is_bracketed;
}

static const char *read_port(const char *at, swarm_address *address)
{
    if (*at != ':') {
        address->port = address->has_tls ? 443 : 80;
        return at;
    }
    char *end = NULL;
    long port = strtol(at + 1, &end, 10);
    if (!isdigit((unsigned char)at[1]) || port < 1 || port > UINT16_MAX) {
        return NULL;
    }
    address->port = (int)port;
    return end;
}

bool swarm_read_url(const char *url, swarm_address *address)
{
    *address = (swarm_address){0};
    const char *at = read_scheme(url, address);
    at = at == NULL ? NULL : read_host(at, address);
    at = at == NULL ? NULL : read_port(at, address);
    if (at == NULL || (*at != '\0' && *at != '/') || strlen(at) >= sizeof address->path ||
        strpbrk(url, " \t\r\n") != NULL) {
        return false;
    }
    snprintf(address->path, sizeof address->path, "%s", strlen(at) <= 1 ? "/ws" : at);
    return true;
}
