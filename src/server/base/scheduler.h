/*
 * Runs tasks at a steady rate on a pool of threads, against absolute deadlines.
 * A task is never on two threads at once, so a slow one takes up only one of them.
 */
#ifndef SERVER_BASE_SCHEDULER_H
#define SERVER_BASE_SCHEDULER_H

#include <stddef.h>

struct scheduler;

/* A late task runs back to back to catch up, but skips ahead if it is over a second late. */
struct scheduler *scheduler_start(size_t threads, double period);

/* Returns once no task is running. Null is allowed. */
void scheduler_stop(struct scheduler *scheduler);

void scheduler_add(struct scheduler *scheduler, void (*run)(void *context), void *context);

#endif
