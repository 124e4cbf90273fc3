/* The time. */
#include "server/base/clock.h"

#include <errno.h>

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

void clock_sleep(double seconds)
{
    struct timespec until = clock_timespec(clock_now() + seconds);
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) {
    }
}
