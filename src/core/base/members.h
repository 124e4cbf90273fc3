/* Reading and writing a struct's members by offset, as table-driven code must. */
#ifndef FR_BASE_MEMBERS_H
#define FR_BASE_MEMBERS_H

#include "fray/base.h"

#include <string.h>

static inline void *fr_pointer_at(const void *base, size_t offset)
{
    void *pointer;
    memcpy(&pointer, (const char *)base + offset, sizeof pointer);
    return pointer;
}

static inline size_t fr_size_at(const void *base, size_t offset)
{
    size_t size;
    memcpy(&size, (const char *)base + offset, sizeof size);
    return size;
}

static inline void fr_set_pointer_at(void *base, size_t offset, const void *pointer)
{
    memcpy((char *)base + offset, &pointer, sizeof pointer);
}

#endif
