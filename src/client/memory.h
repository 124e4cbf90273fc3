/* Memory from the host's allocator, and inflating into it. */
#ifndef FR_CLIENT_MEMORY_H
#define FR_CLIENT_MEMORY_H

#include "fray/base.h"

#define FR_CLIENT_COUNT(array) (sizeof(array) / sizeof(array)[0])

/* An allocation that knows its size, which the allocator needs back. Start from all zeros. */
typedef struct fr_block {
    void *data;
    size_t size;
} fr_block;

/* Grows it to at least `size` bytes, and zeroes the new ones. On failure it is unchanged. */
bool fr_block_grow(const fray_allocator *allocator, fr_block *block, size_t size);
void fr_block_free(const fray_allocator *allocator, fr_block *block);

static inline bool fr_block_reserve(const fray_allocator *allocator, fr_block *block, size_t size)
{
    return (block->data && size <= block->size) || fr_block_grow(allocator, block, size);
}

/* Inflates the zlib format. FRAY_ERROR_LIMIT if that gives more than `max_size` bytes. */
fray_status fr_block_inflate(const fray_allocator *allocator, fr_block *block, size_t *size,
                             size_t max_size, const void *source, size_t source_size);

/*
 * Copies between two structs that begin with `struct_size`: as much as the host's has, without the
 * size. False if the host's is null, or from a newer header.
 */
bool fr_client_copy_sized(void *to, const void *from, const void *hosts, size_t our_size);

#endif
