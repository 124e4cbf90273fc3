/* Starting, retrying and cancelling a host's jobs. */
#include "server/host/jobs.h"

#include "memory/heap.h"
#include "server/base/clock.h"

#include <stdlib.h>

/*
 * The flush that renews the lease waits behind the jobs that are under way. So when a whole host's
 * players come at once, only so many begin, and fewer if the database is slow or far away.
 */
static const size_t max_under_way = 32;
static const double max_seconds_under_way = 0.1;

/* The weight of the latest job in the moving average. */
static const double smoothing = 0.25;

static void free_job(host_job *job)
{
    if (job->type->release != NULL) {
        job->type->release(job);
    }
    free(job);
}

static void conclude(host_job *job)
{
    if (job->term != job->host->term || job->type->finish == NULL ||
        job->type->finish(job, job->host)) {
        free_job(job);
    } else {
        queue_push(&job->host->delayed, &job->job.link);
    }
}

static void run(struct job *base)
{
    host_job *job = (host_job *)base;
    double began = clock_now();
    if (job->type->run != NULL) {
        job->type->run(job, &job->host->persistence->store);
    }
    job->seconds = clock_now() - began;
}

static void finish(struct job *base)
{
    host_job *job = (host_job *)base;
    job->host->jobs_under_way--;
    job->host->seconds_per_job += smoothing * (job->seconds - job->host->seconds_per_job);
    conclude(job);
}

static host_job *create(struct host *host, const host_job_type *type, queue *list)
{
    host_job *job = heap_zeroed(1, type->size);
    *job = (host_job){{.run = run, .finish = finish}, type, host, host->term, 0, 0};
    queue_push(list, &job->job.link);
    mailbox_wake(host->cluster->inbox);
    return job;
}

void *host_job_add(struct host *host, const host_job_type *type)
{
    return create(host, type, &host->ready);
}

void *host_job_add_last(struct host *host, const host_job_type *type)
{
    return create(host, type, &host->backlog);
}

void *host_job_after_flush(struct host *host, const host_job_type *type)
{
    host_job *job = create(host, type, &host->awaiting_flush);
    job->flush = persistence_hurry(host->persistence);
    return job;
}

static bool has_room(const struct host *host)
{
    return host->jobs_under_way < max_under_way &&
           (double)host->jobs_under_way * host->seconds_per_job < max_seconds_under_way;
}

void host_jobs_start(struct host *host)
{
    while (host->ready.count + host->backlog.count > 0 && has_room(host)) {
        host_job *job = queue_pop(host->ready.count > 0 ? &host->ready : &host->backlog);
        job->flush = host->persistence->last_written;
        host->jobs_under_way++;
        worker_pool_submit(host->persistence->thread, &job->job);
    }
}

void host_jobs_retry(struct host *host)
{
    while (host->delayed.count > 0) {
        queue_push(&host->ready, queue_pop(&host->delayed));
    }
}

void host_jobs_read_flush(struct host *host)
{
    queue *waiting = &host->awaiting_flush;
    while (waiting->count > 0 &&
           ((host_job *)waiting->first)->flush <= host->persistence->last_written) {
        conclude(queue_pop(waiting));
    }
}

void host_jobs_cancel(struct host *host)
{
    queue *lists[] = {&host->ready, &host->backlog, &host->delayed, &host->awaiting_flush};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        while (lists[i]->count > 0) {
            free_job(queue_pop(lists[i]));
        }
    }
    host->term++;
}
