/* A set of small numbers, which gives them back in order at a cost that follows their count. */
#ifndef NET_INDEX_SET_H
#define NET_INDEX_SET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Start from all zeros. */
typedef struct index_set {
    uint64_t *words;   /* a bit for each number */
    uint64_t *summary; /* a bit for each word that holds any */
    size_t word_capacity, summary_capacity;
} index_set;

void index_set_free(index_set *set);

/* Makes room for the numbers below `limit`. */
void index_set_reserve(index_set *set, size_t limit);

/* With no branch, for a condition that is hard to predict. */
static inline void index_set_add_if(index_set *set, uint32_t number, bool condition)
{
    set->words[number / 64] |= (uint64_t)condition << number % 64;
    set->summary[number / 64 / 64] |= (uint64_t)condition << number / 64 % 64;
}

static inline void index_set_add(index_set *set, uint32_t number)
{
    index_set_add_if(set, number, true);
}

/* Empties a set whose numbers are below `limit` into a rising list, and returns their count. */
size_t index_set_take(index_set *set, size_t limit, uint32_t *list);

/* Appends `first` + n to a list for each bit n that is set, and returns the new end. */
static inline uint32_t *index_list_bits(uint32_t *end, uint64_t bits, size_t first)
{
    for (; bits != 0; bits &= bits - 1) {
        *end++ = (uint32_t)first + (uint32_t)__builtin_ctzll(bits);
    }
    return end;
}

#endif
