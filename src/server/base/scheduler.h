/*
 * Runs tasks at a steady rate on a pool of threads, against absolute deadlines.
 * A task is never on two threads at once, but may share parts of its work with those that are idle.
 */
#ifndef SERVER_BASE_SCHEDULER_H
#define SERVER_BASE_SCHEDULER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct scheduler;
struct task;

/*
 * Returns how many of its next runs the task will sleep through, unless it is woken. `slept` is how
 * many it did sleep through before this one.
 */
typedef uint32_t task_function(void *context, uint32_t slept);

/* A late task runs back to back to catch up, but skips ahead if it is over a second late. */
struct scheduler *scheduler_start(size_t threads, double period);

/* Returns once no task is running, and frees them all. Null is allowed. */
void scheduler_stop(struct scheduler *scheduler);

/* No run begins while it is paused, and that time counts as neither lateness nor sleep. */
void scheduler_set_paused(struct scheduler *scheduler, bool is_paused);

struct task *scheduler_add(struct scheduler *scheduler, task_function *run, void *context);

/* Frees the task, after waiting for the end of a run that is under way. */
void scheduler_remove(struct task *task);

/* Makes sure that a run begins after this call, at the task's next deadline. For any thread. */
void scheduler_wake(struct task *task);

/* `worker` numbers the threads that take part from 0, and is less than the count of parts. */
typedef void part_function(void *context, size_t part, size_t worker);

/*
 * For a running task. Runs each of `count` parts once, on its own thread and on any that have no
 * task due, and returns when all are done.
 */
void scheduler_share(size_t count, part_function *run, void *context);

#endif
