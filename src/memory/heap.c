/* Allocation that does not return null. */
#include "memory/heap.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *heap_required(void *block)
{
    if (block == NULL) {
        fputs("fray: error: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *heap_zeroed(size_t count, size_t size)
{
    return heap_required(calloc(count == 0 ? 1 : count, size));
}

void *heap_resize(void *block, size_t count, size_t size)
{
    return heap_required(count > SIZE_MAX / size ? NULL
                                                 : realloc(block, count == 0 ? 1 : count * size));
}

char *heap_text(const char *text)
{
    return heap_required(strdup(text));
}

void *heap_grow(void *items, size_t *capacity, size_t wanted, size_t size)
{
    if (items != NULL && wanted <= *capacity) {
        return items;
    }
    size_t grown = wanted + wanted / 2 + 4;
    char *block = heap_resize(items, grown, size);
    memset(block + *capacity * size, 0, (grown - *capacity) * size);
    *capacity = grown;
    return block;
}
