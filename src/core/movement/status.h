/* What combat has told movement about a creature. Combat keeps it up to date. */
#ifndef FR_MOVEMENT_STATUS_H
#define FR_MOVEMENT_STATUS_H

#include "fray/base.h"

typedef struct fr_move_status {
    bool is_held_by_cast : 1; /* a step would cancel its cast, so a chase stands still */
    bool is_resting : 1;      /* or asleep: moving raises FR_NOTIFY_MOVED */
    bool is_fighting : 1;
} fr_move_status;

#endif
