/* Reads a client's messages, and writes the server's small ones. */
#ifndef NET_MESSAGES_H
#define NET_MESSAGES_H

#include "fray/orders.h"
#include "memory/buffer.h"
#include "net/arena.h"

#include "session.pb-c.h"

enum {
    MESSAGE_VERSION = 1,
    MESSAGE_MAX_SIZE = 4096, /* from a client */
    MESSAGE_MAX_INPUT_ORDERS = 4,
    MESSAGE_MAX_ORDERS = 1 + MESSAGE_MAX_INPUT_ORDERS
};

/* Null unless the bytes are a ClientMessage. It lasts as long as what is in `scratch`. */
const Fray__ClientMessage *message_read(arena *scratch, const void *bytes, size_t size);

/*
 * The orders in an `input` or an `order`, without their actor. Returns how many, or 0 if the
 * message is malformed, as it is if it holds an order that only the host may give.
 */
size_t message_orders(const Fray__ClientMessage *message, fray_order orders[MESSAGE_MAX_ORDERS]);

/* Each appends a ServerMessage. `body` is any of the messages that one can hold. */
void message_write(buffer *out, const ProtobufCMessage *body);
void message_write_failure(buffer *out, Fray__FailureCode code, const char *text, bool closing);

#endif
