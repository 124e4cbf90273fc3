/* When a task that runs at a steady rate is next due. Times are in seconds, on any one clock. */
#ifndef SERVER_BASE_CADENCE_H
#define SERVER_BASE_CADENCE_H

#include <math.h>
#include <stdint.h>

typedef struct cadence {
    double period;
    double next;    /* the deadline that follows its last run */
    uint32_t sleep; /* how many deadlines it passes over, from that one on */
} cadence;

static inline double cadence_deadline(const cadence *timing)
{
    return timing->next + timing->sleep * timing->period;
}

/* After a run. A task that is over a second late gives up the runs that it has missed. */
static inline void cadence_advance(cadence *timing, double now, uint32_t sleep)
{
    double met = cadence_deadline(timing);
    timing->next = now - met > 1 ? now : met + timing->period;
    timing->sleep = sleep;
}

/* Ends its sleep at the first deadline that has not passed. */
static inline void cadence_wake(cadence *timing, double now)
{
    timing->sleep =
        (uint32_t)fmin(timing->sleep, ceil(fmax(now - timing->next, 0) / timing->period));
}

#endif
