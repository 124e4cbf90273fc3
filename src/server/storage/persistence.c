/* The jobs that write characters and read roles on the storage thread. */
#include "server/storage/persistence.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/log.h"

#include <stdlib.h>
#include <string.h>

enum {
    LAST_TRIES = 10
};

static const double seconds_between_tries = 0.1;

typedef struct put_job {
    struct job job;
    storage *store;
    int64_t character;
    token_hash token;
    size_t size;
    uint8_t state[];
} put_job;

typedef struct flush_job {
    struct job job;
    struct persistence *persistence;
    size_t count;
    bool is_written;
    char error[DATABASE_ERROR_SIZE];
    int64_t data_version;
    bool has_roles;
    role_list roles;
} flush_job;

static void run_put(struct job *job)
{
    put_job *put = (put_job *)job;
    storage_put(put->store, put->character, &put->token, put->state, put->size);
}

static void finish_put(struct job *job)
{
    free(job);
}

void persistence_save(struct persistence *persistence, int64_t character, const token_hash *token,
                      const void *state, size_t size)
{
    put_job *put = heap_zeroed(1, sizeof *put + size);
    *put = (put_job){
        {.run = run_put, .finish = finish_put}, &persistence->store, character, *token, size};
    if (size > 0) {
        memcpy(put->state, state, size);
    }
    worker_pool_submit(persistence->thread, &put->job);
}

static void add_role(void *context, int64_t account, const char *name, enum role role)
{
    (void)name;
    role_list *roles = context;
    HEAP_RESERVE(roles->items, roles->capacity, roles->count + 1);
    roles->items[roles->count++] = (account_role){account, role};
}

static void run_flush(struct job *job)
{
    flush_job *flush = (flush_job *)job;
    storage *store = &flush->persistence->store;
    flush->count = store->unsaved_count;
    flush->is_written = storage_flush(store);
    memcpy(flush->error, store->db.error, sizeof flush->error);
    /* This changes when another program, such as `fray role`, has written. */
    int64_t version = database_number(&store->db, "PRAGMA data_version");
    if (version != flush->data_version && storage_each_privileged(store, add_role, &flush->roles)) {
        flush->data_version = version;
        flush->has_roles = true;
    }
}

enum role persistence_role_of(const struct persistence *persistence, int64_t account)
{
    for (size_t i = 0; i < persistence->roles.count; i++) {
        if (persistence->roles.items[i].account == account) {
            return persistence->roles.items[i].role;
        }
    }
    return ROLE_PLAYER;
}

static void finish_flush(struct job *job)
{
    flush_job *flush = (flush_job *)job;
    struct persistence *persistence = flush->persistence;
    if (flush->is_written && persistence->is_failing) {
        log_line(LOG_LEVEL_INFO, "saving works again");
    } else if (!flush->is_written && !persistence->is_failing) {
        log_line(LOG_LEVEL_ERROR, "cannot save, and will keep trying: %s", flush->error);
    }
    persistence->is_flushing = false;
    persistence->is_failing = !flush->is_written;
    persistence->saves += flush->is_written ? flush->count : 0;
    persistence->failed_flushes += !flush->is_written;
    persistence->data_version = flush->data_version;
    if (flush->has_roles) {
        free(persistence->roles.items);
        persistence->roles = flush->roles;
        persistence->has_new_roles = true;
    } else {
        free(flush->roles.items);
    }
    free(flush);
}

void persistence_flush(struct persistence *persistence)
{
    if (persistence->is_flushing) {
        return;
    }
    persistence->is_flushing = true;
    persistence->flush_began = clock_now();
    flush_job *flush = heap_zeroed(1, sizeof *flush);
    flush->job = (struct job){.run = run_flush, .finish = finish_flush};
    flush->persistence = persistence;
    flush->data_version = persistence->data_version;
    worker_pool_submit(persistence->thread, &flush->job);
}

bool persistence_open(struct persistence *persistence, const char *path)
{
    if (!storage_open(&persistence->store, path, DATABASE_SERVE)) {
        log_line(LOG_LEVEL_ERROR, "cannot use %s: %s", path, persistence->store.db.error);
        return false;
    }
    return true;
}

void persistence_close(struct persistence *persistence)
{
    storage_close(&persistence->store);
    free(persistence->roles.items);
}

void persistence_start(struct persistence *persistence, mailbox *finished_jobs)
{
    persistence->thread = worker_pool_start(1, finished_jobs);
}

bool persistence_stop(struct persistence *persistence)
{
    worker_pool_stop(persistence->thread);
    storage *store = &persistence->store;
    for (int i = 0; i < LAST_TRIES; i++) {
        if (storage_flush(store)) {
            return true;
        }
        clock_sleep(seconds_between_tries);
    }
    log_line(LOG_LEVEL_ERROR, "cannot save: %s; characters whose latest play is lost: %zu",
             store->db.error, store->unsaved_count);
    return false;
}
