/* Decodes any message of the protocol into a tree, which fray/message.h reads. */
#ifndef FR_CLIENT_MESSAGE_H
#define FR_CLIENT_MESSAGE_H

#include "client/memory.h"
#include "client/protobuf.h"
#include "fray/message.h"

/* A decoded message and the one block that holds all of it. Start from all zeros. */
typedef struct fr_stored_message {
    const fray_message *root; /* null if there is none */
    fr_block block;
} fr_stored_message;

/* Replaces what was stored, unless it fails. */
fray_status fr_message_decode(const fray_allocator *allocator, fr_stored_message *stored,
                              const fr_pb_type *type, fr_pb_reader bytes);

#endif
