/* The host of a replay: it gives the answers that were recorded, in their order. */
#ifndef RECORD_CALLBACK_REPLAYER_H
#define RECORD_CALLBACK_REPLAYER_H

#include "fray/host.h"

#include "recording.pb-c.h"

typedef struct callback_replayer {
    fray_world *world;
    const Fray__Tick *tick;
    size_t next; /* of the tick's answers */
    bool has_diverged;
} callback_replayer;

/* A host with the callbacks that the recorded one had. Its context is `self`. */
fray_host callback_replayer_host(callback_replayer *self, const Fray__Heading *heading);

/* Before a step. */
void callback_replayer_set_tick(callback_replayer *self, fray_world *world, const Fray__Tick *tick);

/* After the step: whether the world made exactly the calls that were recorded. */
bool callback_replayer_matched(const callback_replayer *self);

#endif
