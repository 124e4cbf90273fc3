/* Threads that take jobs from one queue. */
#include "server/base/worker.h"

#include "memory/heap.h"
#include "server/base/log.h"

#include <stdbool.h>
#include <stdlib.h>

struct worker {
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

static job *wait_for_job(worker *crew)
{
    pthread_mutex_lock(&crew->lock);
    while (crew->waiting.first == NULL && !crew->is_stopping) {
        pthread_cond_wait(&crew->changed, &crew->lock);
    }
    job *work = queue_pop(&crew->waiting);
    pthread_mutex_unlock(&crew->lock);
    return work;
}

static void *work_until_stopped(void *context)
{
    worker *crew = context;
    for (job *work = wait_for_job(crew); work != NULL; work = wait_for_job(crew)) {
        work->run(work);
        mailbox_post(crew->done, &work->link);
    }
    return NULL;
}

worker *worker_start(size_t threads, mailbox *done)
{
    worker *crew = heap_zeroed(1, sizeof *crew);
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->changed, NULL);
    crew->done = done;
    crew->threads = heap_zeroed(threads, sizeof(pthread_t));
    crew->thread_count = threads;
    for (size_t i = 0; i < threads; i++) {
        crew->threads[i] = worker_spawn_thread(work_until_stopped, crew);
    }
    return crew;
}

void worker_stop(worker *crew)
{
    if (crew == NULL) {
        return;
    }
    pthread_mutex_lock(&crew->lock);
    crew->is_stopping = true;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
    for (size_t i = 0; i < crew->thread_count; i++) {
        pthread_join(crew->threads[i], NULL);
    }
    pthread_cond_destroy(&crew->changed);
    pthread_mutex_destroy(&crew->lock);
    free(crew->threads);
    free(crew);
}

void worker_give(worker *crew, job *work)
{
    pthread_mutex_lock(&crew->lock);
    queue_push(&crew->waiting, &work->link);
    pthread_cond_signal(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
}

size_t worker_backlog(worker *crew)
{
    pthread_mutex_lock(&crew->lock);
    size_t count = crew->waiting.count;
    pthread_mutex_unlock(&crew->lock);
    return count;
}
