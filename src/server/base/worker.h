/* Threads for work that may block: storage, password hashing, loading content. */
#ifndef SERVER_BASE_WORKER_H
#define SERVER_BASE_WORKER_H

#include "server/base/queue.h"

/* The start of a struct that holds a job's question and its answer. */
typedef struct job {
    queue_link link;
    void (*run)(struct job *work);    /* on a worker's thread */
    void (*finish)(struct job *work); /* for whoever collects it from `done` to call */
} job;

typedef struct worker worker;

/* With one thread, jobs run and are posted to `done` in the order they were given. */
worker *worker_start(size_t threads, mailbox *done);

/* Returns once every job that was given has run. Null is allowed. */
void worker_stop(worker *crew);

void worker_give(worker *crew, job *work);
size_t worker_backlog(worker *crew);

/* Starts a thread, or ends the program. */
pthread_t worker_spawn_thread(void *(*run)(void *context), void *context);

#endif
