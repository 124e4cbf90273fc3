/* What a creature is trying to do with its body. */
#ifndef FR_MOVEMENT_MOVER_H
#define FR_MOVEMENT_MOVER_H

#include "world/state.h"

typedef struct fr_mover {
    uint8_t goal; /* fr_goal */
} fr_mover;

#endif
