/* Workers and the pacer, as appointments. Each may be late, so they meet in every order. */
#include "machine/machine.h"

#include "memory/heap.h"

struct worker {
    mailbox *done;
    queue waiting;
    job *under_way; /* it has run, but its answer is not in yet */
};

typedef struct task {
    queue_link link;
    void (*run)(void *context);
    void *context;
    double period, deadline;
} task;

struct pacer {
    queue tasks;
    double period;
};

static void advance(worker *crew)
{
    if (crew->under_way != NULL) {
        mailbox_post(crew->done, &crew->under_way->link);
        crew->under_way = NULL;
    } else {
        crew->under_way = heap_required(queue_pop(&crew->waiting));
        crew->under_way->run(crew->under_way);
    }
}

static bool is_busy(const worker *crew)
{
    return crew->under_way != NULL || crew->waiting.count > 0;
}

static void work_on(void *context)
{
    worker *crew = context;
    advance(crew);
    if (is_busy(crew)) {
        machine_call_after(machine_lateness(), work_on, crew);
    }
}

worker *worker_start(size_t threads, mailbox *done)
{
    (void)threads;
    worker *crew = heap_zeroed(1, sizeof *crew);
    crew->done = done;
    return crew;
}

void worker_stop(worker *crew)
{
    while (is_busy(crew)) {
        advance(crew);
    }
    machine_cancel(crew);
    free(crew);
}

void worker_give(worker *crew, job *work)
{
    if (!is_busy(crew)) {
        machine_call_after(machine_lateness(), work_on, crew);
    }
    queue_push(&crew->waiting, &work->link);
}

size_t worker_backlog(worker *crew)
{
    return crew->waiting.count;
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

pacer *pacer_start(size_t threads, double period)
{
    (void)threads;
    pacer *pool = heap_zeroed(1, sizeof *pool);
    pool->period = period;
    return pool;
}

void pacer_stop(pacer *pool)
{
    for (const queue_link *each = pool->tasks.first; each != NULL; each = each->next) {
        machine_cancel(each);
    }
    queue_free(&pool->tasks);
    free(pool);
}

void pacer_add(pacer *pool, void (*run)(void *context), void *context)
{
    task *added = heap_zeroed(1, sizeof *added);
    *added =
        (task){.run = run, .context = context, .period = pool->period, .deadline = machine.now};
    queue_push(&pool->tasks, &added->link);
    machine_call_after(machine_lateness(), run_task, added);
}
