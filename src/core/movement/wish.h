/* Where a creature in a host zone wants to go: see fray_wish. */
#ifndef FR_MOVEMENT_WISH_H
#define FR_MOVEMENT_WISH_H

#include "base/fixed.h"
#include "fray/host_movement.h"

typedef struct fr_wish {
    fr_position to;
    fr_length stop_distance;
    fray_entity target;
    int32_t pace; /* in millionths */
    uint8_t type; /* fray_wish_type */
    bool is_sprint;
} fr_wish;

#endif
