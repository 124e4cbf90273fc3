/* The game's time of day, which follows the system's clock so that every zone has the same. */
#ifndef SERVER_ZONE_GAME_CLOCK_H
#define SERVER_ZONE_GAME_CLOCK_H

#include "fray/defs.h"
#include "server/base/clock.h"

#include <math.h>

/* From 0 to under 24. `origin` is the Unix time at which it read the world's `start_hour`. */
static inline double game_clock_hour(const fray_defs *defs, double origin)
{
    const fray_settings_def *settings = fray_defs_settings(defs);
    double hours = fmax(clock_unix_time() - origin, 0) / settings->hour_length;
    return fmod(settings->start_hour + hours, 24);
}

#endif
