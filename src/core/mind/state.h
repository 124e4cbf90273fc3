/* What a creature's mind remembers. A player uses only the part about emotion. */
#ifndef FR_MIND_STATE_H
#define FR_MIND_STATE_H

#include "world/state.h"

typedef struct fr_mind {
    uint8_t behavior; /* fray_behavior */
} fr_mind;

#endif
