/* The two ports, on libwebsockets: where sockets become connections. */
#ifndef SERVER_HUB_LISTENER_H
#define SERVER_HUB_LISTENER_H

#include "server/hub/hub.h"

#include <uv.h>

typedef struct listener listener;

/* Sets `*opened` either way. False, with the reason logged, if it cannot listen. */
bool listener_open(listener **opened, hub *center, uv_loop_t *loop);

/* Writes where to connect to standard output. */
void listener_print_addresses(const listener *ports);

/* Closes every socket, running the loop until that is done. Null is allowed. */
void listener_close(listener *ports);

#endif
