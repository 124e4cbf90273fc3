/* Runs tasks at a steady rate on a pool of threads. */
#include "server/base/scheduler.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/worker_pool.h"

#include <stdbool.h>
#include <stdlib.h>

static const double max_lag = 1;

typedef struct task {
    void (*run)(void *context);
    void *context;
    double deadline;
    double due_at; /* its deadline or, if it is late, when it last ran, so that late tasks take
                      turns */
} task;

struct scheduler {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    task *waiting; /* a binary min-heap, by `due_at` */
    size_t count, capacity;
    bool is_stopping;
    double period;
    pthread_t *threads;
    size_t thread_count;
};

static void enqueue(struct scheduler *scheduler, task added)
{
    task *heap = HEAP_RESERVE(scheduler->waiting, scheduler->capacity, scheduler->count + 1);
    size_t at = scheduler->count++;
    for (; at > 0 && added.due_at < heap[(at - 1) / 2].due_at; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = added;
    if (at == 0) {
        pthread_cond_broadcast(&scheduler->changed);
    }
}

static task dequeue(struct scheduler *scheduler)
{
    task *heap = scheduler->waiting;
    task first = heap[0];
    task last = heap[--scheduler->count];
    size_t at = 0;
    for (size_t child = 1; child < scheduler->count; at = child, child = 2 * at + 1) {
        child += child + 1 < scheduler->count && heap[child + 1].due_at < heap[child].due_at;
        if (last.due_at <= heap[child].due_at) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

/* Called with the lock held, which it releases while the task runs. */
static void run_first(struct scheduler *scheduler)
{
    task due = dequeue(scheduler);
    pthread_mutex_unlock(&scheduler->lock);
    due.run(due.context);
    double now = clock_now();
    due.deadline = now - due.deadline > max_lag ? now : due.deadline + scheduler->period;
    due.due_at = due.deadline > now ? due.deadline : now;
    pthread_mutex_lock(&scheduler->lock);
    enqueue(scheduler, due);
}

static void *run_until_stopped(void *context)
{
    struct scheduler *scheduler = context;
    pthread_mutex_lock(&scheduler->lock);
    while (!scheduler->is_stopping) {
        const task *first = scheduler->count > 0 ? scheduler->waiting : NULL;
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
    free(scheduler->waiting);
    pthread_cond_destroy(&scheduler->changed);
    pthread_mutex_destroy(&scheduler->lock);
    free(scheduler->threads);
    free(scheduler);
}

void scheduler_add(struct scheduler *scheduler, void (*run)(void *context), void *context)
{
    double now = clock_now();
    task added = (task){.run = run, .context = context, .deadline = now, .due_at = now};
    pthread_mutex_lock(&scheduler->lock);
    enqueue(scheduler, added);
    pthread_mutex_unlock(&scheduler->lock);
}
