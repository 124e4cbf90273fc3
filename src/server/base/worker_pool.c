/* Threads that take jobs from one queue. */
#include "server/base/worker_pool.h"

#include "memory/heap.h"
#include "server/base/log.h"

#include <stdbool.h>
#include <stdlib.h>

struct worker_pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    queue waiting;
    bool is_stopping;
    mailbox *done;
    pthread_t *threads;
    size_t thread_count;
};

pthread_t worker_spawn_thread(void *(*run)(void *context), void *context)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, context) != 0) {
        log_line(LOG_LEVEL_ERROR, "cannot start a thread");
        exit(EXIT_FAILURE);
    }
    return thread;
}

static struct job *wait_for_job(worker_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    while (pool->waiting.first == NULL && !pool->is_stopping) {
        pthread_cond_wait(&pool->changed, &pool->lock);
    }
    struct job *job = queue_pop(&pool->waiting);
    pthread_mutex_unlock(&pool->lock);
    return job;
}

static void *work_until_stopped(void *context)
{
    worker_pool *pool = context;
    for (struct job *job = wait_for_job(pool); job != NULL; job = wait_for_job(pool)) {
        job->run(job);
        mailbox_post(pool->done, &job->link);
    }
    return NULL;
}

worker_pool *worker_pool_start(size_t threads, mailbox *done)
{
    worker_pool *pool = heap_zeroed(1, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    pool->done = done;
    pool->threads = heap_zeroed(threads, sizeof(pthread_t));
    pool->thread_count = threads;
    for (size_t i = 0; i < threads; i++) {
        pool->threads[i] = worker_spawn_thread(work_until_stopped, pool);
    }
    return pool;
}

void worker_pool_stop(worker_pool *pool)
{
    if (pool == NULL) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->is_stopping = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->thread_count; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool->threads);
    free(pool);
}

void worker_pool_submit(worker_pool *pool, struct job *job)
{
    pthread_mutex_lock(&pool->lock);
    queue_push(&pool->waiting, &job->link);
    pthread_cond_signal(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
}

size_t worker_pool_backlog(worker_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    size_t count = pool->waiting.count;
    pthread_mutex_unlock(&pool->lock);
    return count;
}
