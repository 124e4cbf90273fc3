/* One queue of writes for all of a thread's files, which it carries out in order. */
#include "record/file_writer.h"

#include "memory/heap.h"
#include "record/format.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* Files beyond these are opened for each write, so that sockets never lack descriptors. */
    MAX_OPEN_FILES = 256,
    /* A sync takes milliseconds. With more jobs than this waiting, it is left to the system. */
    MAX_JOBS_BEHIND_SYNC = 256
};

typedef struct write_job {
    struct write_job *next;
    file_writer *writer;
    buffer bytes; /* to be compressed */
    blob *frames; /* or these */
    bool syncs;
    bool closes;
} write_job;

struct writer_thread {
    pthread_t id;
    void (*report)(const char *path, int error);
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_progressed;
    /* Under the lock. */
    write_job *first, **end;
    size_t job_count, backlog;
    bool is_stopping;
    /* The thread's own. */
    ZSTD_CCtx *compressor;
    buffer compressed;
    size_t open_count;
};

struct file_writer {
    writer_thread *thread;
    bool owns_thread;
    /* Under the thread's lock. */
    file_writer_state state;
    bool is_closed, is_abandoned;
    bool has_told_error;
    /* The thread's own. */
    buffer path;
    int file;    /* or -1 */
    bool exists; /* until then `path` is a stem */
    uint64_t size;
};

/* These return 0 or an errno value. */

static int write_all(file_writer *writer, const uint8_t *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(writer->file, bytes, size);
        if (written < 0) {
            return errno;
        }
        bytes += written;
        size -= (size_t)written;
        writer->size += (size_t)written;
    }
    return 0;
}

static int create_file(file_writer *writer)
{
    size_t stem_size = writer->path.size;
    buffer_add_text(&writer->path, FORMAT_EXTENSION);
    for (int copy = 2;; copy++) {
        writer->file =
            open(buffer_text(&writer->path), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (writer->file >= 0 || errno != EEXIST) {
            writer->exists = true;
            /* ENOENT would say that it had been there. */
            return writer->file >= 0 ? 0 : errno == ENOENT ? ENOTDIR : errno;
        }
        writer->path.size = stem_size;
        buffer_print(&writer->path, "-%d" FORMAT_EXTENSION, copy);
    }
}

static int open_file(file_writer *writer)
{
    struct stat found;
    if (writer->file >= 0) {
        bool is_deleted =
            !writer->owns_thread && fstat(writer->file, &found) == 0 && found.st_nlink == 0;
        return is_deleted ? ENOENT : 0;
    }
    int error = 0;
    if (writer->exists) {
        writer->file = open(buffer_text(&writer->path), O_WRONLY | O_APPEND | O_CLOEXEC);
        error = writer->file < 0 ? errno : 0;
    } else {
        error = create_file(writer);
    }
    writer->thread->open_count += error == 0;
    return error;
}

static int close_file(file_writer *writer)
{
    if (writer->file < 0) {
        return 0;
    }
    int error = close(writer->file) == 0 ? 0 : errno;
    writer->file = -1;
    writer->thread->open_count--;
    return error;
}

static int write_frames(writer_thread *thread, const write_job *job)
{
    file_writer *writer = job->writer;
    int error = open_file(writer);
    if (error == 0 && writer->size == 0) {
        error = write_all(writer, format_signature, FORMAT_SIGNATURE_SIZE);
    }
    if (error == 0 && job->frames != NULL) {
        error = write_all(writer, job->frames->data, job->frames->size);
    } else if (error == 0 && job->bytes.size > 0) {
        thread->compressed.size = 0;
        error = format_add_frame(&thread->compressed, thread->compressor, &job->bytes)
                    ? write_all(writer, thread->compressed.data, thread->compressed.size)
                    : ENOMEM;
    }
    /* EINVAL only means that it is a pipe or a device. */
    if (error == 0 && job->syncs && fsync(writer->file) != 0 && errno != EINVAL) {
        return errno;
    }
    return error;
}

static int run_job(writer_thread *thread, const write_job *job, int error)
{
    if (error == 0 && !job->closes) {
        error = write_frames(thread, job);
    }
    if (job->closes || error != 0 || thread->open_count > MAX_OPEN_FILES) {
        int closing_error = close_file(job->writer);
        error = error != 0 ? error : closing_error;
    }
    return error;
}

static void free_writer(file_writer *writer)
{
    buffer_free(&writer->path);
    free(writer);
}

/* With the lock held. */
static void finish_job(writer_thread *thread, write_job *job, int error)
{
    file_writer *writer = job->writer;
    thread->backlog -= job->bytes.size;
    writer->state.backlog -= job->bytes.size;
    writer->state.size = writer->size;
    writer->state.error = error;
    writer->is_closed = job->closes;
    pthread_cond_broadcast(&thread->has_progressed);
}

static void *run(void *context)
{
    writer_thread *thread = context;
    pthread_mutex_lock(&thread->lock);
    while (thread->first != NULL || !thread->is_stopping) {
        write_job *job = thread->first;
        if (job == NULL) {
            pthread_cond_wait(&thread->has_work, &thread->lock);
            continue;
        }
        thread->first = job->next;
        thread->end = job->next == NULL ? &thread->first : thread->end;
        job->syncs &= --thread->job_count <= MAX_JOBS_BEHIND_SYNC;
        file_writer *writer = job->writer;
        bool frees = job->closes && writer->is_abandoned;
        pthread_mutex_unlock(&thread->lock);

        int error = run_job(thread, job, writer->state.error);
        if (frees && error != 0 && error != ENOENT && !writer->has_told_error &&
            thread->report != NULL) {
            thread->report(buffer_text(&writer->path), error);
        }

        pthread_mutex_lock(&thread->lock);
        finish_job(thread, job, error);
        if (frees) {
            free_writer(writer);
        }
        buffer_free(&job->bytes);
        blob_release(job->frames);
        free(job);
    }
    pthread_mutex_unlock(&thread->lock);
    return NULL;
}

writer_thread *writer_thread_start(void (*report)(const char *path, int error))
{
    writer_thread *thread = heap_zeroed(1, sizeof *thread);
    thread->report = report;
    thread->end = &thread->first;
    thread->compressor = format_create_compressor();
    pthread_mutex_init(&thread->lock, NULL);
    pthread_cond_init(&thread->has_work, NULL);
    pthread_cond_init(&thread->has_progressed, NULL);

    /* With signals blocked, a closed pipe or a limit on file size is an error and not the end. */
    sigset_t all;
    sigset_t former;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &former);
    heap_required(pthread_create(&thread->id, NULL, run, thread) == 0 ? thread : NULL);
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    return thread;
}

