/* The scheduler, worker pools and rate limits. Nothing here asserts how long anything takes. */
#include "support/test.h"

#include "server/base/clock.h"
#include "server/base/rate_limiter.h"
#include "server/base/scheduler.h"
#include "server/base/worker_pool.h"

#include <stdatomic.h>

enum {
    QUICK_TASKS = 5,
    ENOUGH_RUNS = 50,
    PARTS = 5,
    JOBS = 1000
};

static const double period = 0.001;

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

typedef struct counter {
    atomic_int runs;
    atomic_int inside;
    atomic_bool overlapped;
    atomic_bool is_held;      /* a run does not end while this is set */
    uint32_t sleep;           /* what each run asks for */
    _Atomic uint64_t periods; /* that it has run in or slept through */
} counter;

static uint32_t count_run(void *context, uint32_t slept)
{
    counter *task = context;
    if (task->inside++ > 0) {
        task->overlapped = true;
    }
    task->periods += slept + 1;
    task->runs++;
    while (task->is_held) {
        pause_briefly();
    }
    task->inside--;
    return task->sleep;
}

static void wait_for_runs(const counter *task, int runs)
{
    while (task->runs < runs) {
        pause_briefly();
    }
}

TEST(a_stuck_task_holds_up_no_other_and_is_not_run_twice)
{
    counter stuck = {.is_held = true};
    counter quick[QUICK_TASKS] = {0};
    struct scheduler *pool = scheduler_start(2, period);
    scheduler_add(pool, count_run, &stuck);
    wait_for_runs(&stuck, 1);
    for (int i = 0; i < QUICK_TASKS; i++) {
        scheduler_add(pool, count_run, &quick[i]);
    }
    for (int i = 0; i < QUICK_TASKS; i++) {
        wait_for_runs(&quick[i], ENOUGH_RUNS);
    }
    assert_int_equal(stuck.runs, 1);
    stuck.is_held = false;
    wait_for_runs(&stuck, ENOUGH_RUNS);
    scheduler_stop(pool);
    assert_false(stuck.overlapped);
}

TEST(a_task_never_runs_ahead_of_its_deadlines)
{
    counter task = {0};
    double start = clock_now();
    struct scheduler *pool = scheduler_start(4, period);
    scheduler_add(pool, count_run, &task);
    wait_for_runs(&task, ENOUGH_RUNS);
    scheduler_stop(pool);
    assert_true(task.runs <= 1 + (clock_now() - start) / period);
    assert_false(task.overlapped);
}

TEST(a_sleeping_task_runs_when_woken_and_learns_how_long_it_slept)
{
    counter sleeper = {.sleep = UINT32_MAX};
    counter steady = {0};
    double start = clock_now();
    struct scheduler *pool = scheduler_start(2, period);
    struct task *task = scheduler_add(pool, count_run, &sleeper);
    wait_for_runs(&sleeper, 1);
    scheduler_add(pool, count_run, &steady);
    wait_for_runs(&steady, ENOUGH_RUNS);
    assert_int_equal(sleeper.runs, 1);
    scheduler_wake(task);
    wait_for_runs(&sleeper, 2);
    scheduler_stop(pool);
    assert_int_equal(sleeper.runs, 2);
    assert_true(sleeper.periods <= 1 + (clock_now() - start) / period);
}

TEST(a_task_wakes_by_itself_when_its_sleep_is_over)
{
    counter napper = {.sleep = 9};
    struct scheduler *pool = scheduler_start(1, period);
    scheduler_add(pool, count_run, &napper);
    wait_for_runs(&napper, 3);
    scheduler_stop(pool);
    assert_int_equal(napper.periods, 1 + 10 * (napper.runs - 1));
}

TEST(a_task_that_is_woken_during_a_run_runs_again)
{
    counter sleeper = {.sleep = UINT32_MAX, .is_held = true};
    struct scheduler *pool = scheduler_start(2, period);
    struct task *task = scheduler_add(pool, count_run, &sleeper);
    wait_for_runs(&sleeper, 1);
    scheduler_wake(task);
    sleeper.is_held = false;
    wait_for_runs(&sleeper, 2);
    scheduler_stop(pool);
    assert_int_equal(sleeper.periods, 2);
}

TEST(a_removed_task_runs_no_more_and_the_others_go_on)
{
    counter counters[QUICK_TASKS] = {0};
    struct task *tasks[QUICK_TASKS];
    struct scheduler *pool = scheduler_start(2, period);
    for (int i = 0; i < QUICK_TASKS; i++) {
        tasks[i] = scheduler_add(pool, count_run, &counters[i]);
    }
    for (int i = 0; i + 1 < QUICK_TASKS; i++) {
        scheduler_remove(tasks[i]);
        int runs = counters[i].runs;
        assert_int_equal(counters[i].inside, 0);
        wait_for_runs(&counters[i + 1], counters[i + 1].runs + 5);
        assert_int_equal(counters[i].runs, runs);
    }
    scheduler_stop(pool);
}

