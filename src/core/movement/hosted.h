/* What movement keeps for each creature in a host zone, beside its body and mover. */
#ifndef FR_MOVEMENT_HOSTED_H
#define FR_MOVEMENT_HOSTED_H

#include "movement/wish.h"

typedef struct fr_hosted {
    fr_wish wish;

    /* Placements since the last Intents phase. */
    fr_position travel; /* the sum of the offsets that it walked */
    bool is_sprint;
    bool has_facing;  /* the host gave one */
    bool breaks_cast; /* it walked after its current cast, if any, began */

    uint8_t stall_timer; /* ticks until a walk that makes no progress ends */
    uint32_t revision;   /* changes with its position */
    fr_point velocity;   /* what it walked in the last tick */

    fr_length aim_height;   /* of a walk's destination */
    fr_position checkpoint; /* where it was when it last made progress */
    uint32_t jump_tick;     /* the low bits of the tick that raised a shove or teleport wish */
} fr_hosted;

/* One of the host's answers about another creature. */
typedef struct fr_cached_answer {
    fray_entity other; /* none in an unused entry */
    uint32_t tick;     /* the low bits of the tick that asked */
    uint32_t key;      /* the rest of the question, which must match for the answer to apply */
    bool is_yes;
} fr_cached_answer;

#define FR_CACHED_ANSWERS 3

/* A creature's latest answers. They affect results, so they are saved and hashed. */
typedef struct fr_answer_cache {
    fr_cached_answer sight[FR_CACHED_ANSWERS];
    fr_cached_answer reach[FR_CACHED_ANSWERS];
} fr_answer_cache;

#endif
