/* What a client knows of the creatures around it, from its snapshots alone. */
#ifndef TOOLS_BOTS_SIGHT_H
#define TOOLS_BOTS_SIGHT_H

#include "snapshot.pb-c.h"

#include <stdbool.h>

typedef struct sighting {
    uint64_t entity; /* 0 if the slot is free */
    int32_t x, y;    /* 64ths of a tile */
    uint32_t hp;
    uint32_t flags; /* EntityFlag */
    bool is_hostile;
} sighting;

/* Start from all zeros, and set the zone's size before its first snapshot. */
typedef struct sight {
    int32_t width, height; /* 64ths of a tile */
    sighting *slots;
    size_t slot_count, slot_capacity;
} sight;

void sight_free(sight *known);

/* False if the snapshot does not fit those before it, as when it moves one who is not there. */
bool sight_apply(sight *known, const Fray__WorldSnapshot *snapshot);

/* Null if it is not in view. Good until the next snapshot. */
sighting *sight_find(const sight *known, uint64_t entity);

#endif
