/* Saved worlds and characters as inputs. */
#include "fuzz/saves.h"

#include "archive/stream.h"
#include "memory/heap.h"

#include <string.h>

enum {
    CHECKSUM_SIZE = 8,
    LONGEST_VARINT = 10
};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

void saves_add_seed(const fray_buffer *saved)
{
    fuzz_add_seed(saved->data, saved->size - CHECKSUM_SIZE);
}

fray_buffer saves_seal(const uint8_t *data, size_t size)
{
    fray_buffer sealed = {0};
    fr_archive archive = {.mode = FR_ARCHIVE_WRITING, .buffer = &sealed};
    fr_archive_bytes(&archive, (void *)data, size);
    REQUIRE(fr_archive_seal(&archive) == FRAY_OK);
    return sealed;
}

/* Small, near a power of two, or of any size. */
static uint64_t any_number(fr_random *random)
{
    static const uint8_t edges[] = {16, 30, 31, 32, 32, 51, 57, 63, 64, 64};
    uint32_t kind = fr_random_below(random, 3);
    uint64_t small = fr_random_below(random, 20);
    if (kind == 0) {
        return small;
    }
    if (kind == 1) {
        return (UINT64_MAX >> (64 - edges[fr_random_below(random, COUNT_OF(edges))])) - small % 4;
    }
    return fr_mix(random->state) >> fr_random_below(random, 64);
}

/* A save is varints, so most changes put one number in place of another and leave the rest. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    fr_random random = {seed};
    if (size == 0 || size + LONGEST_VARINT > capacity || fr_random_below(&random, 4) == 0) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    size_t start = fr_random_below(&random, (uint32_t)size);
    size_t end = start;
    while (start > 0 && data[start - 1] >= 0x80) {
        start--;
    }
    while (end < size && data[end++] >= 0x80) {
    }
    uint8_t number[LONGEST_VARINT];
    size_t length = 0;
    uint64_t value = any_number(&random);
    for (; value >= 0x80; value >>= 7) {
        number[length++] = (uint8_t)(value | 0x80);
    }
    number[length++] = (uint8_t)value;
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, number, length);
    return size - (end - start) + length;
}
