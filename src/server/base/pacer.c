/* Runs tasks at a steady rate on a pool of threads. */
#include "server/base/pacer.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/worker.h"

#include <stdbool.h>
#include <stdlib.h>

static const double most_arrears = 1;

typedef struct task {
    queue_link link;
    void (*run)(void *context);
    void *context;
    double deadline;
    double turn; /* its deadline or, if it is late, when it last ended: the late wait in line */
} task;

struct pacer {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    queue waiting; /* by turn */
    bool is_stopping;
    double period;
    pthread_t *threads;
    size_t thread_count;
};

static void line_up(pacer *pool, task *next)
{
    queue *waiting = &pool->waiting;
    if (waiting->last == NULL || ((task *)waiting->last)->turn <= next->turn) {
        queue_push(waiting, &next->link);
    } else {
        queue_link **place = &waiting->first;
        while (((task *)*place)->turn <= next->turn) {
            place = &(*place)->next;
        }
        next->link.next = *place;
        *place = &next->link;
        waiting->count++;
    }
    if (waiting->first == &next->link) {
        pthread_cond_broadcast(&pool->changed);
    }
}

/* The lock is held before and after, but not meanwhile. */
static void run_first(pacer *pool)
{
    task *due = queue_pop(&pool->waiting);
    pthread_mutex_unlock(&pool->lock);
    due->run(due->context);
    double now = clock_now();
    due->deadline = now - due->deadline > most_arrears ? now : due->deadline + pool->period;
    due->turn = due->deadline > now ? due->deadline : now;
    pthread_mutex_lock(&pool->lock);
    line_up(pool, due);
}

static void *run_until_stopped(void *context)
{
    pacer *pool = context;
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_stopping) {
        const task *first = (const task *)pool->waiting.first;
        if (first == NULL) {
            pthread_cond_wait(&pool->changed, &pool->lock);
        } else if (first->turn > clock_now()) {
            struct timespec until = clock_timespec(first->turn);
            pthread_cond_timedwait(&pool->changed, &pool->lock, &until);
        } else {
            run_first(pool);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

pacer *pacer_start(size_t threads, double period)
{
    pacer *pool = heap_zeroed(1, sizeof *pool);
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&pool->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&pool->lock, NULL);
    pool->period = period;
    pool->threads = heap_zeroed(threads, sizeof(pthread_t));
    pool->thread_count = threads;
    for (size_t i = 0; i < threads; i++) {
        pool->threads[i] = worker_spawn_thread(run_until_stopped, pool);
    }
    return pool;
}

void pacer_stop(pacer *pool)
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
    queue_free(&pool->waiting);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool->threads);
    free(pool);
}

void pacer_add(pacer *pool, void (*run)(void *context), void *context)
{
    task *added = heap_zeroed(1, sizeof *added);
    double now = clock_now();
    *added = (task){.run = run, .context = context, .deadline = now, .turn = now};
    pthread_mutex_lock(&pool->lock);
    line_up(pool, added);
    pthread_mutex_unlock(&pool->lock);
}
