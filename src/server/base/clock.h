/* The time. */
#ifndef SERVER_BASE_CLOCK_H
#define SERVER_BASE_CLOCK_H

#include <time.h>

/* Seconds on a clock that never jumps. */
double clock_now(void);
struct timespec clock_timespec(double moment);

/* Seconds since 1970 by the system's clock, which can be set. */
double clock_unix_time(void);

void clock_sleep(double seconds);

#endif
