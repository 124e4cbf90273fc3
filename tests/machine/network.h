/* A pretended network. Like TCP it delays, splits and stalls, but neither reorders nor repeats. */
#ifndef TESTS_MACHINE_NETWORK_H
#define TESTS_MACHINE_NETWORK_H

#include "server/hub/connection.h"

/* Both ends of a connection. It lasts until the machine closes. */
typedef outlet cable;

typedef struct cable_setup {
    client_kind kind;
    uint8_t host;   /* the last number of the client's address */
    double latency; /* each way, and up to twice that */
    size_t window;  /* writes under way before the server's socket is full; 0 is no limit */
    /* Unless 0, seeds the cutting of what the client sends into pieces, which arrive together. */
    uint64_t splitting;
    /* Gets each write of the server's, with a terminator, and null once it has closed. May be null.
     */
    void (*hear)(void *context, const uint8_t *bytes, size_t size);
    void *context;
} cable_setup;

cable *network_connect(cable_setup setup);

/* One message, or a run of telnet's bytes. */
void cable_send(cable *line, const void *bytes, size_t size);
void cable_send_text(cable *line, const char *text);

/* `body` is any of the messages that a ClientMessage can hold. */
void network_write_message(buffer *out, const ProtobufCMessage *body);
void cable_send_message(cable *line, const ProtobufCMessage *body);

/* Nothing passes either way for so long. */
void cable_stall(cable *line, double seconds);

/* The client hears no more. The server learns of it after what was sent before. */
void cable_close(cable *line);

/* Whether every escape code in a write to a terminal only sets a colour. */
bool network_has_only_colours(const uint8_t *bytes, size_t size);

void network_close_server_ends(void);
void network_close(void);

#endif