TEST(a_pause_is_not_made_up_for)
{
    counter task = {0};
    struct scheduler *pool = scheduler_start(2, period);
    scheduler_set_paused(pool, true);
    scheduler_add(pool, count_run, &task);
    clock_sleep(ENOUGH_RUNS * period);
    assert_int_equal(task.runs, 0);
    double resumed = clock_now();
    scheduler_set_paused(pool, false);
    wait_for_runs(&task, ENOUGH_RUNS);
    scheduler_stop(pool);
    assert_true(task.runs <= 1 + (clock_now() - resumed) / period);
}

typedef struct numbered_job {
    struct job work;
    int *next;
    int number;
} numbered_job;

static void take_number(struct job *work)
{
    numbered_job *numbered = (numbered_job *)work;
    numbered->number = (*numbered->next)++;
}

typedef struct sharer {
    atomic_int begun, runs;
    int done[PARTS]; /* plain, so that ThreadSanitizer checks who may see these */
    int by_worker[PARTS];
    bool has_missed_part;
} sharer;

/* No part ends until three have begun, which takes three threads. */
static void do_part(void *context, size_t part, size_t worker)
{
    sharer *task = context;
    for (task->begun++; task->begun < 3;) {
        pause_briefly();
    }
    task->done[part]++;
    task->by_worker[worker]++;
}

static uint32_t share_parts(void *context, uint32_t slept)
{
    sharer *task = context;
    (void)slept;
    scheduler_share(PARTS, do_part, task);
    for (size_t part = 0; part < PARTS; part++) {
        task->has_missed_part |= task->done[part] != task->runs + 1;
    }
    task->runs++;
    return 0;
}

TEST(idle_threads_help_with_shared_work_and_each_part_is_done_once)
{
    sharer task = {0};
    struct scheduler *pool = scheduler_start(8, period);
    scheduler_add(pool, share_parts, &task);
    while (task.runs < ENOUGH_RUNS) {
        pause_briefly();
    }
    scheduler_stop(pool);
    assert_false(task.has_missed_part);
    int parts = 0;
    for (size_t worker = 0; worker < PARTS; worker++) {
        parts += task.by_worker[worker];
    }
    assert_int_equal(parts, PARTS * task.runs);
}

TEST(one_thread_runs_every_job_in_order_before_it_stops)
{
    static numbered_job jobs[JOBS];
    int next = 0;
    mailbox done;
    mailbox_open(&done, NULL, NULL);
    worker_pool *pool = worker_pool_start(1, &done);
    for (int i = 0; i < JOBS; i++) {
        jobs[i] = (numbered_job){.work.run = take_number, .next = &next};
        worker_pool_submit(pool, &jobs[i].work);
    }
    worker_pool_stop(pool);
    queue finished = mailbox_collect(&done);
    for (int i = 0; i < JOBS; i++) {
        assert_ptr_equal(queue_pop(&finished), &jobs[i]);
        assert_int_equal(jobs[i].number, i);
    }
    mailbox_close(&done);
}

static int take_all(rate_limiter *used, rate_limit limit, double now)
{
    int taken = 0;
    while (rate_limiter_take(used, limit, now)) {
        taken++;
    }
    return taken;
}

TEST(an_allowance_gives_its_burst_and_then_its_rate)
{
    const rate_limit limit = {100, 1};
    rate_limiter used = {0};
    assert_int_equal(take_all(&used, limit, 5000), 100);
    assert_int_equal(take_all(&used, limit, 5000.25), 25);
    rate_limiter_refund(&used, limit);
    assert_int_equal(take_all(&used, limit, 5000.25), 1);
    assert_int_equal(take_all(&used, limit, 9000), 100);
    assert_int_equal(take_all(&used, (rate_limit){0, 1}, 99000), 0);
    assert_int_equal(take_all(&used, limit, 0x1p40), 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stuck_task_holds_up_no_other_and_is_not_run_twice),
        cmocka_unit_test(a_task_never_runs_ahead_of_its_deadlines),
        cmocka_unit_test(a_sleeping_task_runs_when_woken_and_learns_how_long_it_slept),
        cmocka_unit_test(a_task_wakes_by_itself_when_its_sleep_is_over),
        cmocka_unit_test(a_task_that_is_woken_during_a_run_runs_again),
        cmocka_unit_test(a_removed_task_runs_no_more_and_the_others_go_on),
        cmocka_unit_test(a_pause_is_not_made_up_for),
        cmocka_unit_test(idle_threads_help_with_shared_work_and_each_part_is_done_once),
        cmocka_unit_test(one_thread_runs_every_job_in_order_before_it_stops),
        cmocka_unit_test(an_allowance_gives_its_burst_and_then_its_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
