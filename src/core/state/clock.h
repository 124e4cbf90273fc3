/* The world's tick times and its in-game time of day. */
#ifndef FR_STATE_CLOCK_H
#define FR_STATE_CLOCK_H

#include "state/world.h"

#define FR_DAY (24 * FR_ONE)

/* When a tick ends. Working it out from the count keeps it from drifting at any rate. */
static inline fr_time fr_time_of_tick(const fray_world *world, int64_t tick)
{
    return tick * FR_SECOND / world->tick_rate;
}

/* The time of day, in hours from 0 to under 24. */
static inline fr_fixed fr_hour(const fray_world *world)
{
    fr_time hour_length = world->settings->hour_length;
    fr_fixed elapsed = fr_mul_div(world->now % (24 * hour_length), FR_ONE, hour_length);
    return (world->start_hour + elapsed) % FR_DAY;
}

#endif
