/* Writes what a viewer shows, in the protocol's own messages, so that it needs no simulation. */
#ifndef RECORD_SPECTATOR_H
#define RECORD_SPECTATOR_H

#include "fray/content.h"
#include "net/snapshot.h"

/* Start from all zeros, and call spectator_set_content. */
typedef struct spectator {
    struct scene scene;
    struct workspace work;
    snapshot_stream stream;
    buffer art;
    bool is_scenery_stale;
    fray_entity viewpoint; /* creatures are shown as friends or enemies of this one */
    buffer *insights;      /* by entity index, the last that was written */
    size_t insight_capacity;
    buffer packed;
} spectator;

void spectator_free(spectator *self);

/* When the world has been made, and after each reload. */
void spectator_set_content(spectator *self, const fray_world *world, const fray_content *content);

/* The viewpoint is a player or, in a scenario without one, the first actor. */
void spectator_note_arrival(spectator *self, const fray_world *world, fray_entity entity);

/* Appends a Scenery entry if the last is stale. The next tick then describes everything again. */
void spectator_open_chapter(spectator *self, const fray_world *world, buffer *out);

/* After a step: appends the events, the view and the insights, as fields of Tick. */
void spectator_add_tick(spectator *self, const fray_world *world, buffer *out);

#endif
