/*
 * How a character gets into a zone. A login, a warp and the loss of its host all take one path: a
 * host claims the character's row, and then routes it (route.h). Only the row gives the right to a
 * character, so a message that is late, lost or repeated cannot put one in two places.
 */
#ifndef SERVER_HOST_ENTRY_H
#define SERVER_HOST_ENTRY_H

#include "server/host/resident.h"

/* Reads a ZONE_MESSAGE_ENTER. */
void entry_begin(struct host *host, const zone_message *enter);

/* Starts over from its row, as when the host that it was sent to has not answered. */
void entry_claim(struct host *host, struct resident *resident);

/* When claims are queuing up, as a lost host's do, this has the database take them all at once. */
void entry_sweep(struct host *host);

/* Tells its player why it cannot enter the world, and releases it. */
void entry_reject(struct host *host, struct resident *resident, const char *reason);

#endif
