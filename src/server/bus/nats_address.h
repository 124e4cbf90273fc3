/* What `--nats` says, with the secrets set apart from what may be logged. */
#ifndef SERVER_BUS_NATS_ADDRESS_H
#define SERVER_BUS_NATS_ADDRESS_H

#include "memory/buffer.h"

#include <stdbool.h>

/* Start from all zeros. */
typedef struct nats_address {
    buffer servers; /* "host:port,host:port" */
    buffer user;    /* or, without a password, a token */
    buffer password;
    bool needs_tls;
} nats_address;

/*
 * Reads `nats://[USER[:PASSWORD]@]HOST[:PORT]`, or `tls://...`, or several with commas between
 * them. Returns what is wrong with it, in words that quote none of it, or null.
 */
const char *nats_address_read(nats_address *address, const char *url);
void nats_address_free(nats_address *address);

#endif
