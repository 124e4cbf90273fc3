/* The jobs that keep characters stored, and roles as the database has them. */
#include "server/hub/session.h"

#include "memory/heap.h"
#include "server/base/log.h"

#include <stdlib.h>
#include <string.h>

enum {
    LAST_TRIES = 10
};

static const double seconds_between_tries = 0.1;

typedef struct put_job {
    job work;
    storage *store;
    int64_t character;
    token_hash token;
    size_t size;
    uint8_t state[];
} put_job;

typedef struct grant {
    int64_t account;
    role rank;
} grant;

typedef struct flush_job {
    job work;
    hub *center;
    size_t count;
    bool is_written;
    char error[DATABASE_ERROR_SIZE];
    int64_t data_version;
    bool has_grants;
    grant *grants;
    size_t grant_count, grant_capacity;
} flush_job;

static void run_put(job *work)
{
    put_job *put = (put_job *)work;
    storage_put(put->store, put->character, &put->token, put->state, put->size);
}

static void finish_put(job *work)
{
    free(work);
}

void keeper_put(hub *center, int64_t character, const token_hash *token, const letter *state)
{
    size_t size = state == NULL ? 0 : state->size;
    put_job *put = heap_zeroed(1, sizeof *put + size);
    *put =
        (put_job){{.run = run_put, .finish = finish_put}, &center->store, character, *token, size};
    if (state != NULL) {
        memcpy(put->state, state->bytes, size);
    }
    worker_give(center->storekeeper, &put->work);
}

static void note_grant(void *context, int64_t account, const char *name, role rank)
{
    (void)name;
    flush_job *flush = context;
    HEAP_RESERVE(flush->grants, flush->grant_capacity, flush->grant_count + 1);
    flush->grants[flush->grant_count++] = (grant){account, rank};
}

static void run_flush(job *work)
{
    flush_job *flush = (flush_job *)work;
    storage *store = &flush->center->store;
    flush->count = store->unsaved_count;
    flush->is_written = storage_flush(store);
    memcpy(flush->error, store->db.error, sizeof flush->error);
    /* This changes when another program, such as `fray role`, has written. */
    int64_t version = database_number(&store->db, "PRAGMA data_version");
    if (version != flush->data_version && storage_each_privileged(store, note_grant, flush)) {
        flush->data_version = version;
        flush->has_grants = true;
    }
}

static void apply_grants(hub *center, const flush_job *flush)
{
    for (session *stay = session_next(center, NULL); stay != NULL;
         stay = session_next(center, stay)) {
        role rank = ROLE_PLAYER;
        for (size_t i = 0; i < flush->grant_count; i++) {
            rank = flush->grants[i].account == stay->account ? flush->grants[i].rank : rank;
        }
        if (rank != stay->who.rank) {
            stay->who.rank = rank;
            session_announce(stay);
            session_notify(stay, "Your role is now %s.", role_name(rank));
        }
    }
}

static void finish_flush(job *work)
{
    flush_job *flush = (flush_job *)work;
    hub *center = flush->center;
    if (flush->is_written && center->is_storage_failing) {
        log_line(LOG_LEVEL_INFO, "saving works again");
    } else if (!flush->is_written && !center->is_storage_failing) {
        log_line(LOG_LEVEL_ERROR, "cannot save, and will keep trying: %s", flush->error);
    }
    center->is_flushing = false;
    center->is_storage_failing = !flush->is_written;
    center->counters.saves += flush->is_written ? flush->count : 0;
    center->counters.failed_flushes += !flush->is_written;
    center->data_version = flush->data_version;
    if (flush->has_grants) {
        apply_grants(center, flush);
    }
    free(flush->grants);
    free(flush);
}

void keeper_flush(hub *center)
{
    if (center->is_flushing) {
        return;
    }
    center->is_flushing = true;
    center->flush_began = clock_now();
    flush_job *flush = heap_zeroed(1, sizeof *flush);
    flush->work = (job){.run = run_flush, .finish = finish_flush};
    flush->center = center;
    flush->data_version = center->data_version;
    worker_give(center->storekeeper, &flush->work);
}

bool keeper_finish(hub *center)
{
    storage *store = &center->store;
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
