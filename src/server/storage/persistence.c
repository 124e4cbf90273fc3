/* The jobs that put and flush saves, and read accounts' statuses, on the storage thread. */
#include "server/storage/persistence.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/log.h"

#include <stdlib.h>
#include <string.h>

static const double seconds_of_last_tries = 2, seconds_between_tries = 0.1;

typedef struct batch_job {
    struct job job;
    queue jobs;
} batch_job;

typedef struct put_job {
    struct job job;
    storage *store;
    character_save save;
    uint8_t bytes[]; /* its state, and then its zone's id */
} put_job;

typedef struct put_zone_job {
    struct job job;
    storage *store;
    int64_t copy, epoch, players;
    bool is_released;
    char zone[];
} put_zone_job;

typedef struct put_token_job {
    struct job job;
    storage *store;
    void (*put)(storage *store, int64_t character, const token_hash *token);
    int64_t character;
    token_hash token;
} put_token_job;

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
    node_record status;
    size_t count;
    flush_report report;
    char error[DATABASE_ERROR_SIZE];
    int64_t statuses_version;
    bool has_statuses;
    buffer statuses;
} flush_job;

static void run_batch(struct job *job)
{
    for (queue_link *each = ((batch_job *)job)->jobs.first; each != NULL; each = each->next) {
        ((struct job *)each)->run((struct job *)each);
    }
}

static void finish_batch(struct job *job)
{
    batch_job *batch = (batch_job *)job;
    for (struct job *each = NULL; (each = queue_pop(&batch->jobs)) != NULL;) {
        each->finish(each);
    }
    free(batch);
}

void persistence_put(struct persistence *persistence, struct job *job)
{
    queue_push(&persistence->batch, &job->link);
}

static void submit_batch(struct persistence *persistence)
{
    if (persistence->batch.count > 0) {
        batch_job *batch = heap_zeroed(1, sizeof *batch);
        *batch = (batch_job){{.run = run_batch, .finish = finish_batch}, persistence->batch};
        persistence->batch = (queue){0};
        worker_pool_submit(persistence->thread, &batch->job);
    }
}

static void run_put(struct job *job)
{
    put_job *put = (put_job *)job;
    storage_put_character(put->store, &put->save);
}

void persistence_save(struct persistence *persistence, const character_save *save)
{
    size_t zone_size = strlen(save->zone) + 1;
    put_job *put = heap_zeroed(1, sizeof *put + save->size + zone_size);
    *put = (put_job){{.run = run_put, .finish = job_free}, &persistence->store, *save};
    if (save->size > 0) {
        put->save.state = memcpy(put->bytes, save->state, save->size);
    }
    put->save.zone = memcpy(put->bytes + save->size, save->zone, zone_size);
    persistence_put(persistence, &put->job);
}

static void run_put_zone(struct job *job)
{
    put_zone_job *put = (put_zone_job *)job;
    storage_put_zone(put->store, put->zone, put->copy, put->epoch, put->players, put->is_released);
}

void persistence_save_zone(struct persistence *persistence, const char *zone, int64_t copy,
                           int64_t epoch, int64_t players, bool is_released)
{
    size_t size = strlen(zone) + 1;
    put_zone_job *put = heap_zeroed(1, sizeof *put + size);
    *put = (put_zone_job){{.run = run_put_zone, .finish = job_free},
                          &persistence->store,
                          copy,
                          epoch,
                          players,
                          is_released};
    memcpy(put->zone, zone, size);
    persistence_put(persistence, &put->job);
}

static void run_put_token(struct job *job)
{
    put_token_job *put = (put_token_job *)job;
    put->put(put->store, put->character, &put->token);
}

static void submit_token(struct persistence *persistence, put_token_job fields)
{
    put_token_job *put = heap_zeroed(1, sizeof *put);
    *put = fields;
    put->job = (struct job){.run = run_put_token, .finish = job_free};
    put->store = &persistence->store;
    worker_pool_submit(persistence->thread, &put->job);
}

void persistence_save_token(struct persistence *persistence, int64_t character,
                            const token_hash *token)
{
    submit_token(
        persistence,
        (put_token_job){.put = storage_put_token, .character = character, .token = *token});
}

