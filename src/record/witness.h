/* Stands between a world and its host, and notes the host's answers during a step. */
#ifndef RECORD_WITNESS_H
#define RECORD_WITNESS_H

#include "fray/host.h"
#include "fray/orders.h"
#include "memory/buffer.h"
#include "net/arena.h"

/* Start from all zeros. */
typedef struct witness {
    fray_host host; /* the real one */
    buffer answers; /* as fields of Tick; its user empties it */
    buffer orders;  /* of the call in progress, as fields of Answer */
    arena scratch;
} witness;

void witness_free(witness *w);

/* The host to give the world in place of `host`. It points to the witness. */
fray_host witness_stand_in(witness *w, const fray_host *host);

/* For an order that was submitted from inside a callback. */
void witness_note_order(witness *w, const fray_order *order);

#endif
