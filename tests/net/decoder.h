/* A client's copy of its view, built only from the bytes that it is sent. */
#ifndef TESTS_NET_DECODER_H
#define TESTS_NET_DECODER_H

#include "net/snapshot.h"

#include "session.pb-c.h"

enum {
    DECODER_SLOTS = 512,
    DECODER_ABILITIES = 8
};

typedef struct decoded_creature {
    uint64_t entity; /* 0 if the slot is free */
    uint64_t target;
    int32_t x, y;
    int32_t move_x, move_y; /* its last */
    double facing;          /* in radians */
    uint32_t hp, hp_max, flags, casting;
    int behavior, combat;
    size_t aura_count;
} decoded_creature;

typedef struct decoder {
    snapshot_stream stream;
    decoded_creature slots[DECODER_SLOTS];
    uint64_t ready_ticks[DECODER_ABILITIES]; /* of its own abilities, in order */
    uint32_t charges[DECODER_ABILITIES];
    struct workspace work;
    buffer bytes;
    arena scratch;
    const Fray__WorldSnapshot *last;
} decoder;

decoder *decoder_create(fray_entity owner, double distance);
void decoder_destroy(decoder *client);

/* Has this tick's snapshot written, and applies it. */
void decoder_receive(decoder *client, const struct scene *scene);
void decoder_skip(decoder *client, const struct scene *scene);

/* Null if it is not in view. */
decoded_creature *decoder_find(decoder *client, uint64_t entity);

#endif
