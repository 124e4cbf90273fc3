/* The host of a replay: it gives the answers that were recorded, in their order. */
#ifndef RECORD_PROMPTER_H
#define RECORD_PROMPTER_H

#include "fray/host.h"

#include "recording.pb-c.h"

typedef struct prompter {
    fray_world *world;
    const Fray__Tick *tick;
    size_t next; /* of the tick's answers */
    bool is_lost;
} prompter;

/* A host with the callbacks that the recorded one had. It points to the prompter. */
fray_host prompter_host(prompter *p, const Fray__Heading *heading);

/* Before a step. */
void prompter_cue(prompter *p, fray_world *world, const Fray__Tick *tick);

/* After it: whether the world asked exactly the questions that have answers. */
bool prompter_was_followed(const prompter *p);

#endif
