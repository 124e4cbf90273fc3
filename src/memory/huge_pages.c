#include "memory/huge_pages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define HUGE_PAGE ((size_t)2 << 20)

/* Only whole pages within the block are asked for, so that no memory is wasted. */
static void *allocate_aligned(size_t size)
{
    void *block = NULL;
    if (posix_memalign(&block, HUGE_PAGE, size) != 0) {
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    (void)madvise(block, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE); /* only advice */
#endif
    return block;
}

void *huge_pages_resize(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    if (new_size < HUGE_PAGE) {
        return realloc(block, new_size);
    }
    void *resized = allocate_aligned(new_size);
    if (resized && block) {
        memcpy(resized, block, old_size < new_size ? old_size : new_size);
        free(block);
    }
    return resized;
}
