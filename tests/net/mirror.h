/* A client's copy of its view, built only from the bytes that it is sent. */
#ifndef TESTS_NET_MIRROR_H
#define TESTS_NET_MIRROR_H

#include "net/snapshot.h"

#include "session.pb-c.h"

enum {
    MIRROR_SLOTS = 512
};

typedef struct mirrored {
    uint64_t entity; /* 0 if the slot is free */
    uint64_t target;
    int32_t x, y;
    double facing; /* in radians */
    uint32_t hp, hp_max, flags, casting;
    int behavior, combat;
    size_t aura_count;
} mirrored;

typedef struct mirror {
    snapshot_stream stream;
    mirrored slots[MIRROR_SLOTS];
    buffer bytes;
    arena scratch;
    const Fray__WorldSnapshot *last;
} mirror;

mirror *mirror_create(fray_entity owner, double distance);
void mirror_destroy(mirror *client);

/* Has this tick's snapshot written, and applies it. */
void mirror_receive(mirror *client, scene *stage);

/* Null if it is not in view. */
mirrored *mirror_find(mirror *client, uint64_t entity);

#endif
