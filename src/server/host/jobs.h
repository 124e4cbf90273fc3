/* A host's work that needs the database: it may be tried again, or wait for a flush. */
#ifndef SERVER_HOST_JOBS_H
#define SERVER_HOST_JOBS_H

#include "server/host/host.h"

typedef struct host_job host_job;

typedef struct host_job_type {
    size_t size;                                /* of its struct, which begins with a host_job */
    void (*run)(host_job *job, storage *store); /* on the storage thread; may be null */
    /* On the hub's. False has it run again in a moment. May be null. */
    bool (*finish)(host_job *job, struct host *host);
    void (*release)(host_job *job); /* frees what it owns; may be null */
} host_job_type;

struct host_job {
    struct job job;
    const host_job_type *type;
    struct host *host;
    uint64_t term;
    uint64_t flush; /* the last that had been written when it began, or the one that it awaits */
    double seconds; /* that it last took to run */
};

/* Returns a zeroed job to be filled in. It begins in the next host_jobs_start. */
void *host_job_add(struct host *host, const host_job_type *type);

/* The same, but it begins only when no job from host_job_add is waiting. */
void *host_job_add_last(struct host *host, const host_job_type *type);

/* This kind is only finished, once all that has been saved so far is in the database. */
void *host_job_after_flush(struct host *host, const host_job_type *type);

/* Call it between the zones' batches of messages, after persistence_commit. */
void host_jobs_start(struct host *host);

void host_jobs_retry(struct host *host);
void host_jobs_read_flush(struct host *host);
void host_jobs_cancel(struct host *host);

#endif
