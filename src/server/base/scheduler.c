/* Runs tasks at a steady rate on a pool of threads. */
#include "server/base/scheduler.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/worker_pool.h"

#include <stdbool.h>
#include <stdlib.h>

static const double max_lag = 1;

typedef struct task {
    queue_link link;
    void (*run)(void *context);
    void *context;
    double deadline;
    double due_at; /* its deadline or, if it is late, when it last ran, so that late tasks take
                      turns */
} task;

struct scheduler {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    queue waiting; /* sorted by `due_at` */
    bool is_stopping;
    double period;
    pthread_t *threads;
    size_t thread_count;
};

static void enqueue(struct scheduler *scheduler, task *next)
{
    queue *waiting = &scheduler->waiting;
    if (waiting->last == NULL || ((task *)waiting->last)->due_at <= next->due_at) {
        queue_push(waiting, &next->link);
    } else {
        queue_link **link = &waiting->first;
        while (((task *)*link)->due_at <= next->due_at) {
            link = &(*link)->next;
        }
        next->link.next = *link;
        *link = &next->link;
        waiting->count++;
    }
    if (waiting->first == &next->link) {
        pthread_cond_broadcast(&scheduler->changed);
    }
}

/* Called with the lock held, which it releases while the task runs. */
static void run_first(struct scheduler *scheduler)
{
    task *due = queue_pop(&scheduler->waiting);
    pthread_mutex_unlock(&scheduler->lock);
    due->run(due->context);
    double now = clock_now();
    due->deadline = now - due->deadline > max_lag ? now : due->deadline + scheduler->period;
    due->due_at = due->deadline > now ? due->deadline : now;
    pthread_mutex_lock(&scheduler->lock);
    enqueue(scheduler, due);
}

static void *run_until_stopped(void *context)
{
    struct scheduler *scheduler = context;
    pthread_mutex_lock(&scheduler->lock);
    while (!scheduler->is_stopping) {
        const task *first = (const task *)scheduler->waiting.first;
        if (first == NULL) {
            pthread_cond_wait(&scheduler->changed, &scheduler->lock);
        } else if (first->due_at > clock_now()) {
            struct timespec until = clock_timespec(first->due_at);
            pthread_cond_timedwait(&scheduler->changed, &scheduler->lock, &until);
        } else {
            run_first(scheduler);
        }
    }
    pthread_mutex_unlock(&scheduler->lock);
    return NULL;
}

struct scheduler *scheduler_start(size_t threads, double period)
{
    struct scheduler *scheduler = heap_zeroed(1, sizeof *scheduler);
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&scheduler->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&scheduler->lock, NULL);
    scheduler->period = period;
    scheduler->threads = heap_zeroed(threads, sizeof(pthread_t));
    scheduler->thread_count = threads;
    for (size_t i = 0; i < threads; i++) {
        scheduler->threads[i] = worker_spawn_thread(run_until_stopped, scheduler);
    }
    return scheduler;
}

void scheduler_stop(struct scheduler *scheduler)
{
    if (scheduler == NULL) {
        return;
    }
    pthread_mutex_lock(&scheduler->lock);
    scheduler->is_stopping = true;
    pthread_cond_broadcast(&scheduler->changed);
    pthread_mutex_unlock(&scheduler->lock);
    for (size_t i = 0; i < scheduler->thread_count; i++) {
        pthread_join(scheduler->threads[i], NULL);
    }
    queue_free(&scheduler->waiting);
    pthread_cond_destroy(&scheduler->changed);
    pthread_mutex_destroy(&scheduler->lock);
    free(scheduler->threads);
    free(scheduler);
}

void scheduler_add(struct scheduler *scheduler, void (*run)(void *context), void *context)
{
    task *added = heap_zeroed(1, sizeof *added);
    double now = clock_now();
    *added = (task){.run = run, .context = context, .deadline = now, .due_at = now};
    pthread_mutex_lock(&scheduler->lock);
    enqueue(scheduler, added);
    pthread_mutex_unlock(&scheduler->lock);
}
