/* Cache prefetch hints. */
#ifndef FR_BASE_PREFETCH_H
#define FR_BASE_PREFETCH_H

#include <stddef.h>

#define FR_CACHE_LINE 64

static inline void fr_prefetch(const void *address, size_t size)
{
#ifdef __GNUC__
    for (size_t offset = 0; offset + 1 < size; offset += FR_CACHE_LINE) {
        __builtin_prefetch((const char *)address + offset);
    }
    __builtin_prefetch((const char *)address + size - 1);
    /* Without this, GCC sees no side effect in the function and removes the calls to it. */
    __asm__ volatile("");
#else
    (void)address;
    (void)size;
#endif
}

#endif
