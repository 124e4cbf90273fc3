/* Turns events into English, for a MUD player's screen and for the combat log alike. */
#ifndef NARRATOR_NARRATOR_H
#define NARRATOR_NARRATOR_H

#include "fray/creature.h"
#include "fray/events.h"

enum {
    NARRATION_SIZE = 4096
};

typedef struct narrator {
    const fray_world *world;
    /* Is called "you", and is not told others' private matters. With none, all is told. */
    fray_entity viewer;
    /* May be null, or return null, for the creature's own name. One that is gone has none. */
    const char *(*name)(void *context, fray_entity entity);
    void *context;
} narrator;

/* What a sentence is about, for choosing a colour. */
typedef enum narration_tone {
    NARRATION_PLAIN,
    NARRATION_HARM,
    NARRATION_HELP,
    NARRATION_WARNING,
    NARRATION_SPEECH,
    NARRATION_DETAIL /* bookkeeping, such as a change of state */
} narration_tone;

typedef struct narration {
    narration_tone tone;
    size_t length;
    char text[NARRATION_SIZE]; /* no control characters; cut to fit between two characters */
} narration;

/* False if there is nothing to tell this viewer. The event must be of the world's last step. */
bool narrator_tell(const narrator *teller, const fray_event *event, narration *line);

/* "the " for a mob called "wolf"; nothing for a player, for "Grim" or for "a stray dog". */
const char *narrator_article(const fray_creature *creature);

#endif
