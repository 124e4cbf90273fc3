/* The time. */
#include "server/base/clock.h"

#include <errno.h>

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double clock_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double clock_unix_time(void)
{
    return read_clock(CLOCK_REALTIME);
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
