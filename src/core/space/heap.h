/* A binary min-heap of 64-bit keys in an array. Put any payload in a key's low bits. */
#ifndef FR_SPACE_HEAP_H
#define FR_SPACE_HEAP_H

#include <stdint.h>

/* Adds a key to a heap of `count` keys. The array must have room for it. */
static inline void fr_heap_push(uint64_t *keys, uint32_t count, uint64_t key)
{
    uint32_t hole = count;
    for (; hole > 0 && key < keys[(hole - 1) / 2]; hole = (hole - 1) / 2) {
        keys[hole] = keys[(hole - 1) / 2];
    }
    keys[hole] = key;
}

/* Pops the smallest of `count` keys. Sifting the hole to the bottom first avoids branches. */
static inline uint64_t fr_heap_pop(uint64_t *keys, uint32_t count)
{
    uint64_t least = keys[0];
    uint32_t last = count - 1;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < last; child = 2 * hole + 1) {
        child += keys[child + 1] < keys[child];
        keys[hole] = keys[child];
        hole = child;
    }
    fr_heap_push(keys, hole, keys[last]);
    return least;
}

/* Heapsort, ascending. Used instead of qsort, which may allocate. */
static inline void fr_sort_keys(uint64_t *keys, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        fr_heap_push(keys, i, ~keys[i]);
    }
    for (uint32_t i = count; i > 0; i--) {
        uint64_t greatest = ~fr_heap_pop(keys, i);
        keys[i - 1] = greatest;
    }
}

#endif
