/* The time, and rates that are limited by it. */
#include "server/base/clock.h"

double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

struct timespec clock_timespec(double moment)
{
    time_t seconds = (time_t)moment;
    return (struct timespec){seconds, (long)((moment - (double)seconds) * 1e9)};
}

bool allowance_take(allowance *used, rate limit, double now)
{
    if (limit.burst < 1) {
        return false;
    }
    double cost = limit.seconds / limit.burst;
    double owed = used->clear_at > now ? used->clear_at - now : 0;
    /* The thousandth keeps rounding from refusing the last of a burst. */
    if (owed + cost * 0.999 > limit.seconds) {
        return false;
    }
    used->clear_at = now + owed + cost;
    return true;
}

void allowance_give_back(allowance *used, rate limit)
{
    used->clear_at -= limit.seconds / limit.burst;
}
