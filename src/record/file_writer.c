/* A double buffer: one fills while the thread writes the other. */
#include "record/file_writer.h"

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
    MAX_KEPT_CAPACITY = 4 << 20 /* a buffer that has grown past this is freed after use */
};

/* The header of a chunk in a buffer. Its bytes follow it. */
typedef struct chunk {
    size_t size;
    bool ends_frame;
} chunk;

struct file_writer {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t has_changed;
    /* Under the lock. */
    buffer waiting;
    file_writer_state state;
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

static int write_chunk(file_writer *writer, chunk header, const uint8_t *bytes)
{
    ZSTD_inBuffer in = {bytes, header.size, 0};
    ZSTD_EndDirective directive = header.ends_frame ? ZSTD_e_end : ZSTD_e_flush;
    int error = 0;
    for (size_t left = 1; left > 0 && error == 0;) {
        ZSTD_outBuffer out = {writer->block, sizeof writer->block, 0};
        left = ZSTD_compressStream2(writer->compressor, &out, &in, directive);
        error = ZSTD_isError(left) ? ENOMEM : write_all(writer->file, writer->block, out.pos);
    }
    /* EINVAL only means that it is a pipe or a device. */
    if (error == 0 && header.ends_frame && fsync(writer->file) != 0 && errno != EINVAL) {
        return errno;
    }
    return error;
}

static int write_taken(file_writer *writer)
{
    int error = 0;
    for (size_t at = 0; at < writer->taken.size && error == 0;) {
        chunk header;
        memcpy(&header, writer->taken.data + at, sizeof header);
        error = write_chunk(writer, header, writer->taken.data + at + sizeof header);
        at += sizeof header + header.size;
    }
    return error;
}

/* Reports on the last batch and waits for the next. False when there will be none. */
static bool take_batch(file_writer *writer, int error)
{
    size_t done = writer->taken.size;
    writer->taken.size = 0;
    if (writer->taken.capacity > MAX_KEPT_CAPACITY) {
        buffer_free(&writer->taken);
    }
    pthread_mutex_lock(&writer->lock);
    writer->state = (file_writer_state){writer->state.backlog - done, error};
    pthread_cond_broadcast(&writer->has_changed);
    while (writer->waiting.size == 0 && !writer->is_closing) {
        pthread_cond_wait(&writer->has_changed, &writer->lock);
    }
    buffer batch = writer->waiting;
    writer->waiting = writer->taken;
    writer->taken = batch;
    pthread_mutex_unlock(&writer->lock);
    return batch.size > 0;
}

static void *run(void *context)
{
    file_writer *writer = context;
    int error = write_all(writer->file, format_signature, FORMAT_SIGNATURE_SIZE);
    while (take_batch(writer, error)) {
        error = error != 0 ? error : write_taken(writer);
    }
    return NULL;
}

/* With signals blocked, a closed pipe or a limit on file size is an error and not the end. */
static int start_thread(file_writer *writer)
{
    sigset_t all;
    sigset_t former;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &former);
    int error = pthread_create(&writer->thread, NULL, run, writer);
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    return error;
}

static int release(file_writer *writer, int error)
{
    if (close(writer->file) != 0 && error == 0) {
        error = errno;
    }
    ZSTD_freeCCtx(writer->compressor);
    buffer_free(&writer->waiting);
    buffer_free(&writer->taken);
    pthread_cond_destroy(&writer->has_changed);
    pthread_mutex_destroy(&writer->lock);
    free(writer);
    return error;
}

file_writer *file_writer_open(const char *path, bool may_replace)
{
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (may_replace ? O_TRUNC : O_EXCL), 0666);
    if (file < 0) {
        return NULL;
    }
    file_writer *writer = heap_zeroed(1, sizeof *writer);
    writer->file = file;
    writer->compressor = ZSTD_createCCtx();
    pthread_mutex_init(&writer->lock, NULL);
    pthread_cond_init(&writer->has_changed, NULL);
    int error = ENOMEM;
    if (writer->compressor != NULL) {
        ZSTD_CCtx_setParameter(writer->compressor, ZSTD_c_checksumFlag, 1);
        error = start_thread(writer);
    }
    if (error != 0) {
        errno = release(writer, error);
        return NULL;
    }
    return writer;
}

void file_writer_add(file_writer *writer, const buffer *bytes, bool ends_frame)
{
    chunk header = {bytes->size, ends_frame};
    pthread_mutex_lock(&writer->lock);
    buffer_add(&writer->waiting, &header, sizeof header);
    buffer_add(&writer->waiting, bytes->data, bytes->size);
    writer->state.backlog += sizeof header + bytes->size;
    pthread_cond_broadcast(&writer->has_changed);
    pthread_mutex_unlock(&writer->lock);
}

file_writer_state file_writer_check(file_writer *writer)
{
    pthread_mutex_lock(&writer->lock);
    file_writer_state state = writer->state;
    pthread_mutex_unlock(&writer->lock);
    return state;
}

void file_writer_wait(file_writer *writer, size_t backlog)
{
    pthread_mutex_lock(&writer->lock);
    while (writer->state.backlog > backlog) {
        pthread_cond_wait(&writer->has_changed, &writer->lock);
    }
    pthread_mutex_unlock(&writer->lock);
}

int file_writer_close(file_writer *writer)
{
    pthread_mutex_lock(&writer->lock);
    writer->is_closing = true;
    pthread_cond_broadcast(&writer->has_changed);
    pthread_mutex_unlock(&writer->lock);
    pthread_join(writer->thread, NULL);
    return release(writer, writer->state.error);
}
