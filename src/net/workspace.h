/* The memory that a thread needs to work out one client's view, and write its snapshot. */
#ifndef NET_WORKSPACE_H
#define NET_WORKSPACE_H

#include "net/scene.h"

typedef struct view_change {
    fray_entity entity;
    uint32_t slot;
} view_change;

/* Start from all zeros. It serves any scene, and holds nothing from one client to the next. */
struct workspace {
    arena scratch;
    buffer section;
    size_t capacity; /* of the arrays and the set */

    /* By slot of the view, copied from the scene. Free slots pad them to a multiple of LANES. */
    scene_body *bodies;
    uint8_t *changes;
    uint8_t *repeat_codes;

    uint8_t *marks; /* by rank in the scene: equal to `mark` if it is in the view */
    uint8_t mark;

    view_change *entered, *left;
    size_t entered_count, left_count;

    index_set found;
    scene_mention *mentions;
    uint32_t *list; /* of slots, or of what was found */
};

void workspace_free(struct workspace *work);

/* Before each client. */
void workspace_reset(struct workspace *work, const struct scene *scene);

/* Lists those of the first `slot_count` slots that have this change, and returns their count. */
size_t workspace_pick(struct workspace *work, size_t slot_count, scene_change change);

#endif
