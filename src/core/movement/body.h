/* Where a creature is and how it can move. */
#ifndef FR_MOVEMENT_BODY_H
#define FR_MOVEMENT_BODY_H

#include "base/fixed.h"

typedef struct fr_body {
    fr_point position; /* its centre */
    fr_point facing;   /* a direction */
    fr_length radius;
    fr_length
        speed; /* tiles a second before sprint and pace; combat derives it, 0 when it cannot move */
    uint8_t size; /* tiles to a side, in a tile zone */
    bool is_flying;
    bool is_locked;    /* by the host */
    bool has_moved;    /* by its own will in this tick: being pushed aside does not count */
    bool is_moving;    /* for the eye: as has_moved, but on tiles it lasts to the next beat */
    bool is_sprinting; /* likewise */
} fr_body;

#endif
