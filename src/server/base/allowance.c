/* Limits on how often something may happen. */
#include "server/base/allowance.h"

bool allowance_is_clear(const allowance *used, double now)
{
    return used->owed <= now - used->as_of;
}

bool allowance_take(allowance *used, rate limit, double now)
{
    if (limit.burst < 1) {
        return false;
    }
    double cost = limit.seconds / limit.burst;
    double owed = allowance_is_clear(used, now) ? 0 : used->owed - (now - used->as_of);
    /* The thousandth keeps rounding from refusing the last of a burst. */
    if (owed + cost * 0.999 > limit.seconds) {
        return false;
    }
    *used = (allowance){owed + cost, now};
    return true;
}

void allowance_give_back(allowance *used, rate limit)
{
    used->owed -= limit.seconds / limit.burst;
}
