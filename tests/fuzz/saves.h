/* Saved worlds and characters as inputs: without their checksum, which is added afresh. */
#ifndef TESTS_FUZZ_SAVES_H
#define TESTS_FUZZ_SAVES_H

#include "fuzz/fuzz.h"

void saves_add_seed(const fray_buffer *saved);

/* The caller frees it. */
fray_buffer saves_seal(const uint8_t *data, size_t size);

#endif
