/* The two kinds of client: protobuf over a WebSocket, and text over telnet. */
#ifndef SERVER_CLIENTS_PROTOCOLS_H
#define SERVER_CLIENTS_PROTOCOLS_H

#include "server/sessions/client.h"

extern const client_protocol web_protocol, telnet_protocol;

#endif
