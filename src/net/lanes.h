/*
 * Tests on 16 values at once. Bit n of each result is for value n. Compilers do not turn a loop
 * into such a mask, so x86 has versions by hand, in instructions that every 64-bit processor has.
 */
#ifndef NET_LANES_H
#define NET_LANES_H

#include <stddef.h>
#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    LANES = 16
};

typedef struct lanes_circle {
    float x, y, radius_squared;
} lanes_circle;

static inline uint32_t lanes_plain_equal(const uint8_t *bytes, uint8_t mask, uint8_t value)
{
    uint32_t found = 0;
    for (size_t i = 0; i < LANES; i++) {
        found |= (uint32_t)((bytes[i] & mask) == value) << i;
    }
    return found;
}

static inline uint32_t lanes_plain_within(const float *xs, const float *ys, lanes_circle circle)
{
    uint32_t found = 0;
    for (size_t i = 0; i < LANES; i++) {
        float dx = xs[i] - circle.x;
        float dy = ys[i] - circle.y;
        found |= (uint32_t)(dx * dx + dy * dy <= circle.radius_squared) << i;
    }
    return found;
}

/* The bytes whose bits in `mask` are `value`. */
static inline uint32_t lanes_equal(const uint8_t *bytes, uint8_t mask, uint8_t value)
{
#ifdef __SSE2__
    __m128i masked = _mm_and_si128(_mm_loadu_si128((const void *)bytes), _mm_set1_epi8((char)mask));
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(masked, _mm_set1_epi8((char)value)));
#else
    return lanes_plain_equal(bytes, mask, value);
#endif
}

#ifdef __SSE2__
static inline __m128i lanes_four_within(const float *xs, const float *ys, lanes_circle circle)
{
    __m128 dx = _mm_sub_ps(_mm_loadu_ps(xs), _mm_set1_ps(circle.x));
    __m128 dy = _mm_sub_ps(_mm_loadu_ps(ys), _mm_set1_ps(circle.y));
    __m128 squared = _mm_add_ps(_mm_mul_ps(dx, dx), _mm_mul_ps(dy, dy));
    return _mm_castps_si128(_mm_cmple_ps(squared, _mm_set1_ps(circle.radius_squared)));
}
#endif

/* The points that are in the circle. */
static inline uint32_t lanes_within(const float *xs, const float *ys, lanes_circle circle)
{
#ifdef __SSE2__
    __m128i low = _mm_packs_epi32(lanes_four_within(xs, ys, circle),
                                  lanes_four_within(xs + 4, ys + 4, circle));
    __m128i high = _mm_packs_epi32(lanes_four_within(xs + 8, ys + 8, circle),
                                   lanes_four_within(xs + 12, ys + 12, circle));
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(low, high));
#else
    return lanes_plain_within(xs, ys, circle);
#endif
}

#endif
