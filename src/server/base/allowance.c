/* Limits on how often something may happen. */
#include "server/base/allowance.h"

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
