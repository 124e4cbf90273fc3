/* Where each message goes. */
#ifndef SERVER_HUB_ROUTING_H
#define SERVER_HUB_ROUTING_H

#include "server/hub/hub.h"

/* Handles all that this node's zones have posted, and that it has sent to itself. */
void routing_read_local(struct hub *hub);

/* Handles all that has come from other nodes, and sends what is waiting to go to them. */
void routing_read_remote(struct hub *hub);

#endif
