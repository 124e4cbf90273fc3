/* All of the core's memory comes from the host's allocator, through these functions. */
#ifndef FR_BASE_MEMORY_H
#define FR_BASE_MEMORY_H

#include "fray/base.h"

#define FR_COUNT(array) (sizeof(array) / sizeof(array)[0])

/* Zeroed memory for `count` items, or null. A count of 0 also gives a valid block. */
void *fr_allocate(const fray_allocator *allocator, size_t count, size_t item_size);

/* Grows a block (which may be null) and zeroes the new part. On failure: null, block unchanged. */
void *fr_grow(const fray_allocator *allocator, void *block, size_t old_count, size_t new_count,
              size_t item_size);

/* Pass the count and item size of the block's last allocation. Null is allowed. */
void fr_release(const fray_allocator *allocator, void *block, size_t count, size_t item_size);

#endif
