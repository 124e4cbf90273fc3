/*
 * Worker pools and the scheduler, as timers. Each may be late, so they interleave in every order.
 */
#include "machine/machine.h"

#include "machine/fiber.h"
#include "memory/heap.h"
#include "server/base/cadence.h"

struct worker_pool {
    machine_node *node;
    mailbox *done;
    queue waiting;
    struct job *under_way; /* its answer is not in yet */
    struct fiber *fiber;   /* null if its jobs never wait */
    bool is_waiting, is_stopping;
    double wait;
};

struct task {
    queue_link link;
    struct scheduler *scheduler;
    task_function *run;
    void *context;
    cadence timing;
    bool is_woken;
};

struct scheduler {
    machine_node *node;
    queue tasks;
    double period;
    bool is_paused;
    double paused_at;
};

static worker_pool *working; /* whose job is running on its fiber */

static void run_jobs(void *context)
{
    worker_pool *pool = context;
    for (;;) {
        pool->under_way->run(pool->under_way);
        fiber_yield(pool->fiber);
    }
}

bool machine_wait(double seconds)
{
    worker_pool *pool = working;
    if (pool == NULL || pool->is_stopping) {
        return false;
    }
    pool->is_waiting = true;
    pool->wait = seconds;
    fiber_yield(pool->fiber);
    return true;
}

static void run_job(worker_pool *pool)
{
    pool->is_waiting = false;
    if (pool->fiber == NULL) {
        pool->under_way->run(pool->under_way);
    } else {
        working = pool;
        fiber_resume(pool->fiber);
        working = NULL;
    }
}

static void advance(worker_pool *pool)
{
    if (pool->under_way == NULL) {
        pool->under_way = heap_required(queue_pop(&pool->waiting));
        run_job(pool);
    } else if (pool->is_waiting) {
        run_job(pool);
    } else {
        mailbox_post(pool->done, &pool->under_way->link);
        pool->under_way = NULL;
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
        machine_call_on(pool->node, pool->is_waiting ? pool->wait : machine_lateness(), work_on,
                        pool);
    }
}

worker_pool *worker_pool_start(size_t threads, mailbox *done)
{
    (void)threads;
    worker_pool *pool = heap_zeroed(1, sizeof *pool);
    pool->node = machine.running;
    pool->done = done;
    if (pool->node != NULL && pool->node->is_in_cluster) {
        pool->fiber = fiber_create(run_jobs, pool);
    }
    return pool;
}

void worker_pool_stop(worker_pool *pool)
{
    pool->is_stopping = true;
    while (is_busy(pool)) {
        advance(pool);
    }
    machine_cancel(pool);
    if (pool->fiber != NULL) {
        fiber_destroy(pool->fiber);
    }
    free(pool);
}

void worker_pool_submit(worker_pool *pool, struct job *job)
{
    if (!is_busy(pool)) {
        machine_call_on(pool->node, machine_lateness(), work_on, pool);
    }
    queue_push(&pool->waiting, &job->link);
}

size_t worker_pool_backlog(worker_pool *pool)
{
    return pool->waiting.count;
}

static void run_task(void *context);

static void plan_run(struct task *task)
{
    if (!task->scheduler->is_paused) {
        double delay = cadence_deadline(&task->timing) - machine.now;
        machine_call_on(task->scheduler->node, delay + machine_lateness(), run_task, task);
    }
}

static void run_task(void *context)
{
    struct task *due = context;
    due->is_woken = false;
    if (machine.setup.before_tick != NULL) {
        machine.setup.before_tick(due->context);
    }
    uint32_t sleep = due->run(due->context, due->timing.sleep);
    if (machine.setup.after_tick != NULL) {
        machine.setup.after_tick(due->context);
    }
    cadence_advance(&due->timing, machine.now, due->is_woken ? 0 : sleep);
    plan_run(due);
}

static double time_of(const struct scheduler *scheduler)
{
    return scheduler->is_paused ? scheduler->paused_at : machine.now;
}

struct scheduler *scheduler_start(size_t threads, double period)
{
    (void)threads;
    struct scheduler *scheduler = heap_zeroed(1, sizeof *scheduler);
    scheduler->node = machine.running;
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

void scheduler_set_paused(struct scheduler *scheduler, bool is_paused)
{
    double time_paused = machine.now - time_of(scheduler);
    if (is_paused == scheduler->is_paused) {
        return;
    }
    scheduler->is_paused = is_paused;
    scheduler->paused_at = machine.now;
    for (queue_link *each = scheduler->tasks.first; each != NULL; each = each->next) {
        struct task *task = (struct task *)each;
        task->timing.next += time_paused;
        machine_cancel(task);
        plan_run(task);
    }
}

struct task *scheduler_add(struct scheduler *scheduler, task_function *run, void *context)
{
    struct task *added = heap_zeroed(1, sizeof *added);
    *added = (struct task){.scheduler = scheduler,
                           .run = run,
                           .context = context,
                           .timing = {.period = scheduler->period, .next = time_of(scheduler)}};
    queue_push(&scheduler->tasks, &added->link);
    plan_run(added);
    return added;
}

void scheduler_remove(struct task *task)
{
    queue *tasks = &task->scheduler->tasks;
    for (size_t left = tasks->count; left > 0; left--) {
        struct task *each = queue_pop(tasks);
        if (each != task) {
            queue_push(tasks, &each->link);
        }
    }
    machine_cancel(task);
    free(task);
}

void scheduler_wake(struct task *task)
{
    if (!task->is_woken && task->timing.sleep > 0) {
        cadence_wake(&task->timing, time_of(task->scheduler));
        machine_cancel(task);
        plan_run(task);
    }
    task->is_woken = true;
}

/* Backward, and each on a worker of its own, since neither may matter. */
void scheduler_share(size_t count, part_function *run, void *context)
{
    for (size_t part = count; part-- > 0;) {
        run(context, part, part);
    }
}
