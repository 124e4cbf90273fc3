/* The parts of a snapshot that are for its player alone. Each is sent only when it has changed. */
#ifndef NET_OWN_H
#define NET_OWN_H

#include "net/view.h"

#include "snapshot.pb-c.h"

typedef enum own_part {
    OWN_STATS,
    OWN_STATE,
    OWN_ABILITIES,
    OWN_SHEET,
    OWN_PETS,
    OWN_DIALOGUE,
    OWN_SELECTION,
    OWN_AREAS,
    OWN_FORMULAS,
    OWN_PART_COUNT
} own_part;

/* Start from all zeros. */
struct own {
    fray_entity selected;
    bool predicts; /* as its Hello said */
    bool explains; /* the selected NPC's plan: for builders */
    /* A hash of each part as it was last sent; 0 until it has been sent. */
    uint64_t sent[OWN_PART_COUNT];
    bool has_had_areas;       /* until then, a client is not told that there are none */
    uint64_t formulas_inputs; /* a hash of what the formulas were last worked out for */
};

/* Appends fields of WorldSnapshot. */
void own_add(buffer *out, struct own *own, const struct view *view, struct scene *scene);

/* A full Selection, with no check of permissions. It is allocated in the scene's scratch. */
Fray__Selection own_inspect(struct scene *scene, fray_entity entity);

#endif
