/* An allocator that counts, and that can be told to fail one call. */
#ifndef TESTS_SUPPORT_METER_H
#define TESTS_SUPPORT_METER_H

#include "fray/base.h"

#include <stdlib.h>

typedef struct meter {
    size_t bytes;      /* in use, going by the sizes that the core reports */
    size_t calls;      /* that asked for memory */
    size_t fail_at;    /* the call to fail, from 1; 0 is none */
    bool stays_failed; /* so do all after it */
} meter;

static inline void *meter_resize(void *context, void *block, size_t old_size, size_t new_size)
{
    meter *m = context;
    m->calls += new_size > 0;
    if (new_size > 0 && (m->calls == m->fail_at || (m->stays_failed && m->calls > m->fail_at))) {
        return NULL;
    }
    m->bytes += new_size - old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

static inline fray_allocator meter_allocator(meter *m)
{
    return (fray_allocator){meter_resize, m};
}

#endif
