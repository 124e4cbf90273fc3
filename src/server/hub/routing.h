/* Where the zones' messages go. */
#ifndef SERVER_HUB_ROUTING_H
#define SERVER_HUB_ROUTING_H

#include "server/hub/hub.h"

/* Handles every message that the zones have posted since the last call. */
void routing_read_messages(struct hub *hub);

#endif
