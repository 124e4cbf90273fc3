/* The end of a zone's tick. */
#ifndef SERVER_TICK_OUTPUT_H
#define SERVER_TICK_OUTPUT_H

#include "server/zone/zone.h"

/* Puts what every client should get for this tick into the zone's outbox. */
void output_send(struct zone *zone);

#endif
