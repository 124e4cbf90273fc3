/* A world's own life cycle, which loading shares. */
#ifndef FR_WORLD_WORLD_H
#define FR_WORLD_WORLD_H

#include "state/clock.h"

/* Reads the host's def, which may be of an older size, and checks it. */
bool fr_world_def_read(fray_world_def *whole, const fray_world_def *given);

/* Makes `world`, whatever it held, an empty one. Whether or not that succeeds, close it later. */
bool fr_world_open(fray_world *world, const fray_world_def *def);
void fr_world_close(fray_world *world);

/* Whether memory ran out since this was last asked. */
fray_status fr_world_take_failure(fray_world *world);

/* Every world's `listener`. */
void fr_world_listen(fray_world *world, const fr_notification *notification);

#endif
