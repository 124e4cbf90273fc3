/*
 * Memory for the server's own parts. Without it they cannot even refuse a client, so running out
 * ends the program; its saves are never more than a few seconds old.
 */
#ifndef MEMORY_HEAP_H
#define MEMORY_HEAP_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

/* For what a library allocated: returns it, unless it is null. */
__attribute__((returns_nonnull)) void *heap_required(void *block);

/* All of these are freed with free(). */
__attribute__((returns_nonnull)) void *heap_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *heap_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) char *heap_text(const char *text);

/* Returns the array with room for at least `wanted` items. New room is zeroed. */
__attribute__((returns_nonnull)) void *heap_grow(void *items, size_t *capacity, size_t wanted,
                                                 size_t size);

/* For an array and its capacity, both assignable. */
#define HEAP_RESERVE(items, capacity, wanted) \
    ((items) = heap_grow((items), &(capacity), (wanted), sizeof(*(items))))

#endif
