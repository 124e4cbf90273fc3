/*
 * The seeded random generator (SplitMix64). Draw at most once per statement: C does not define the
 * order in which operands are evaluated.
 */
#ifndef FR_BASE_RANDOM_H
#define FR_BASE_RANDOM_H

#include "base/fixed.h"

typedef struct fr_random {
    uint64_t state;
} fr_random;

/* A one-to-one hash: each input bit flips about half of the output bits. */
static inline uint64_t fr_mix(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ value >> 27) * UINT64_C(0x94D049BB133111EB);
    return value ^ value >> 31;
}

static inline uint64_t fr_random_next(fr_random *random)
{
    random->state += UINT64_C(0x9E3779B97F4A7C15);
    return fr_mix(random->state);
}

/* From 0 to below `count`. */
static inline uint32_t fr_random_below(fr_random *random, uint32_t count)
{
    return (uint32_t)((fr_random_next(random) >> 32) * count >> 32);
}

/* From `low` to `high`, both included. */
static inline int64_t fr_random_between(fr_random *random, int64_t low, int64_t high)
{
    return high <= low ? low : low + (int64_t)(fr_random_next(random) % (uint64_t)(high - low + 1));
}

/* Draws nothing when the outcome is certain. */
static inline bool fr_random_chance(fr_random *random, fr_fixed chance)
{
    return chance >= FR_ONE || (chance > 0 && fr_random_below(random, FR_ONE) < chance);
}

#endif
