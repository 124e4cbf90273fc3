/* Rate limiters: a leaky bucket that allows a burst, and then a steady rate. */
#ifndef SERVER_BASE_RATE_LIMITER_H
#define SERVER_BASE_RATE_LIMITER_H

#include <stdbool.h>

typedef struct rate_limit {
    double burst;   /* how many may come at once */
    double seconds; /* the time that a whole burst takes to drain */
} rate_limit;

/* Start from all zeros. */
typedef struct rate_limiter {
    /*
     * `debt` is the seconds that the bucket needs to drain, at the time `as_of`. They are kept
     * apart because their sum would lose precision as the clock grows.
     */
    double debt, as_of;
} rate_limiter;

/* Counts one use. Returns false, and counts nothing, if that would pass the limit. */
bool rate_limiter_take(rate_limiter *used, rate_limit limit, double now);
void rate_limiter_refund(rate_limiter *used, rate_limit limit);
bool rate_limiter_is_idle(const rate_limiter *used, double now);

#endif
