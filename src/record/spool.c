/* Two buffers that change places: one fills while the thread writes the other. */
#include "record/spool.h"

#include "memory/heap.h"
#include "record/format.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

enum {
    MOST_KEPT_ROOM = 4 << 20 /* what a stall or a large map made a buffer grow to is given back */
};

/* In a buffer, its bytes follow it. */
typedef struct parcel {
    size_t size;
    bool ends_frame;
} parcel;

struct spool {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t has_changed;
    /* Under the lock. */
    buffer waiting;
    spool_state state;
    bool is_closing;
    /* The thread's own. */
    int file;
    ZSTD_CCtx *compressor;
    buffer taken;
    uint8_t block[ZSTD_BLOCKSIZE_MAX];
};

/* This and the next two return 0 or an errno value. */
static int write_all(int file, const uint8_t *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0) {
            return errno;
        }
        bytes += written;
        size -= (size_t)written;
    }
    return 0;
}

static int write_parcel(spool *s, parcel label, const uint8_t *bytes)
{
    ZSTD_inBuffer in = {bytes, label.size, 0};
    ZSTD_EndDirective directive = label.ends_frame ? ZSTD_e_end : ZSTD_e_flush;
    int error = 0;
    for (size_t left = 1; left > 0 && error == 0;) {
        ZSTD_outBuffer out = {s->block, sizeof s->block, 0};
        left = ZSTD_compressStream2(s->compressor, &out, &in, directive);
        error = ZSTD_isError(left) ? ENOMEM : write_all(s->file, s->block, out.pos);
    }
    /* EINVAL only means that it is a pipe or a device. */
    if (error == 0 && label.ends_frame && fsync(s->file) != 0 && errno != EINVAL) {
        return errno;
    }
    return error;
}

static int write_taken(spool *s)
{
    int error = 0;
    for (size_t at = 0; at < s->taken.size && error == 0;) {
        parcel label;
        memcpy(&label, s->taken.data + at, sizeof label);
        error = write_parcel(s, label, s->taken.data + at + sizeof label);
        at += sizeof label + label.size;
    }
    return error;
}

/* Reports on the last batch and waits for the next. False when there will be none. */
static bool take_batch(spool *s, int error)
{
    size_t done = s->taken.size;
    s->taken.size = 0;
    if (s->taken.capacity > MOST_KEPT_ROOM) {
        buffer_free(&s->taken);
    }
    pthread_mutex_lock(&s->lock);
    s->state = (spool_state){s->state.backlog - done, error};
    pthread_cond_broadcast(&s->has_changed);
    while (s->waiting.size == 0 && !s->is_closing) {
        pthread_cond_wait(&s->has_changed, &s->lock);
    }
    buffer batch = s->waiting;
    s->waiting = s->taken;
    s->taken = batch;
    pthread_mutex_unlock(&s->lock);
    return batch.size > 0;
}

static void *run(void *context)
{
    spool *s = context;
    int error = write_all(s->file, format_signature, FORMAT_SIGNATURE_SIZE);
    while (take_batch(s, error)) {
        error = error != 0 ? error : write_taken(s);
    }
    return NULL;
}

/* With signals blocked, a closed pipe or a limit on file size is an error and not the end. */
static int start_thread(spool *s)
{
    sigset_t all;
    sigset_t former;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &former);
    int error = pthread_create(&s->thread, NULL, run, s);
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    return error;
}

static int release(spool *s, int error)
{
    if (close(s->file) != 0 && error == 0) {
        error = errno;
    }
    ZSTD_freeCCtx(s->compressor);
    buffer_free(&s->waiting);
    buffer_free(&s->taken);
    pthread_cond_destroy(&s->has_changed);
    pthread_mutex_destroy(&s->lock);
    free(s);
    return error;
}

spool *spool_open(const char *path, bool may_replace)
{
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (may_replace ? O_TRUNC : O_EXCL), 0666);
    if (file < 0) {
        return NULL;
    }
    spool *s = heap_zeroed(1, sizeof *s);
    s->file = file;
    s->compressor = ZSTD_createCCtx();
    pthread_mutex_init(&s->lock, NULL);
    pthread_cond_init(&s->has_changed, NULL);
    int error = ENOMEM;
    if (s->compressor != NULL) {
        ZSTD_CCtx_setParameter(s->compressor, ZSTD_c_checksumFlag, 1);
        error = start_thread(s);
    }
    if (error != 0) {
        errno = release(s, error);
        return NULL;
    }
    return s;
}

void spool_add(spool *s, const buffer *bytes, bool ends_frame)
{
    parcel label = {bytes->size, ends_frame};
    pthread_mutex_lock(&s->lock);
    buffer_add(&s->waiting, &label, sizeof label);
    buffer_add(&s->waiting, bytes->data, bytes->size);
    s->state.backlog += sizeof label + bytes->size;
    pthread_cond_broadcast(&s->has_changed);
    pthread_mutex_unlock(&s->lock);
}

spool_state spool_check(spool *s)
{
    pthread_mutex_lock(&s->lock);
    spool_state state = s->state;
    pthread_mutex_unlock(&s->lock);
    return state;
}

void spool_wait(spool *s, size_t backlog)
{
    pthread_mutex_lock(&s->lock);
    while (s->state.backlog > backlog) {
        pthread_cond_wait(&s->has_changed, &s->lock);
    }
    pthread_mutex_unlock(&s->lock);
}

int spool_close(spool *s)
{
    pthread_mutex_lock(&s->lock);
    s->is_closing = true;
    pthread_cond_broadcast(&s->has_changed);
    pthread_mutex_unlock(&s->lock);
    pthread_join(s->thread, NULL);
    return release(s, s->state.error);
}
