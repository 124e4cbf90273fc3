/* Runs tasks at a steady rate on a pool of threads. */
#include "server/base/scheduler.h"

#include "memory/heap.h"
#include "server/base/cadence.h"
#include "server/base/clock.h"
#include "server/base/worker_pool.h"

#include <stdatomic.h>
#include <stdlib.h>

struct task {
    struct scheduler *scheduler;
    task_function *run;
    void *context;
    cadence timing;
    double due_at;   /* its deadline or, if it is late, when it last ran, so late ones take turns */
    size_t position; /* in the heap, unless it is running */
    bool is_running, is_removed;
    atomic_bool is_woken; /* since its last run began. Only the first to set it takes the lock */
};

/* The work of one call of scheduler_share. */
typedef struct shared_work {
    struct shared_work *next;
    part_function *run;
    void *context;
    size_t count;
    atomic_size_t taken;    /* parts; it runs past `count` */
    size_t joined, helping; /* threads: all so far, and the others that are still at it */
} shared_work;

struct scheduler {
    pthread_mutex_t lock;
    pthread_cond_t changed, run_ended;
    struct task **waiting; /* a binary min-heap, by `due_at` */
    size_t count, capacity;
    shared_work *shared; /* a list */
    bool is_stopping, is_paused;
    double paused_at, time_paused;
    double period;
    pthread_t *threads;
    size_t thread_count;
};

static _Thread_local struct scheduler *own_scheduler; /* of the threads in a pool */

/* The clock that deadlines are on. It stands still during a pause. */
static double time_of(const struct scheduler *scheduler)
{
    return (scheduler->is_paused ? scheduler->paused_at : clock_now()) - scheduler->time_paused;
}

static void put(struct scheduler *scheduler, size_t position, struct task *task)
{
    scheduler->waiting[position] = task;
    task->position = position;
}

/* Puts a task in the heap's free place `at`, or as far above or below that as it belongs. */
static void sift(struct scheduler *scheduler, size_t at, struct task *task)
{
    struct task **heap = scheduler->waiting;
    for (; at > 0 && task->due_at < heap[(at - 1) / 2]->due_at; at = (at - 1) / 2) {
        put(scheduler, at, heap[(at - 1) / 2]);
    }
    for (size_t child = 2 * at + 1; child < scheduler->count; at = child, child = 2 * at + 1) {
        child += child + 1 < scheduler->count && heap[child + 1]->due_at < heap[child]->due_at;
        if (task->due_at <= heap[child]->due_at) {
            break;
        }
        put(scheduler, at, heap[child]);
    }
    put(scheduler, at, task);
}

static void enqueue(struct scheduler *scheduler, struct task *task)
{
    task->due_at = fmax(cadence_deadline(&task->timing), time_of(scheduler));
    scheduler->waiting =
        heap_grow(scheduler->waiting, &scheduler->capacity, scheduler->count + 1, sizeof(void *));
    sift(scheduler, scheduler->count++, task);
    if (task->position == 0) {
        pthread_cond_broadcast(&scheduler->changed);
    }
}

static void dequeue(struct scheduler *scheduler, const struct task *task)
{
    struct task *last = scheduler->waiting[--scheduler->count];
    if (last != task) {
        sift(scheduler, task->position, last);
    }
}

/* Called with the lock held, which it releases while the task runs. */
static void run_task(struct scheduler *scheduler, struct task *task)
{
    dequeue(scheduler, task);
    task->is_running = true;
    task->is_woken = false;
    pthread_mutex_unlock(&scheduler->lock);
    uint32_t sleep = task->run(task->context, task->timing.sleep);
    pthread_mutex_lock(&scheduler->lock);
    task->is_running = false;
    if (task->is_removed) {
        pthread_cond_broadcast(&scheduler->run_ended);
    } else {
        cadence_advance(&task->timing, time_of(scheduler), task->is_woken ? 0 : sleep);
        enqueue(scheduler, task);
    }
}

static void run_parts(shared_work *work, size_t worker)
{
    for (size_t part; (part = work->taken++) < work->count;) {
        work->run(work->context, part, worker);
    }
}

/* As run_task does, it releases the lock meanwhile. False if no work needs help. */
static bool help(struct scheduler *scheduler)
{
    shared_work *work = scheduler->shared;
    while (work != NULL && (work->taken >= work->count || work->joined == work->count)) {
        work = work->next;
    }
    if (work == NULL) {
        return false;
    }
    size_t worker = work->joined++;
    work->helping++;
    pthread_mutex_unlock(&scheduler->lock);
    run_parts(work, worker);
    pthread_mutex_lock(&scheduler->lock);
    work->helping--;
    pthread_cond_broadcast(&scheduler->run_ended);
    return true;
}

