/* Threads for work that may block: storage, password hashing, loading content. */
#ifndef SERVER_BASE_WORKER_POOL_H
#define SERVER_BASE_WORKER_POOL_H

#include "server/base/queue.h"

#include <stdlib.h>

/* The first member of a struct that holds a job's input and its result. */
struct job {
    queue_link link;
    void (*run)(struct job *job);    /* on a worker's thread */
    void (*finish)(struct job *job); /* called by whoever collects it from `done` */
};

/* A `finish` for a job that is one allocation, and has no result. */
static inline void job_free(struct job *job)
{
    free(job);
}

typedef struct worker_pool worker_pool;

/* With one thread, jobs run and are posted to `done` in the order they were given. */
worker_pool *worker_pool_start(size_t threads, mailbox *done);

/* Returns once every job that was given has run. Null is allowed. */
void worker_pool_stop(worker_pool *pool);

void worker_pool_submit(worker_pool *pool, struct job *job);
size_t worker_pool_backlog(worker_pool *pool);

/* Starts a thread, or ends the program. */
pthread_t worker_spawn_thread(void *(*run)(void *context), void *context);

#endif
