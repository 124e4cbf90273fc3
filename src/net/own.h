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
    OWN_PART_COUNT
} own_part;

/* Start from all zeros. */
typedef struct own {
    fray_entity selected;
    bool predicts; /* as its Hello said */
    bool explains; /* the selected NPC's plan: for builders */
    /* A digest of what each part was last made from; 0 until it has been sent. */
    uint64_t sent[OWN_PART_COUNT];
} own;

/* Appends fields of WorldSnapshot. */
void own_add(buffer *out, own *state, const view *sight, scene *stage);

/* All that a Selection can say of a creature, whoever asks. It lies in the scene's scratch. */
Fray__Selection own_inspect(scene *stage, fray_entity entity);

#endif
