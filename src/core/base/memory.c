#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Never 0, which an allocator would take for a request to free. */
static size_t byte_size(size_t count, size_t item_size)
{
    size_t size = count * item_size;
    return size > 0 ? size : 1;
}

void *fr_allocate(const fray_allocator *allocator, size_t count, size_t item_size)
{
    return fr_grow(allocator, NULL, 0, count, item_size);
}

void *fr_grow(const fray_allocator *allocator, void *block, size_t old_count, size_t new_count,
              size_t item_size)
{
    if (item_size > 0 && new_count > SIZE_MAX / item_size) {
        return NULL;
    }
    size_t old_size = block ? byte_size(old_count, item_size) : 0;
    size_t new_size = byte_size(new_count, item_size);
    char *grown = allocator->resize
                      ? allocator->resize(allocator->context, block, old_size, new_size)
                      : realloc(block, new_size);
    if (grown && new_size > old_size) {
        memset(grown + old_size, 0, new_size - old_size);
    }
    return grown;
}

void fr_release(const fray_allocator *allocator, void *block, size_t count, size_t item_size)
{
    if (!block) {
        return;
    }
    if (allocator->resize) {
        allocator->resize(allocator->context, block, byte_size(count, item_size), 0);
    } else {
        free(block);
    }
}