static void wait_for_change(struct scheduler *scheduler, const struct task *next)
{
    if (next == NULL) {
        pthread_cond_wait(&scheduler->changed, &scheduler->lock);
    } else {
        struct timespec until = clock_timespec(next->due_at + scheduler->time_paused);
        pthread_cond_timedwait(&scheduler->changed, &scheduler->lock, &until);
    }
}

static void *run_until_stopped(void *context)
{
    struct scheduler *scheduler = context;
    own_scheduler = scheduler;
    pthread_mutex_lock(&scheduler->lock);
    while (!scheduler->is_stopping) {
        bool has_next = scheduler->count > 0 && !scheduler->is_paused;
        struct task *next = has_next ? scheduler->waiting[0] : NULL;
        if (next != NULL && next->due_at <= time_of(scheduler)) {
            run_task(scheduler, next);
        } else if (!help(scheduler)) {
            wait_for_change(scheduler, next);
        }
    }
    pthread_mutex_unlock(&scheduler->lock);
    return NULL;
}

void scheduler_share(size_t count, part_function *run, void *context)
{
    struct scheduler *scheduler = own_scheduler;
    shared_work work = {.run = run, .context = context, .count = count, .joined = 1};
    if (count < 2) {
        run_parts(&work, 0);
        return;
    }
    pthread_mutex_lock(&scheduler->lock);
    work.next = scheduler->shared;
    scheduler->shared = &work;
    pthread_cond_broadcast(&scheduler->changed);
    pthread_mutex_unlock(&scheduler->lock);

    run_parts(&work, 0);

    pthread_mutex_lock(&scheduler->lock);
    while (work.helping > 0) {
        pthread_cond_wait(&scheduler->run_ended, &scheduler->lock);
    }
    shared_work **link = &scheduler->shared;
    while (*link != &work) {
        link = &(*link)->next;
    }
    *link = work.next;
    pthread_mutex_unlock(&scheduler->lock);
}

struct scheduler *scheduler_start(size_t threads, double period)
{
    struct scheduler *scheduler = heap_zeroed(1, sizeof *scheduler);
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&scheduler->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_cond_init(&scheduler->run_ended, NULL);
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
    for (size_t i = 0; i < scheduler->count; i++) {
        free(scheduler->waiting[i]);
    }
    free(scheduler->waiting);
    pthread_cond_destroy(&scheduler->changed);
    pthread_cond_destroy(&scheduler->run_ended);
    pthread_mutex_destroy(&scheduler->lock);
    free(scheduler->threads);
    free(scheduler);
}

void scheduler_set_paused(struct scheduler *scheduler, bool is_paused)
{
    pthread_mutex_lock(&scheduler->lock);
    double now = clock_now();
    scheduler->time_paused += scheduler->is_paused ? now - scheduler->paused_at : 0;
    scheduler->paused_at = now;
    scheduler->is_paused = is_paused;
    pthread_cond_broadcast(&scheduler->changed);
    pthread_mutex_unlock(&scheduler->lock);
}

struct task *scheduler_add(struct scheduler *scheduler, task_function *run, void *context)
{
    struct task *task = heap_zeroed(1, sizeof *task);
    task->scheduler = scheduler;
    task->run = run;
    task->context = context;
    pthread_mutex_lock(&scheduler->lock);
    task->timing = (cadence){.period = scheduler->period, .next = time_of(scheduler)};
    enqueue(scheduler, task);
    pthread_mutex_unlock(&scheduler->lock);
    return task;
}

void scheduler_remove(struct task *task)
{
    struct scheduler *scheduler = task->scheduler;
    pthread_mutex_lock(&scheduler->lock);
    task->is_removed = true;
    if (!task->is_running) {
        dequeue(scheduler, task);
    }
    while (task->is_running) {
        pthread_cond_wait(&scheduler->run_ended, &scheduler->lock);
    }
    pthread_mutex_unlock(&scheduler->lock);
    free(task);
}

void scheduler_wake(struct task *task)
{
    if (atomic_exchange(&task->is_woken, true)) {
        return;
    }
    struct scheduler *scheduler = task->scheduler;
    pthread_mutex_lock(&scheduler->lock);
    if (!task->is_running && task->timing.sleep > 0) {
        dequeue(scheduler, task);
        cadence_wake(&task->timing, time_of(scheduler));
        enqueue(scheduler, task);
    }
    pthread_mutex_unlock(&scheduler->lock);
}
