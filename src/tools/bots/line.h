/*
 * A WebSocket client on a plain stream of bytes. libwebsockets' own client reads a byte at a time,
 * which would be the bots' greatest cost, so wslay does the framing.
 */
#ifndef TOOLS_BOTS_LINE_H
#define TOOLS_BOTS_LINE_H

#include "memory/buffer.h"
#include "tools/bots/swarm.h"

enum {
    LINE_LARGEST_MESSAGE = 256 << 20
};

typedef struct line line;

typedef struct line_owner {
    void *context;
    void (*opened)(void *context);
    void (*received)(void *context, const uint8_t *bytes, size_t size);
} line_owner;

/* Whatever must be sent is appended to `out`, starting with the request to open it. */
line *line_create(const swarm_address *server, line_owner owner, buffer *out);
void line_destroy(line *link);

/* Returns null, or why it cannot go on. */
const char *line_receive(line *link, const uint8_t *bytes, size_t size);

void line_send(line *link, const uint8_t *bytes, size_t size);

#endif
