/* Tells a world's events in English, for MUD players and for the combat log of `fray run`. */
#ifndef NARRATOR_NARRATOR_H
#define NARRATOR_NARRATOR_H

#include "narrator/sentence.h"

typedef struct narrator {
    const fray_world *world;
    fray_entity viewer; /* is called "you"; may be none */
    /* Optional. Returns a name with its article, or null for the one that the world has. */
    const char *(*name)(void *context, fray_entity entity);
    void *context;
} narrator;

/*
 * False if the event has no sentence. The event must be of the world's last step. Whether the
 * viewer may know of it is for view_events to decide.
 */
bool narrator_tell(const narrator *teller, const fray_event *event, narration *line);

/* "the " for a mob called "wolf"; nothing for a player, for "Grim" or for "a stray dog". */
const char *narrator_article(const fray_creature *creature);

/* Its `name`, or else its id. Null for no outcome. */
const char *narrator_outcome_name(const fray_defs *defs, uint32_t outcome);

/* "HP", "MP", "EP", or a resource's name. */
const char *narrator_pool_name(const fray_defs *defs, uint32_t pool);

#endif
