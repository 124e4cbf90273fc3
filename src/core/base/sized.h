/* Copying structs that begin with `struct_size`, which may come from an older header. */
#ifndef FR_BASE_SIZED_H
#define FR_BASE_SIZED_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* The `struct_size` of the host's struct, or 0 if it is too small or larger than `our_size`. */
static inline size_t fr_sized_check(const void *theirs, size_t our_size)
{
    size_t size = 0;
    if (theirs) {
        memcpy(&size, theirs, sizeof size);
    }
    return size > sizeof size && size <= our_size ? size : 0;
}

/* Fills the host's struct with defaults. One from a newer header is refused when it is used. */
static inline void fr_sized_start(void *theirs, size_t their_size, const void *defaults,
                                  size_t our_size)
{
    if (theirs && their_size >= sizeof their_size) {
        memset(theirs, 0, their_size);
        memcpy(theirs, defaults, their_size < our_size ? their_size : our_size);
        memcpy(theirs, &their_size, sizeof their_size);
    }
}

/* Copies the members that both versions have, except the size. `ours` must hold the defaults. */
static inline bool fr_sized_read(void *ours, size_t our_size, const void *theirs)
{
    size_t size = fr_sized_check(theirs, our_size);
    if (size > 0) {
        memcpy((char *)ours + sizeof size, (const char *)theirs + sizeof size, size - sizeof size);
    }
    return size > 0;
}

static inline bool fr_sized_write(void *theirs, const void *ours, size_t our_size)
{
    size_t size = fr_sized_check(theirs, our_size);
    if (size == our_size) { /* the usual case, and a size that is a constant is far quicker */
        memcpy((char *)theirs + sizeof size, (const char *)ours + sizeof size,
               our_size - sizeof size);
    } else if (size > 0) {
        memcpy((char *)theirs + sizeof size, (const char *)ours + sizeof size, size - sizeof size);
    }
    return size > 0;
}

#endif