void persistence_end_token(struct persistence *persistence, int64_t character,
                           const token_hash *token)
{
    submit_token(
        persistence,
        (put_token_job){.put = storage_end_token, .character = character, .token = *token});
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
    persistence_put(persistence, &put->job);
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
    flush_report *report = &flush->report;
    storage *store = &flush->persistence->store;
    store->self.content = flush->status.content;
    store->self.is_on_bus = flush->status.is_on_bus;
    store->self.connections = flush->status.connections;
    flush->count = storage_count_unsaved_characters(store);
    report->result = storage_flush(store, &report->lost);
    memcpy(flush->error, store->db.error, sizeof flush->error);
    if (store->is_shared && report->result == STORAGE_OK &&
        !storage_list_nodes(store, &report->nodes)) {
        report->nodes.size = 0;
    }
    flush->has_statuses = storage_statuses_changed(store, &flush->statuses_version) &&
                          storage_list_statuses(store, &flush->statuses);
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

static void count_flush(struct persistence *persistence, const flush_job *flush)
{
    bool is_written = flush->report.result == STORAGE_OK;
    bool has_failed = flush->report.result == STORAGE_FAILED;
    if (is_written && persistence->is_failing) {
        log_line(LOG_LEVEL_INFO, "saving works again");
    } else if (has_failed && !persistence->is_failing) {
        log_line(LOG_LEVEL_ERROR, "cannot save, and will keep trying: %s", flush->error);
    }
    persistence->is_flushing = false;
    persistence->is_failing = has_failed;
    persistence->saves += is_written ? flush->count : 0;
    persistence->failed_flushes += has_failed;
    persistence->last_written = is_written ? flush->report.number : persistence->last_written;
}

static void finish_flush(struct job *job)
{
    flush_job *flush = (flush_job *)job;
    struct persistence *persistence = flush->persistence;
    count_flush(persistence, flush);
    if (flush->has_statuses) {
        buffer_free(&persistence->statuses);
        persistence->statuses = flush->statuses;
        persistence->statuses_version = flush->statuses_version;
        persistence->has_new_statuses = true;
    } else {
        buffer_free(&flush->statuses);
    }
    persistence->flushed(persistence->context, &flush->report);
    buffer_free(&flush->report.lost);
    buffer_free(&flush->report.nodes);
    free(flush);
}

void persistence_flush(struct persistence *persistence)
{
    submit_batch(persistence);
    if (persistence->is_flushing) {
        return;
    }
    persistence->is_flushing = true;
    persistence->is_hurried = false;
    persistence->flush_began = clock_now();
    flush_job *flush = heap_zeroed(1, sizeof *flush);
    *flush = (flush_job){
        .job = {.run = run_flush, .finish = finish_flush},
        .persistence = persistence,
        .status = persistence->status,
        .report = {.number = ++persistence->flushes_begun, .began = persistence->flush_began},
        .statuses_version = persistence->statuses_version,
    };
    worker_pool_submit(persistence->thread, &flush->job);
}

uint64_t persistence_hurry(struct persistence *persistence)
{
    persistence->is_hurried = true;
    return persistence->flushes_begun + 1;
}

void persistence_commit(struct persistence *persistence)
{
    (persistence->is_hurried ? persistence_flush : submit_batch)(persistence);
}

bool persistence_open(struct persistence *persistence, const char *path, database_use use)
{
    if (!storage_open(&persistence->store, path, use) ||
        !storage_read_flags(&persistence->store, &persistence->stored_flags)) {
        log_line(LOG_LEVEL_ERROR, "cannot use %s: %s", persistence->store.db.name,
                 persistence->store.db.error);
        return false;
    }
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
    submit_batch(persistence);
    worker_pool_stop(persistence->thread);
    storage *store = &persistence->store;
    storage_result result = storage_flush(store, NULL);
    double give_up_at = clock_now() + seconds_of_last_tries;
    while (result == STORAGE_FAILED && clock_now() < give_up_at) {
        clock_sleep(seconds_between_tries);
        result = storage_flush(store, NULL);
    }
    if (result != STORAGE_OK) {
        log_line(LOG_LEVEL_ERROR, "cannot save: %s; characters whose latest play is lost: %zu",
                 result == STORAGE_EVICTED ? "another server has taken over" : store->db.error,
                 storage_count_unsaved_characters(store));
    }
    return result == STORAGE_OK;
}
