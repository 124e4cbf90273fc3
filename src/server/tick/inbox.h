/* The start of a zone's tick. */
#ifndef SERVER_TICK_INBOX_H
#define SERVER_TICK_INBOX_H

#include "server/zone/zone.h"

/* Handles every message that the hub has posted since the last call. */
void inbox_read(struct zone *zone);

#endif
