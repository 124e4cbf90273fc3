/*
 * A WebSocket client on a plain stream of bytes. libwebsockets' own client reads a byte at a time,
 * which would be the bots' greatest cost, so wslay does the framing.
 */
#ifndef TOOLS_BOTS_WEBSOCKET_H
#define TOOLS_BOTS_WEBSOCKET_H

#include "memory/buffer.h"
#include "tools/bots/swarm.h"

typedef struct websocket websocket;

typedef struct websocket_handler {
    void *context;
    void (*opened)(void *context);
    void (*received)(void *context, const uint8_t *bytes, size_t size);
} websocket_handler;

/* Whatever must be sent is appended to `out`, starting with the request to open it. */
websocket *websocket_create(const swarm_address *server, websocket_handler handler, buffer *out);
void websocket_destroy(websocket *ws);

/* Returns null, or why it cannot go on. */
const char *websocket_receive(websocket *ws, const uint8_t *bytes, size_t size);

void websocket_send(websocket *ws, const uint8_t *bytes, size_t size);

#endif
