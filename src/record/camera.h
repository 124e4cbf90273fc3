/* Writes what a viewer shows, in the protocol's own messages, so that it needs no simulation. */
#ifndef RECORD_CAMERA_H
#define RECORD_CAMERA_H

#include "fray/content.h"
#include "net/snapshot.h"

/* Start from all zeros, and call camera_set_content. */
typedef struct camera {
    scene stage;
    snapshot_stream stream;
    buffer art;
    bool is_scenery_stale;
    fray_entity lead; /* who is hostile is told from its side */
    buffer *insights; /* by entity index, the last that was written */
    size_t insight_capacity;
    buffer packed;
} camera;

void camera_free(camera *c);

/* When the world has been made, and after each reload. */
void camera_set_content(camera *c, const fray_world *world, const fray_content *content);

/* The lead is a player or, in a scenario without one, the first actor. */
void camera_note_arrival(camera *c, const fray_world *world, fray_entity entity);

/* Appends a Scenery entry if the last is stale. The next tick then describes everything again. */
void camera_open_chapter(camera *c, const fray_world *world, buffer *out);

/* After a step: appends the events, the view and the insights, as fields of Tick. */
void camera_add_tick(camera *c, const fray_world *world, buffer *out);

#endif
