/*
 * Stands in for the game when a scenario plays in a host zone. Its level is empty, so everyone
 * moves in a straight line to where they wish.
 */
#ifndef TOOLS_STAND_IN_HOST_H
#define TOOLS_STAND_IN_HOST_H

#include "record/recorder.h"

/* Start from all zeros. */
typedef struct stand_in_host {
    fray_wish *wishes;
    size_t capacity;
} stand_in_host;

void stand_in_host_free(stand_in_host *host);

/* Call it after each step. It does nothing in a zone of another kind. */
fray_status stand_in_host_move(stand_in_host *host, recorder *recording, fray_world *world);

#endif
