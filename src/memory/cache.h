/* Hints to the processor's cache. */
#ifndef MEMORY_CACHE_H
#define MEMORY_CACHE_H

#include <stddef.h>

enum {
    CACHE_LINE = 64
};

/* Starts fetching these bytes from memory, and does not wait for them. */
static inline void cache_prefetch(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
        __builtin_prefetch((const char *)start + offset);
    }
    if (size > 0) {
        __builtin_prefetch((const char *)start + size - 1);
    }
    __asm__ volatile(""); /* or GCC may see no side effect here, and remove the call */
}

#endif
