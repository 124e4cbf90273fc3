#include "state/timers.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    BATCH = 8
};

/* A bit for each of BATCH times that is after `now`. */
static uint64_t later_in_batch(const fr_time *times, fr_time now)
{
    uint64_t later = 0;
#ifdef __SSE2__
    /* SSE2 cannot compare 64 bits. A later time is not negative, and `now` less that time is. */
    for (int i = 0; i < BATCH; i += 2) {
        __m128i pair = _mm_loadu_si128((const __m128i *)&times[i]);
        __m128i signs = _mm_andnot_si128(pair, _mm_sub_epi64(_mm_set1_epi64x(now), pair));
        later |= (uint64_t)_mm_movemask_pd(_mm_castsi128_pd(signs)) << i;
    }
#else
    for (int i = 0; i < BATCH; i++) {
        later |= (uint64_t)(times[i] > now) << i;
    }
#endif
    return later;
}

static uint32_t size_of_group(uint32_t group, uint32_t limit)
{
    return (uint32_t)fr_min(limit - group * FR_TIMER_GROUP, FR_TIMER_GROUP);
}

uint64_t fr_due_in_group(const fr_time *times, uint32_t group, uint32_t limit, fr_time now)
{
    uint32_t size = size_of_group(group, limit);
    uint64_t later = 0;
    for (uint32_t i = 0; i < size; i += BATCH) {
        later |= later_in_batch(&times[group * FR_TIMER_GROUP + i], now) << i;
    }
    return ~later & UINT64_MAX >> (FR_TIMER_GROUP - size);
}

static fr_time soonest_in_group(const fr_time *times, uint32_t group, uint32_t limit)
{
    fr_time soonest = FR_NEVER;
    for (uint32_t i = 0; i < size_of_group(group, limit); i++) {
        soonest = fr_min(soonest, times[group * FR_TIMER_GROUP + i]);
    }
    return soonest;
}

/* A busy group's `soonest` is left in the past, until a scan finds nothing due there. */
uint32_t fr_timers_begin(const fr_timers *timers, uint32_t limit, fr_time now)
{
    for (uint32_t group = 0; group * FR_TIMER_GROUP < limit; group++) {
        bool may_be_due = timers->soonest[group] <= now;
        timers->candidates[group] =
            may_be_due ? fr_due_in_group(timers->due, group, limit, now) : 0;
        if (may_be_due && timers->candidates[group] == 0) {
            timers->soonest[group] = soonest_in_group(timers->due, group, limit);
        }
    }
    return 0;
}
