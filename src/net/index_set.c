/* A bit set of two levels. */
#include "net/index_set.h"

#include "memory/heap.h"

#include <stdlib.h>

void index_set_free(index_set *set)
{
    free(set->words);
    free(set->summary);
    *set = (index_set){0};
}

void index_set_reserve(index_set *set, size_t limit)
{
    HEAP_RESERVE(set->words, set->word_capacity, limit / 64 + 1);
    HEAP_RESERVE(set->summary, set->summary_capacity, limit / 64 / 64 + 1);
}

size_t index_set_take(index_set *set, size_t limit, uint32_t *list)
{
    uint32_t *end = list;
    for (size_t group = 0; group <= limit / 64 / 64; group++) {
        /* One number a turn: most words hold one or two, and a loop for each would mispredict. */
        for (uint64_t used = set->summary[group]; used != 0;) {
            size_t word = group * 64 + (size_t)__builtin_ctzll(used);
            uint64_t bits = set->words[word];
            *end++ = (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(bits);
            bits &= bits - 1;
            set->words[word] = bits;
            used &= used - (bits == 0);
        }
        set->summary[group] = 0;
    }
    return (size_t)(end - list);
}
