/* Random worlds, written into the machine's folder, with the cast of tests/support/medley. */
#ifndef TESTS_SOAK_WORLDS_H
#define TESTS_SOAK_WORLDS_H

#include "base/random.h"

enum {
    WORLDS_MAX_ZONES = 4,
    WORLDS_WARP_X = 1, /* the tile of each zone's warp */
    WORLDS_WARP_Y = 1,
    WORLDS_MAX_ITEMS = 5, /* kinds */
    WORLDS_STARTING_COINS = 100,
    WORLDS_GEM_PRICE = 3,
    WORLDS_TALK_TIMEOUT = 5,
    WORLDS_EVADE_TIMEOUT = 4,
    WORLDS_TRIGGER_COOLDOWN = 12,
    WORLDS_MAX_STAY = 300, /* of a character in combat, beyond its grace period */
    WORLDS_MAX_CAST = 11   /* a charge of a second, held for the ten that a player may */
};

typedef enum world_change {
    WORLD_FOR_START, /* may have another tick rate, and fewer zones */
    WORLD_EDITED,    /* other numbers, and perhaps other ground, a new zone or an item less */
    WORLD_RETUNED,   /* the same, but with no new zone */
    WORLD_BROKEN
} world_change;

void worlds_open(fr_random *random);
void worlds_write(fr_random *random, world_change change);

#endif
