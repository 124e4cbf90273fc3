/* Immutable bytes with a reference count, which any number of threads can share. */
#ifndef MEMORY_BLOB_H
#define MEMORY_BLOB_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

typedef struct blob {
    atomic_size_t references;
    size_t size;
    uint8_t data[];
} blob;

/* Copies the bytes, and returns one reference. */
blob *blob_create(const void *bytes, size_t size);
blob *blob_retain(blob *shared);

/* Null is allowed. */
void blob_release(blob *shared);

#endif
