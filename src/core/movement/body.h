/* Where a creature is and how it can move. */
#ifndef FR_MOVEMENT_BODY_H
#define FR_MOVEMENT_BODY_H

#include "base/fixed.h"

/* 32 bytes, so that none lies across two cache lines. */
typedef struct fr_body {
    fr_point position; /* its centre */
    fr_point facing;   /* a direction */
    fr_length radius;
    /* Tiles a second before sprint and pace. Combat derives it; 0 when it cannot move. */
    fr_length speed;
    /* In a tile zone: the wait until its next step, as the distance that its speed must cover. */
    fr_length step_wait;
    uint8_t remainder; /* the remainder of speed / tick rate, carried to the next tick */
    uint8_t size; /* the side of its footprint in tiles; in a free zone, enough for its circle */
    bool is_flying : 1;
    bool is_locked : 1;    /* by the host */
    bool is_exhausted : 1; /* it ran out of EP, and has not yet enough to sprint again */
    bool has_moved : 1;    /* it walked in this tick; being pushed does not count */
    /* for display: like has_moved, but in a tile zone it lasts until the next step */
    bool is_moving : 1;
    bool is_sprinting : 1; /* lasts as is_moving does */
} fr_body;

#endif
