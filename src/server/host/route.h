/*
 * Getting a character that this host owns to its destination: choosing the copy, finding out who
 * runs that, and either spawning it there or handing it over. If the way is closed it goes back.
 */
#ifndef SERVER_HOST_ROUTE_H
#define SERVER_HOST_ROUTE_H

#include "server/host/resident.h"

/* To where its `arrival` says. */
void route_onward(struct host *host, struct resident *resident);

/* To where it was last saved. */
void route_back(struct host *host, struct resident *resident);

/* The same, as another host reads that. */
void route_back_through(struct host *host, struct resident *resident, node_id next_host);

/* Takes ownership of a ZONE_MESSAGE_LEFT, which becomes its `arrival`. */
void route_departure(struct host *host, struct resident *resident, zone_message *departure);

/* Asks the host that owns its row to take it from here. */
void route_send_on(struct host *host, struct resident *resident, node_id next_host);

#endif
