/* Bit sets of indexes. Iteration is in ascending order, and skips empty words quickly. */
#ifndef FR_BASE_BITS_H
#define FR_BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>

/* The position of the lowest set bit of a word that has one. */
static inline uint32_t fr_lowest_bit(uint64_t word)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(word);
#else
    uint32_t bit = 0;
    while (!(word >> bit & 1)) {
        bit++;
    }
    return bit;
#endif
}

static inline uint32_t fr_highest_bit(uint64_t word)
{
#ifdef __GNUC__
    return 63 - (uint32_t)__builtin_clzll(word);
#else
    uint32_t bit = 63;
    while (!(word >> bit & 1)) {
        bit--;
    }
    return bit;
#endif
}

static inline bool fr_bits_has(const uint64_t *bits, uint32_t index)
{
    return bits[index / 64] >> index % 64 & 1;
}

static inline void fr_bits_add(uint64_t *bits, uint32_t index)
{
    bits[index / 64] |= UINT64_C(1) << index % 64;
}

static inline void fr_bits_remove(uint64_t *bits, uint32_t index)
{
    bits[index / 64] &= ~(UINT64_C(1) << index % 64);
}

/* The first member at or after `index`; `limit` or more if there is none below `limit`. */
static inline uint32_t fr_bits_next(const uint64_t *bits, uint32_t index, uint32_t limit)
{
    for (; index < limit; index = (index | 63) + 1) {
        uint64_t rest = bits[index / 64] >> index % 64;
        if (rest) {
            return index + fr_lowest_bit(rest);
        }
    }
    return limit;
}

/* The set may be modified, or even reallocated, during the loop. */
#define FR_EACH_BIT(index, bits, limit) \
    for (uint32_t index = 0; ((index) = fr_bits_next(bits, index, limit)) < (limit); (index)++)

#endif
