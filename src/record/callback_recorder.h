/* Wraps a host's callbacks, and records their answers during a step. */
#ifndef RECORD_CALLBACK_RECORDER_H
#define RECORD_CALLBACK_RECORDER_H

#include "fray/host.h"
#include "fray/orders.h"
#include "memory/buffer.h"
#include "net/arena.h"

/* Start from all zeros. */
typedef struct callback_recorder {
    fray_host host; /* the real one */
    buffer answers; /* as fields of Tick; its user empties it */
    buffer orders;  /* of the call in progress, as fields of Answer */
    arena scratch;
    bool is_in_call;
} callback_recorder;

void callback_recorder_free(callback_recorder *self);

/* The host to give the world in place of `host`. Its context is `self`. */
fray_host callback_recorder_wrap(callback_recorder *self, const fray_host *host);

/* For an order that was submitted from inside a callback. */
void callback_recorder_add_order(callback_recorder *self, const fray_order *order);

#endif
