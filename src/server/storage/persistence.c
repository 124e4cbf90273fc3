/* The jobs that write characters and read accounts' statuses on the storage thread. */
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
    int64_t character, revision;
    token_hash token;
    size_t size;
    uint8_t state[];
} put_job;

typedef struct put_flag_job {
    struct job job;
    storage *store;
    zone_flag flag;
} put_flag_job;

typedef struct end_tokens_job {
    struct job job;
    storage *store;
    int64_t account;
    bool is_done;
} end_tokens_job;

typedef struct flush_job {
    struct job job;
    struct persistence *persistence;
    size_t count;
    bool is_written;
    char error[DATABASE_ERROR_SIZE];
    int64_t data_version;
    bool has_statuses;
    buffer statuses;
} flush_job;

static void run_put(struct job *job)
{
    put_job *put = (put_job *)job;
    storage_put_token(put->store, put->character, &put->token);
    storage_put_character(put->store, &(character_save){.character = put->character,
                                                        .revision = put->revision,
                                                        .owner = put->store->self.id,
                                                        .state = put->state,
                                                        .size = put->size});
}

static void finish_put(struct job *job)
{
    free(job);
}

void persistence_save(struct persistence *persistence, int64_t character, const token_hash *token,
                      const void *state, size_t size)
{
    put_job *put = heap_zeroed(1, sizeof *put + size);
    *put = (put_job){{.run = run_put, .finish = finish_put},
                     &persistence->store,
                     character,
                     ++persistence->revision,
                     *token,
                     size};
    if (size > 0) {
        memcpy(put->state, state, size);
    }
    worker_pool_submit(persistence->thread, &put->job);
}

static void run_put_flag(struct job *job)
{
    put_flag_job *put = (put_flag_job *)job;
    storage_put_flag(put->store, put->flag.zone, put->flag.name, put->flag.value);
}

static void finish_put_flag(struct job *job)
{
    put_flag_job *put = (put_flag_job *)job;
    free(put->flag.zone);
    free(put->flag.name);
    free(put);
}

void persistence_save_flag(struct persistence *persistence, const char *zone, const char *name,
                           int64_t value)
{
    put_flag_job *put = heap_zeroed(1, sizeof *put);
    *put = (put_flag_job){{.run = run_put_flag, .finish = finish_put_flag},
                          &persistence->store,
                          {heap_text(zone), heap_text(name), value}};
    worker_pool_submit(persistence->thread, &put->job);
}

static void run_end_tokens(struct job *job)
{
    end_tokens_job *end = (end_tokens_job *)job;
    end->is_done = storage_end_tokens(end->store, end->account);
}

static void finish_end_tokens(struct job *job)
{
    if (!((end_tokens_job *)job)->is_done) {
        log_line(LOG_LEVEL_ERROR, "cannot read the database, so a sign-out has left tokens valid");
    }
    free(job);
}

void persistence_end_tokens(struct persistence *persistence, int64_t account)
{
    end_tokens_job *end = heap_zeroed(1, sizeof *end);
    *end = (end_tokens_job){.job = {.run = run_end_tokens, .finish = finish_end_tokens},
                            .store = &persistence->store,
                            .account = account};
    worker_pool_submit(persistence->thread, &end->job);
}

static void run_flush(struct job *job)
{
    flush_job *flush = (flush_job *)job;
    storage *store = &flush->persistence->store;
    flush->count = storage_count_unsaved_characters(store);
    flush->is_written = storage_flush(store, NULL) == STORAGE_OK;
    memcpy(flush->error, store->db.error, sizeof flush->error);
    int64_t version = flush->data_version;
    if (storage_statuses_changed(store, &version) &&
        storage_list_statuses(store, &flush->statuses)) {
        flush->data_version = version;
        flush->has_statuses = true;
    }
}

static int compare_accounts(const void *a, const void *b)
{
    int64_t first = ((const account_status *)a)->account;
    int64_t second = ((const account_status *)b)->account;
    return (first > second) - (first < second);
}

account_status persistence_account_status(const struct persistence *persistence, int64_t account)
{
    const buffer *listed = &persistence->statuses;
    account_status plain = {.account = account, .role = ROLE_PLAYER};
    if (listed->size == 0) {
        return plain;
    }
    const account_status *found =
        bsearch(&plain, listed->data, listed->size / sizeof plain, sizeof plain, compare_accounts);
    return found != NULL ? *found : plain;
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
    if (flush->has_statuses) {
        buffer_free(&persistence->statuses);
        persistence->statuses = flush->statuses;
        persistence->has_new_statuses = true;
    } else {
        buffer_free(&flush->statuses);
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
    if (!storage_open(&persistence->store, path, DATABASE_SERVE) ||
        !storage_join(&persistence->store) ||
        !storage_read_flags(&persistence->store, &persistence->stored_flags)) {
        log_line(LOG_LEVEL_ERROR, "cannot use %s: %s", persistence->store.db.name,
                 persistence->store.db.error);
        return false;
    }
    persistence->revision = database_number(&persistence->store.db,
                                            "SELECT coalesce(max(revision), 0) FROM characters");
    return true;
}

void persistence_close(struct persistence *persistence)
{
    storage_close(&persistence->store);
    zone_flags_free(&persistence->stored_flags);
    buffer_free(&persistence->statuses);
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
        if (storage_flush(store, NULL) == STORAGE_OK) {
            return true;
        }
        clock_sleep(seconds_between_tries);
    }
    log_line(LOG_LEVEL_ERROR, "cannot save: %s; characters whose latest play is lost: %zu",
             store->db.error, storage_count_unsaved_characters(store));
    return false;
}
