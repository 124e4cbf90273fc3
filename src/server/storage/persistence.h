/*
 * The storage thread, as the hub's thread sees it. Saves are queued to it and written in batches,
 * and it notices when an account's role or password changes, also by another program.
 */
#ifndef SERVER_STORAGE_PERSISTENCE_H
#define SERVER_STORAGE_PERSISTENCE_H

#include "server/base/worker_pool.h"
#include "server/storage/storage.h"

struct persistence {
    storage store; /* only jobs on `thread` may use it, while that runs */
    worker_pool *thread;
    bool is_flushing, is_failing;
    double flush_began;
    uint64_t saves, failed_flushes;
    int64_t revision; /* of the latest save */

    zone_flag_list stored_flags; /* as they were when the database was opened */

    int64_t data_version;  /* SQLite's, when `statuses` was read */
    buffer statuses;       /* an array of account_status, from storage_list_statuses */
    bool has_new_statuses; /* set when that is replaced; whoever applies them clears it */
};

/* Logs why if it fails. Close it either way. */
bool persistence_open(struct persistence *persistence, const char *path);
void persistence_close(struct persistence *persistence);

void persistence_start(struct persistence *persistence, mailbox *finished_jobs);

/* Stops the thread and writes what is left. False if some characters could not be written. */
bool persistence_stop(struct persistence *persistence);

/* Queues a character for the next flush. With a size of 0, only its token is stored. */
void persistence_save(struct persistence *persistence, int64_t character, const token_hash *token,
                      const void *state, size_t size);

/* Queues a zone's flag for the next flush. The texts are copied. */
void persistence_save_flag(struct persistence *persistence, const char *zone, const char *name,
                           int64_t value);

/* Ends the tokens of all of an account's characters. */
void persistence_end_tokens(struct persistence *persistence, int64_t account);

/* Starts writing all that is queued, unless the last flush is still under way. */
void persistence_flush(struct persistence *persistence);

account_status persistence_account_status(const struct persistence *persistence, int64_t account);

#endif
