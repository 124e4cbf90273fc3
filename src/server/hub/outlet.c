/* An outlet is a socket of libwebsockets, under a name of our own. */
#include "server/hub/outlet.h"

#include <libwebsockets.h>

_Static_assert(LWS_PRE <= LETTER_HEADROOM, "a frame's header must fit before a letter's bytes");

bool outlet_write(outlet *socket, letter *note, client_kind kind)
{
    enum lws_write_protocol form = kind == CLIENT_WEB ? LWS_WRITE_BINARY : LWS_WRITE_RAW;
    return lws_write((struct lws *)socket, note->bytes, note->size, form) >= 0;
}

bool outlet_is_full(outlet *socket)
{
    return lws_partial_buffered((struct lws *)socket) != 0;
}

void outlet_await_room(outlet *socket)
{
    lws_callback_on_writable((struct lws *)socket);
}

void outlet_await_room_after(outlet *socket, double delay)
{
    lws_set_timer_usecs((struct lws *)socket, (lws_usec_t)(delay * 1e6));
}

void outlet_close_after(outlet *socket, int seconds)
{
    lws_set_timeout((struct lws *)socket, PENDING_TIMEOUT_USER_OK,
                    seconds == 0 ? LWS_TO_KILL_ASYNC : seconds);
}
