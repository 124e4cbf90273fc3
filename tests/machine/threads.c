/*
 * Worker pools and the scheduler, as timers. Each may be late, so they interleave in every order.
 */
#include "machine/machine.h"

#include "memory/heap.h"

struct worker_pool {
    mailbox *done;
    queue waiting;
    struct job *under_way; /* it has run, but its answer is not in yet */
};

typedef struct task {
    queue_link link;
    void (*run)(void *context);
    void *context;
    double period, deadline;
} task;

struct scheduler {
    queue tasks;
    double period;
};

static void advance(worker_pool *pool)
{
    if (pool->under_way != NULL) {
        mailbox_post(pool->done, &pool->under_way->link);
        pool->under_way = NULL;
    } else {
        pool->under_way = heap_required(queue_pop(&pool->waiting));
        pool->under_way->run(pool->under_way);
    }
}

static bool is_busy(const worker_pool *pool)
{
    return pool->under_way != NULL || pool->waiting.count > 0;
}

static void work_on(void *context)
{
    worker_pool *pool = context;
    advance(pool);
    if (is_busy(pool)) {
        machine_call_after(machine_lateness(), work_on, pool);
    }
}

worker_pool *worker_pool_start(size_t threads, mailbox *done)
{
    (void)threads;
    worker_pool *pool = heap_zeroed(1, sizeof *pool);
    pool->done = done;
    return pool;
}

void worker_pool_stop(worker_pool *pool)
{
    while (is_busy(pool)) {
        advance(pool);
    }
    machine_cancel(pool);
    free(pool);
}

void worker_pool_submit(worker_pool *pool, struct job *job)
{
    if (!is_busy(pool)) {
        machine_call_after(machine_lateness(), work_on, pool);
    }
    queue_push(&pool->waiting, &job->link);
}

size_t worker_pool_backlog(worker_pool *pool)
{
    return pool->waiting.count;
}

static void run_task(void *context)
{
    task *due = context;
    due->run(due->context);
    if (machine.setup.after_tick != NULL) {
        machine.setup.after_tick(due->context);
    }
    due->deadline = machine.now - due->deadline > 1 ? machine.now : due->deadline + due->period;
    machine_call_after(due->deadline - machine.now + machine_lateness(), run_task, due);
}

struct scheduler *scheduler_start(size_t threads, double period)
{
    (void)threads;
    struct scheduler *scheduler = heap_zeroed(1, sizeof *scheduler);
    scheduler->period = period;
    return scheduler;
}

void scheduler_stop(struct scheduler *scheduler)
{
    for (const queue_link *each = scheduler->tasks.first; each != NULL; each = each->next) {
        machine_cancel(each);
    }
    queue_free(&scheduler->tasks);
    free(scheduler);
}

void scheduler_add(struct scheduler *scheduler, void (*run)(void *context), void *context)
{
    task *added = heap_zeroed(1, sizeof *added);
    *added = (task){
        .run = run, .context = context, .period = scheduler->period, .deadline = machine.now};
    queue_push(&scheduler->tasks, &added->link);
    machine_call_after(machine_lateness(), run_task, added);
}
