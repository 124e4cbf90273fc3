/*
 * When a phase must next look at each creature. The soonest time of each group of 64 is kept too,
 * so that a phase skips a group in which nothing is due, such as sleepers.
 */
#ifndef FR_STATE_TIMERS_H
#define FR_STATE_TIMERS_H

#include "base/fixed.h"

#define FR_TIMER_GROUP 64

typedef struct fr_timers {
    fr_time *due;     /* by creature */
    fr_time *soonest; /* by group: none of its members is due earlier */
} fr_timers;

static inline void fr_timer_set(const fr_timers *timers, uint32_t index, fr_time due)
{
    fr_time *soonest = &timers->soonest[index / FR_TIMER_GROUP];
    timers->due[index] = due;
    *soonest = fr_min(*soonest, due);
}

/* Makes it due no later than this. */
static inline void fr_timer_hasten(const fr_timers *timers, uint32_t index, fr_time due)
{
    fr_timer_set(timers, index, fr_min(timers->due[index], due));
}

/* Implements FR_EACH_DUE. It works out `soonest` again from the timers that it passes over. */
static inline uint32_t fr_timers_next(const fr_timers *timers, uint32_t index, uint32_t limit,
                                      fr_time now)
{
    while (index < limit) {
        fr_time *soonest = &timers->soonest[index / FR_TIMER_GROUP];
        uint32_t end = (uint32_t)fr_min((index | (FR_TIMER_GROUP - 1)) + 1, limit);
        bool is_first = index % FR_TIMER_GROUP == 0;
        if (is_first && *soonest > now) {
            index = end;
            continue;
        }
        fr_time least = is_first ? FR_NEVER : *soonest;
        for (; index < end && timers->due[index] > now; index++) {
            least = fr_min(least, timers->due[index]);
        }
        *soonest = least;
        if (index < end) {
            return index;
        }
    }
    return limit;
}

/*
 * Loops in index order over the timers that are due, including any that fall due further on during
 * the loop. The body must set each one again, and must not leave the loop early.
 */
#define FR_EACH_DUE(index, timers, limit, now)                                                \
    for (uint32_t index = 0; ((index) = fr_timers_next(timers, index, limit, now)) < (limit); \
         (index)++)

#endif
