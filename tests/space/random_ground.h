/* Seeded random maps. */
#ifndef TESTS_SPACE_RANDOM_GROUND_H
#define TESTS_SPACE_RANDOM_GROUND_H

#include "base/random.h"
#include "space/geometry.h"

#define GROUND_MAX_SIDE 140

typedef struct random_ground {
    int32_t width, height;
    bool wraps;
    uint8_t tiles[GROUND_MAX_SIDE * GROUND_MAX_SIDE];
} random_ground;

/* Blocks of wall and low obstacle, from none to a great many, with sides of `least` to `most`. */
void ground_make(random_ground *ground, fr_random *random, int32_t least, int32_t most);

/* Naive implementations, to check the fast ones against. */
fray_tile ground_tile(const random_ground *ground, int32_t x, int32_t y);
bool ground_is_open(const random_ground *ground, fr_cell corner, int32_t size, bool is_flying);
bool ground_allows_step(const random_ground *ground, fr_cell corner, int32_t size, bool is_flying,
                        fr_cell step);

fr_cell ground_random_cell(const random_ground *ground, fr_random *random);
fr_point ground_random_point(const random_ground *ground, fr_random *random);

/* From `low` to `high`, both included. */
static inline int32_t random_between(fr_random *random, int32_t low, int32_t high)
{
    return (int32_t)fr_random_between(random, low, high);
}

#endif
