/* All of the core's memory comes through the host's allocator, by these three. */
#ifndef FR_BASE_MEMORY_H
#define FR_BASE_MEMORY_H

#include "fray/base.h"

#define FR_COUNT(array) (sizeof(array) / sizeof(array)[0])

/* Zeroed room for `count` items, or null. A count of 0 gives a valid block too. */
void *fr_allocate(const fray_allocator *allocator, size_t count, size_t item_size);

/* Lengthens a block, which may be null, and zeroes the new part. Null leaves it as it was. */
void *fr_grow(const fray_allocator *allocator, void *block, size_t old_count, size_t new_count,
              size_t item_size);

/* Takes the count and size that the block was last given. Null is allowed. */
void fr_release(const fray_allocator *allocator, void *block, size_t count, size_t item_size);

#endif
