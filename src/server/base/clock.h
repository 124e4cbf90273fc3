/* The time, and rates that are limited by it. */
#ifndef SERVER_BASE_CLOCK_H
#define SERVER_BASE_CLOCK_H

#include <stdbool.h>
#include <time.h>

/* Seconds on a clock that never jumps. */
double clock_now(void);
struct timespec clock_timespec(double moment);

typedef struct rate {
    double burst;   /* how many may come at once */
    double seconds; /* in which as many again are allowed */
} rate;

/* What has been used of a rate. Start from all zeros. */
typedef struct allowance {
    double clear_at; /* when all of it will have been forgotten */
} allowance;

/* Uses one. False, with nothing used, if none is left. */
bool allowance_take(allowance *used, rate limit, double now);
void allowance_give_back(allowance *used, rate limit);

#endif
