/* It keeps no list between scans, so files from earlier runs of the server count too. */
#include "server/zones/pruner.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/log.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A large folder is scanned less often, so that scanning takes about this share of the time. */
static const double max_load = 0.01;
static const double min_interval = 1, max_interval = 60; /* seconds */

typedef struct stored_file {
    char *name;
    double modified; /* seconds since 1970 */
    uint64_t size;
} stored_file;

typedef struct listing {
    stored_file *files;
    size_t count, capacity;
    uint64_t size;
} listing;

static listing list_recordings(DIR *folder)
{
    listing found = {0};
    for (const struct dirent *entry = NULL; (entry = readdir(folder)) != NULL;) {
        struct stat file;
        if (recording_is_named_by_server(entry->d_name) &&
            fstatat(dirfd(folder), entry->d_name, &file, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISREG(file.st_mode)) {
            double modified = (double)file.st_mtim.tv_sec + (double)file.st_mtim.tv_nsec / 1e9;
            HEAP_RESERVE(found.files, found.capacity, found.count + 1);
            found.files[found.count++] =
                (stored_file){heap_text(entry->d_name), modified, (uint64_t)file.st_size};
            found.size += (uint64_t)file.st_size;
        }
    }
    return found;
}

static int oldest_first(const void *left, const void *right)
{
    const stored_file *a = left;
    const stored_file *b = right;
    return (a->modified > b->modified) - (a->modified < b->modified);
}

/* Returns 0 or an errno value. */
static int prune(const recording_folder *limits)
{
    DIR *folder = opendir(limits->path);
    if (folder == NULL) {
        return errno;
    }
    listing found = list_recordings(folder);
    if (found.count > 0) {
        qsort(found.files, found.count, sizeof *found.files, oldest_first);
    }
    double now = (double)time(NULL);
    int error = 0;
    for (size_t i = 0; i < found.count; i++) {
        const stored_file *file = &found.files[i];
        bool must_go = (limits->max_size > 0 && found.size > limits->max_size) ||
                       (limits->max_age > 0 && now - file->modified > limits->max_age);
        if (must_go && unlinkat(dirfd(folder), file->name, 0) != 0 && errno != ENOENT) {
            error = errno;
        } else if (must_go) {
            found.size -= file->size;
        }
        free(file->name);
    }
    free(found.files);
    closedir(folder);
    return error;
}

static void run_scan(struct job *job)
{
    struct pruner *pruner = (struct pruner *)job;
    double began = clock_now();
    int error = prune(pruner->folder);
    if (error != 0 && error != pruner->error) {
        log_line(LOG_LEVEL_ERROR, "cannot delete old recordings from %s: %s", pruner->folder->path,
                 strerror(error));
    }
    pruner->error = error;
    pruner->next_scan =
        began + fmax(min_interval, fmin((clock_now() - began) / max_load, max_interval));
}

static void finish_scan(struct job *job)
{
    ((struct pruner *)job)->is_scanning = false;
}

void pruner_start(struct pruner *pruner, const recording_folder *folder, mailbox *finished_jobs)
{
    *pruner = (struct pruner){.job = {.run = run_scan, .finish = finish_scan}, .folder = folder};
    if (folder->path != NULL && (folder->max_size > 0 || folder->max_age > 0)) {
        pruner->thread = worker_pool_start(1, finished_jobs);
    }
}

void pruner_stop(struct pruner *pruner)
{
    if (pruner->thread != NULL) {
        worker_pool_stop(pruner->thread);
    }
}

void pruner_poll(struct pruner *pruner, double now)
{
    if (pruner->thread != NULL && !pruner->is_scanning && now >= pruner->next_scan) {
        pruner->is_scanning = true;
        worker_pool_submit(pruner->thread, &pruner->job);
    }
}
