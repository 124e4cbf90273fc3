/*
 * Turns an event into English, from the sentences in core/events.def. It needs no world, so that
 * the page can run it as WebAssembly with the names from its snapshots.
 */
#ifndef NARRATOR_SENTENCE_H
#define NARRATOR_SENTENCE_H

#include "fray/creature.h"
#include "fray/events.h"

enum {
    NARRATION_SIZE = 4096
};

/* What a sentence is about, for choosing a colour. */
typedef enum narration_tone {
    NARRATION_PLAIN,
    NARRATION_HARM,
    NARRATION_HELP,
    NARRATION_WARNING,
    NARRATION_SPEECH,
    NARRATION_DETAIL /* bookkeeping, such as a change of state, which players are not shown */
} narration_tone;

typedef struct narration {
    narration_tone tone;
    size_t length;
    /* Holds names and speech as they were given: sanitise it before it reaches a terminal. */
    char text[NARRATION_SIZE];
} narration;

/* Where names come from. Each returns null or "" if it has none, and need last only to the next. */
/* The rows of the attack table are part of the world's settings, and are named under that kind. */
#define SENTENCE_KIND_OUTCOME FRAY_KIND_WORLD

typedef struct sentence_names {
    fray_entity viewer; /* is called "you"; may be none */
    /* Sets `is_proper` for a name that never takes "the", such as a player's. */
    const char *(*creature)(const void *context, fray_entity entity, bool *is_proper);
    const char *(*def)(const void *context, fray_kind kind, fray_def def);
    const void *context;
} sentence_names;

/* False if the event has no sentence. */
bool sentence_write(const sentence_names *names, const fray_event *event, narration *line);

/* "the " for "wolf"; nothing for "Grim" or for "a stray dog". */
const char *sentence_article(const char *name);

#endif
