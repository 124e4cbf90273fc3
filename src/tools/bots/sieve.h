/* Bots often share the server's cores, and decoding other people's fights is most of their work. */
#ifndef TOOLS_BOTS_SIEVE_H
#define TOOLS_BOTS_SIEVE_H

#include "memory/buffer.h"

/*
 * Appends a ServerMessage less what a bot has no use for: its snapshot's states and auras, and
 * events that do not name `entity`. What it cannot make sense of, it leaves for the decoder.
 */
void sieve_message(buffer *out, const uint8_t *bytes, size_t size, uint64_t entity);

#endif
