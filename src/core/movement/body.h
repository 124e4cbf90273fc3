/* Where a creature is and how it can move. */
#ifndef FR_MOVEMENT_BODY_H
#define FR_MOVEMENT_BODY_H

#include "base/fixed.h"

typedef struct fr_body {
    fr_point position; /* its centre */
    fr_point facing;   /* a direction */
    fr_length radius;
    /* Tiles a second before sprint and pace. Combat derives it; 0 when it cannot move. */
    fr_length speed;
    fr_length rest; /* on tiles: how far its speed would carry it before its next step is due */
    uint8_t carry;  /* what was left over when its speed was last divided by the tick rate */
    uint8_t size;   /* tiles to a side of its footprint; in a free zone, enough for its circle */
    bool is_flying;
    bool is_locked;    /* by the host */
    bool is_winded;    /* it ran out of EP, and has not yet enough to sprint again */
    bool has_moved;    /* by its own will in this tick: being pushed aside does not count */
    bool is_moving;    /* for the eye: as has_moved, but on tiles it lasts to the next beat */
    bool is_sprinting; /* likewise */
} fr_body;

#endif
