/* What a server said to a client, as messages that each follow their size in two bytes. */
#ifndef TESTS_CLIENT_TRANSCRIPT_H
#define TESTS_CLIENT_TRANSCRIPT_H

#include "fray/client.h"
#include "memory/buffer.h"

void transcript_add(buffer *transcript, const void *message, size_t size);

/* Has a real server write one, of a guest who chats, casts, fights, talks and takes a warp. */
buffer transcript_record(fray_client_def def);

/*
 * Gives any bytes to a new client as a transcript, and after each message acts and reads all that
 * can be read. Returns the first error, or FRAY_ERROR_STALE if the client never came to play.
 */
fray_status transcript_replay(fray_client_def def, const uint8_t *bytes, size_t size);

#endif
