/* Rate limiters. */
#include "server/base/rate_limiter.h"

bool rate_limiter_is_idle(const rate_limiter *used, double now)
{
    return used->debt <= now - used->as_of;
}

bool rate_limiter_take(rate_limiter *used, rate_limit limit, double now)
{
    if (limit.burst < 1) {
        return false;
    }
    double cost = limit.seconds / limit.burst;
    double debt = rate_limiter_is_idle(used, now) ? 0 : used->debt - (now - used->as_of);
    /* The thousandth keeps rounding from refusing the last of a burst. */
    if (debt + cost * 0.999 > limit.seconds) {
        return false;
    }
    *used = (rate_limiter){debt + cost, now};
    return true;
}

void rate_limiter_refund(rate_limiter *used, rate_limit limit)
{
    used->debt -= limit.seconds / limit.burst;
}
