/* Running a zone. Only one thread at a time may run a given zone. */
#ifndef SERVER_TICK_TICK_H
#define SERVER_TICK_TICK_H

#include "server/zone/zone.h"

/*
 * Reads the zone's inbox, steps its world and posts the results to the hub. It is a task_function
 * whose context is the zone: an empty zone sleeps through the ticks in which nothing would happen.
 */
uint32_t zone_tick(void *context, uint32_t slept);

/* After its last tick: admits the characters that are on their way to it, and saves everyone. */
void zone_shut_down(struct zone *zone);

#endif
