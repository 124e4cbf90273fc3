/* The two ports, on libwebsockets: where sockets become connections. */
#ifndef SERVER_HUB_LISTENER_H
#define SERVER_HUB_LISTENER_H

#include "server/hub/hub.h"

typedef struct listener listener;

/* Sets `center->sockets` either way. False, with the reason logged, if it cannot listen. */
bool listener_open(hub *center);

/* Writes where to connect to standard output. */
void listener_print_addresses(const hub *center);

/* Closes every socket, running the loop until that is done. */
void listener_close(hub *center);

#endif
