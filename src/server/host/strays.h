/*
 * A stray is a character whose row says that this host has it, though this host has never heard of
 * it: it was handed over by a node that then died, along with its gateway. Until it was released
 * it would seem to be online, and a guest would keep its name.
 */
#ifndef SERVER_HOST_STRAYS_H
#define SERVER_HOST_STRAYS_H

#include "server/host/host.h"

/* Now and then, releases those that have not changed since the last look. */
void strays_sweep(struct host *host, double now);

#endif
