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
        for (uint64_t used = set->summary[group]; used != 0; used &= used - 1) {
            size_t word = group * 64 + (size_t)__builtin_ctzll(used);
            end = index_list_bits(end, set->words[word], word * 64);
            set->words[word] = 0;
        }
        set->summary[group] = 0;
    }
    return (size_t)(end - list);
}
