/*
 * When a phase must next look at each creature. The soonest time of each group of 64 is kept too,
 * so that a phase skips a group in which nothing is due, such as sleepers.
 */
#ifndef FR_STATE_TIMERS_H
#define FR_STATE_TIMERS_H

#include "base/bits.h"
#include "base/fixed.h"

#define FR_TIMER_GROUP 64

typedef struct fr_timers {
    fr_time *due;         /* by creature */
    fr_time *soonest;     /* by group: none of its members is due earlier */
    uint64_t *candidates; /* those that were due when a loop began, or have been set since */
} fr_timers;

static inline void fr_timer_set(const fr_timers *timers, uint32_t index, fr_time due)
{
    fr_time *soonest = &timers->soonest[index / FR_TIMER_GROUP];
    timers->due[index] = due;
    *soonest = fr_min(*soonest, due);
    fr_bits_add(timers->candidates, index);
}

/* Makes it due no later than this. */
static inline void fr_timer_hasten(const fr_timers *timers, uint32_t index, fr_time due)
{
    fr_timer_set(timers, index, fr_min(timers->due[index], due));
}

/*
 * A bit for each time of one group that is at or before `now`, which is not negative. Only indexes
 * below `limit` count, but the array must hold the whole group.
 */
uint64_t fr_due_in_group(const fr_time *times, uint32_t group, uint32_t limit, fr_time now);

/* Implements FR_EACH_DUE: finds the candidates, and returns 0. */
uint32_t fr_timers_begin(const fr_timers *timers, uint32_t limit, fr_time now);

/* Implements FR_EACH_DUE. */
static inline uint32_t fr_timers_next(const fr_timers *timers, uint32_t index, uint32_t limit,
                                      fr_time now)
{
    index = fr_bits_next(timers->candidates, index, limit);
    while (index < limit && timers->due[index] > now) {
        index = fr_bits_next(timers->candidates, index + 1, limit);
    }
    return index;
}

/*
 * Loops in index order over the timers that are due, including any that fall due further on during
 * the loop. The body must set each one again.
 */
#define FR_EACH_DUE(index, timers, limit, now)                 \
    for (uint32_t index = fr_timers_begin(timers, limit, now); \
         ((index) = fr_timers_next(timers, index, limit, now)) < (limit); (index)++)

#endif
