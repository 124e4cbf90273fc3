/* A simulated network. Like TCP it delays, splits and stalls, but neither reorders nor repeats. */
#ifndef TESTS_MACHINE_NETWORK_H
#define TESTS_MACHINE_NETWORK_H

#include "machine/machine.h"
#include "server/clients/protocols.h"

/* Both ends of a connection. It lasts until the machine closes. */
typedef client_socket test_pipe;

typedef struct pipe_setup {
    client_kind kind;
    machine_node *node; /* null for the server that runs alone */
    uint8_t host;       /* the last number of the client's address */
    double latency;     /* each way, and up to twice that */
    size_t window;      /* writes under way before the server's socket is full; 0 is no limit */
    /* Unless 0, seeds the cutting of what the client sends into pieces, which arrive together. */
    uint64_t splitting;
    /* Gets each write of the server's, with a terminator, and null once it has closed. May be null.
     */
    void (*receive)(void *context, const uint8_t *bytes, size_t size);
    void *context;
} pipe_setup;

test_pipe *network_connect(pipe_setup setup);

/* One message, or a run of telnet's bytes. */
void pipe_send(test_pipe *client, const void *bytes, size_t size);
void pipe_send_text(test_pipe *client, const char *text);

/* `body` is any of the messages that a ClientMessage can hold. */
void network_write_message(buffer *out, const ProtobufCMessage *body);
void pipe_send_message(test_pipe *client, const ProtobufCMessage *body);

/* Nothing passes either way for so long. */
void pipe_stall(test_pipe *client, double seconds);

/* The client hears no more. The server learns of it after what was sent before. */
void pipe_close(test_pipe *client);

/* Whether every escape code in a write to a terminal only sets a colour. */
bool network_has_only_colours(const uint8_t *bytes, size_t size);

void network_close_server_ends(const machine_node *node);
void network_close(void);

#endif
