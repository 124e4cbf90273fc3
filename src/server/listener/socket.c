/* The socket interface, on libwebsockets: a client_socket is a `struct lws`. */
#include "server/sockets/socket.h"

#include <libwebsockets.h>

_Static_assert(LWS_PRE <= ZONE_MESSAGE_HEADROOM,
               "a frame's header must fit before a message's bytes");

bool socket_write(client_socket *socket, socket_fragment fragment, client_kind kind)
{
    int form = kind == CLIENT_WEB
                   ? lws_write_ws_flags(LWS_WRITE_BINARY, fragment.is_first, fragment.is_last)
                   : LWS_WRITE_RAW;
    return lws_write((struct lws *)socket, fragment.bytes, fragment.size,
                     (enum lws_write_protocol)form) >= 0;
}

bool socket_is_full(client_socket *socket)
{
    return lws_partial_buffered((struct lws *)socket) != 0;
}

void socket_request_writable(client_socket *socket)
{
    lws_callback_on_writable((struct lws *)socket);
}

void socket_ping(client_socket *socket)
{
    uint8_t frame[LWS_PRE + 1] = {0}; /* not empty: the library keeps an empty pong to itself */
    lws_write((struct lws *)socket, frame + LWS_PRE, 1, LWS_WRITE_PING);
}

/* On libuv, the library looks at its timers only after an event of its own. This makes one. */
static void rearm_timers(client_socket *socket)
{
    lws_cancel_service_pt((struct lws *)socket);
}

void socket_request_writable_after(client_socket *socket, double delay)
{
    lws_set_timer_usecs((struct lws *)socket, (lws_usec_t)(delay * 1e6));
    rearm_timers(socket);
}

void socket_close_after(client_socket *socket, int seconds)
{
    lws_set_timeout((struct lws *)socket, PENDING_TIMEOUT_USER_OK,
                    seconds == 0 ? LWS_TO_KILL_ASYNC : seconds);
    rearm_timers(socket);
}
