/* The two ports, on libwebsockets: where sockets become connections. */
#ifndef SERVER_LISTENER_LISTENER_H
#define SERVER_LISTENER_LISTENER_H

#include "server/hub/hub.h"

#include <uv.h>

struct listener;

/* Sets `*opened` either way. False, with the reason logged, if it cannot listen. */
bool listener_open(struct listener **opened, struct hub *hub, uv_loop_t *loop);

/* Writes where to connect to standard output. */
void listener_print_addresses(const struct listener *listener);

/* Closes every socket, running the loop until that is done. Null is allowed. */
void listener_close(struct listener *listener);

#endif
