/*
 * The storage thread, as the hub's thread sees it. Saves are queued to it and written in batches,
 * and it notices when an account's role or password changes, also by another program.
 */
#ifndef SERVER_STORAGE_PERSISTENCE_H
#define SERVER_STORAGE_PERSISTENCE_H

#include "server/base/worker_pool.h"
#include "server/storage/storage.h"

/* What came of a flush. */
typedef struct flush_report {
    uint64_t number;
    double began;
    storage_result result;
    buffer lost;  /* the ids of characters that were saved but are no longer this node's */
    buffer nodes; /* in a cluster, every node_record; empty if they could not be read */
} flush_report;

struct persistence {
    storage store; /* only jobs on `thread` may use it, while that runs */
    worker_pool *thread;
    queue batch; /* jobs that put something, which persistence_commit has yet to submit */

    node_record status; /* what the next flush says of this node */
    bool is_flushing, is_failing, is_hurried;
    double flush_began;
    uint64_t flushes_begun;
    uint64_t last_written; /* the number of the last flush that succeeded */
    uint64_t saves, failed_flushes;
    void (*flushed)(void *context, const flush_report *report); /* called after each flush */
    void *context;

    zone_flag_list stored_flags; /* as they were when the database was opened */

    int64_t statuses_version;
    buffer statuses;       /* an array of account_status, from storage_list_statuses */
    bool has_new_statuses; /* set when that is replaced; whoever applies them clears it */
};

/* Logs why if it fails. Close it either way. */
bool persistence_open(struct persistence *persistence, const char *path, database_use use);
void persistence_close(struct persistence *persistence);

void persistence_start(struct persistence *persistence, mailbox *finished_jobs);

/* Stops the thread and writes what is left. False if some characters could not be written. */
bool persistence_stop(struct persistence *persistence);

/* These four add to the batch, and copy what they are given. */
void persistence_put(struct persistence *persistence, struct job *job);
void persistence_save(struct persistence *persistence, const character_save *save);
void persistence_save_flag(struct persistence *persistence, const char *zone, const char *name,
                           int64_t value);
void persistence_save_zone(struct persistence *persistence, const char *zone, int64_t copy,
                           int64_t epoch, int64_t players, bool is_released);

/*
 * Hands the batch to the thread as one job, so that no flush can write only a part of it. Starts a
 * flush too, if one has been hurried.
 */
void persistence_commit(struct persistence *persistence);

/* Asks for a flush without the usual wait, and returns the number that it will have. */
uint64_t persistence_hurry(struct persistence *persistence);

/* Starts writing all that is queued, unless the last flush is still under way. */
void persistence_flush(struct persistence *persistence);

/* Reads that are asked for after these three see what they did. All zeros is no token. */
void persistence_save_token(struct persistence *persistence, int64_t character,
                            const token_hash *token);
void persistence_end_token(struct persistence *persistence, int64_t character,
                           const token_hash *token);
void persistence_end_tokens(struct persistence *persistence, int64_t account);

account_status persistence_account_status(const struct persistence *persistence, int64_t account);

#endif
