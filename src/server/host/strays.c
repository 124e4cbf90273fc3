/* Finding and releasing the rows of characters that never arrived. */
#include "server/host/strays.h"

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/host/resident.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* In seconds. A host that is alive repeats a handover far more often. */
static const double interval = 15;

typedef struct search_job {
    host_job base;
    buffer owned; /* of character_save */
} search_job;

static int by_character(const void *left, const void *right)
{
    const character_save *a = left;
    const character_save *b = right;
    return (a->character > b->character) - (a->character < b->character);
}

static bool was_stray(const struct host *host, const character_save *row)
{
    size_t count = host->strays.size / sizeof *row;
    const character_save *then =
        count > 0 ? bsearch(row, host->strays.data, count, sizeof *row, by_character) : NULL;
    return then != NULL && then->epoch == row->epoch && then->revision == row->revision;
}

static void run_search(host_job *job, storage *store)
{
    storage_list_owned(store, &((search_job *)job)->owned);
}

static bool finish_search(host_job *job, struct host *host)
{
    const buffer *owned = &((search_job *)job)->owned;
    const character_save *rows = (const character_save *)owned->data;
    buffer strays = {0};
    for (size_t i = 0; i < owned->size / sizeof *rows; i++) {
        if (resident_find(host, rows[i].character) != NULL) {
            continue;
        }
        if (was_stray(host, &rows[i])) {
            log_line(LOG_LEVEL_WARNING, "character %" PRId64 " never arrived, and is released",
                     rows[i].character);
            persistence_save(host->persistence, &rows[i]);
        } else {
            buffer_add(&strays, &rows[i], sizeof *rows);
        }
    }
    buffer_free(&host->strays);
    host->strays = strays;
    host->find_strays_at = clock_now() + interval;
    return true;
}

static void release_search(host_job *job)
{
    buffer_free(&((search_job *)job)->owned);
}

void strays_sweep(struct host *host, double now)
{
    static const host_job_type type = {sizeof(search_job), run_search, finish_search,
                                       release_search};
    if (host->zones->is_paused) {
        host->strays.size = 0; /* they may only be waiting for the bus */
    } else if (now >= host->find_strays_at && !cluster_is_alone(host->cluster)) {
        host->find_strays_at = INFINITY;
        host_job_add(host, &type);
    }
}