void writer_thread_stop(writer_thread *thread)
{
    if (thread == NULL) {
        return;
    }
    pthread_mutex_lock(&thread->lock);
    thread->is_stopping = true;
    pthread_cond_signal(&thread->has_work);
    pthread_mutex_unlock(&thread->lock);
    pthread_join(thread->id, NULL);
    ZSTD_freeCCtx(thread->compressor);
    buffer_free(&thread->compressed);
    pthread_cond_destroy(&thread->has_work);
    pthread_cond_destroy(&thread->has_progressed);
    pthread_mutex_destroy(&thread->lock);
    free(thread);
}

static void submit(write_job wanted, bool abandons)
{
    writer_thread *thread = wanted.writer->thread;
    write_job *job = heap_zeroed(1, sizeof *job);
    *job = wanted;
    pthread_mutex_lock(&thread->lock);
    *thread->end = job;
    thread->end = &job->next;
    thread->job_count++;
    thread->backlog += job->bytes.size;
    job->writer->state.backlog += job->bytes.size;
    job->writer->is_abandoned = abandons;
    pthread_cond_signal(&thread->has_work);
    pthread_mutex_unlock(&thread->lock);
}

file_writer *file_writer_create_later(writer_thread *thread, const char *stem)
{
    file_writer *writer = heap_zeroed(1, sizeof *writer);
    *writer = (file_writer){.thread = thread, .file = -1};
    buffer_add_text(&writer->path, stem);
    return writer;
}

file_writer *file_writer_open(const char *path, bool may_replace)
{
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (may_replace ? O_TRUNC : O_EXCL), 0666);
    if (file < 0) {
        return NULL;
    }
    file_writer *writer = file_writer_create_later(writer_thread_start(NULL), path);
    writer->owns_thread = true;
    writer->file = file;
    writer->exists = true;
    writer->thread->open_count = 1;
    return writer;
}

void file_writer_add(file_writer *writer, buffer *bytes, bool syncs)
{
    submit((write_job){.writer = writer, .bytes = *bytes, .syncs = syncs}, false);
    *bytes = (buffer){0};
}

void file_writer_add_frames(file_writer *writer, blob *frames)
{
    submit((write_job){.writer = writer, .frames = blob_retain(frames)}, false);
}

file_writer_state file_writer_check(file_writer *writer)
{
    pthread_mutex_lock(&writer->thread->lock);
    file_writer_state state = writer->state;
    state.total_backlog = writer->thread->backlog;
    writer->has_told_error = state.error != 0;
    pthread_mutex_unlock(&writer->thread->lock);
    return state;
}

void file_writer_wait(file_writer *writer, size_t backlog)
{
    writer_thread *thread = writer->thread;
    pthread_mutex_lock(&thread->lock);
    while (writer->state.backlog > backlog) {
        pthread_cond_wait(&thread->has_progressed, &thread->lock);
    }
    pthread_mutex_unlock(&thread->lock);
}

int file_writer_close(file_writer *writer)
{
    writer_thread *thread = writer->thread;
    submit((write_job){.writer = writer, .closes = true}, false);
    pthread_mutex_lock(&thread->lock);
    while (!writer->is_closed) {
        pthread_cond_wait(&thread->has_progressed, &thread->lock);
    }
    pthread_mutex_unlock(&thread->lock);
    int error = writer->state.error;
    writer_thread_stop(writer->owns_thread ? thread : NULL);
    free_writer(writer);
    return error;
}

void file_writer_abandon(file_writer *writer)
{
    submit((write_job){.writer = writer, .closes = true}, true);
}
