/* Sums over runs. They are integers, so the order in which threads add them cannot matter. */
#ifndef TOOLS_SIM_TALLY_H
#define TOOLS_SIM_TALLY_H

#include "fray/types.h"

enum {
    TALLY_HINT_BITS = 9,
    TALLY_UNIT = 1000 /* amounts are in thousandths */
};

typedef enum tally_measure {
    /* Kept for each creature, and for each ability and aura that it uses. */
    TALLY_DAMAGE,
    TALLY_HEALING,
    TALLY_CASTS,
    TALLY_HITS,
    TALLY_CRITS,
    TALLY_MISSES,
    /* For a creature, the ticks it was standing. For an aura, the ticks the creature had it. */
    TALLY_TICKS,
    /* Kept only for creatures. */
    TALLY_DAMAGE_TAKEN,
    TALLY_ABSORBED,
    TALLY_APPEARANCES,
    TALLY_FALLS,
    TALLY_FALL_TICKS,
    TALLY_MP_STARVED_TICKS,
    TALLY_EP_STARVED_TICKS,
    /* For a resource. An outcome, which is keyed by FRAY_KIND_WORLD, has TALLY_HITS and _DAMAGE. */
    TALLY_LEVEL, /* summed over its TALLY_TICKS */
    TALLY_FULL_TICKS,
    TALLY_STARVED_TICKS,
    TALLY_GAINED,
    TALLY_MEASURES
} tally_measure;

/* What is summed. Without a def it is about the creature as a whole. */
typedef struct tally_key {
    uint32_t row; /* an actor's index, or actor_count + a mob's number for all others of that mob */
    fray_kind kind;
    fray_def def;
} tally_key;

typedef struct tally_entry {
    tally_key key;
    uint64_t sums[TALLY_MEASURES];
} tally_entry;

/* Empty when zeroed. */
typedef struct tally {
    tally_entry *entries; /* by row, then the creature's own, and the rest by kind */
    size_t count, capacity;
    uint32_t hints[1 << TALLY_HINT_BITS]; /* by a key's hash: where it was last found */
    bool has_failed;                      /* memory ran out */
} tally;

void tally_free(tally *t);

/* Sums stop at the greatest value instead of wrapping. */
void tally_add(tally *t, tally_key key, tally_measure measure, uint64_t amount);
void tally_merge(tally *into, const tally *from);

#endif
