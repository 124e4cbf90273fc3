/* Shared bytes. */
#include "memory/blob.h"

#include "memory/heap.h"

#include <stdlib.h>
#include <string.h>

blob *blob_create(const void *bytes, size_t size)
{
    blob *shared = heap_resize(NULL, sizeof *shared + size, 1);
    atomic_init(&shared->references, 1);
    shared->size = size;
    if (size > 0) {
        memcpy(shared->data, bytes, size);
    }
    return shared;
}

blob *blob_retain(blob *shared)
{
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

void blob_release(blob *shared)
{
    if (shared != NULL && atomic_fetch_sub(&shared->references, 1) == 1) {
        free(shared);
    }
}
