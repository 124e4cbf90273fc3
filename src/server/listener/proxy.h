/* Reverse proxies that are trusted to say who their clients are. */
#ifndef SERVER_LISTENER_PROXY_H
#define SERVER_LISTENER_PROXY_H

#include "server/base/options.h"

#include <sys/socket.h>

/* Whether it is an address, or a network such as "10.0.0.0/8". */
bool proxy_is_valid_network(const char *text);

bool proxy_is_trusted(const server_options *options, const struct sockaddr_storage *peer);

/*
 * Each proxy appends the address that called it to X-Forwarded-For, and the client may have put
 * anything before those. So this reads from the end, and replaces `peer` for as long as that is a
 * trusted proxy. It cuts the header up in place.
 */
void proxy_find_client(const server_options *options, char *forwarded_for,
                       struct sockaddr_storage *peer);

#endif
