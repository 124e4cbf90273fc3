/* Limits on how often something may happen. */
#ifndef SERVER_BASE_ALLOWANCE_H
#define SERVER_BASE_ALLOWANCE_H

#include <stdbool.h>

typedef struct rate {
    double burst;   /* how many may come at once */
    double seconds; /* in which as many again are allowed */
} rate;

/* What has been used of a rate. Start from all zeros. */
typedef struct allowance {
    /* The seconds until all of it is forgotten, as of a moment. To keep their sum would round more
     * the larger the clock's reading is. */
    double owed, as_of;
} allowance;

/* Uses one. False, with nothing used, if none is left. */
bool allowance_take(allowance *used, rate limit, double now);
void allowance_give_back(allowance *used, rate limit);
bool allowance_is_clear(const allowance *used, double now);

#endif
