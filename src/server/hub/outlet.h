/* All that a connection asks of its socket. None of these calls back before it returns. */
#ifndef SERVER_HUB_OUTLET_H
#define SERVER_HUB_OUTLET_H

#include "server/base/letter.h"

typedef struct outlet outlet;

/* Takes all of the bytes, and may write in the headroom before them. False if it is broken. */
bool outlet_write(outlet *socket, letter *note, client_kind kind);

/* It still holds part of the last write, and must not be given another. */
bool outlet_is_full(outlet *socket);

/* Asks for a call of connection_drain: when it has room, and not before the delay is over. */
void outlet_await_room(outlet *socket);
void outlet_await_room_after(outlet *socket, double delay);

/* Closes it, whatever is unsent by then. With 0, that is as soon as the loop can. */
void outlet_close_after(outlet *socket, int seconds);

#endif
