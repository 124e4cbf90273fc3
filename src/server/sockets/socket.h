/*
 * What a connection needs of its socket. src/server/listener implements it on libwebsockets, and
 * tests/machine on a simulated network. No function calls back before it returns.
 */
#ifndef SERVER_SOCKETS_SOCKET_H
#define SERVER_SOCKETS_SOCKET_H

#include "server/base/zone_message.h"

typedef struct client_socket client_socket;

enum {
    SOCKET_SIZE_GUESS = 640 /* bytes, for prefetching one: libwebsockets does not tell */
};

/* A packet, or a part of one. */
typedef struct socket_fragment {
    uint8_t *bytes; /* after ZONE_MESSAGE_HEADROOM bytes that the socket may write in */
    size_t size;
    bool is_first, is_last;
} socket_fragment;

/* Takes all of the bytes. False if the socket is broken. */
bool socket_write(client_socket *socket, socket_fragment fragment, client_kind kind);

/* It still holds part of the last write, and must not be given another. */
bool socket_is_full(client_socket *socket);

/* Asks for a call of connection_drain once the socket is writable and the delay is over. */
void socket_request_writable(client_socket *socket);
void socket_request_writable_after(client_socket *socket, double delay);

/* Sends a WebSocket ping. It must not be full. The pong comes as a call of connection_hear. */
void socket_ping(client_socket *socket);

/* Closes it, whatever is unsent by then. With 0, that is as soon as the loop can. */
void socket_close_after(client_socket *socket, int seconds);

#endif
