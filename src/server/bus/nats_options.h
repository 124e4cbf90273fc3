/* The options of libnats, from those of the server and from the environment. */
#ifndef SERVER_BUS_NATS_OPTIONS_H
#define SERVER_BUS_NATS_OPTIONS_H

#include "server/base/options.h"
#include "server/bus/nats_address.h"

#include <nats/nats.h>

/* Null, having logged why, if a file that they name cannot be used. */
natsOptions *nats_options_create(const server_options *options, nats_address *address);

/* Why the last call of libnats on this thread returned `status`. It replaces what `out` holds. */
const char *nats_explain(natsStatus status, buffer *out);

#endif
