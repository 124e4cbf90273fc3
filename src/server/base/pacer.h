/*
 * Runs tasks at a steady rate on a pool of threads, against absolute deadlines.
 * A task is never on two threads at once, so a slow one takes up only one of them.
 */
#ifndef SERVER_BASE_PACER_H
#define SERVER_BASE_PACER_H

#include <stddef.h>

typedef struct pacer pacer;

/* A task that falls behind runs back to back to catch up, but forgoes more than a second. */
pacer *pacer_start(size_t threads, double period);

/* Returns once no task is running. Null is allowed. */
void pacer_stop(pacer *pool);

void pacer_add(pacer *pool, void (*run)(void *context), void *context);

#endif
