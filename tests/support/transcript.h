/*
 * Definitions as bytes that mean the same on every machine. They take content that was loaded from
 * files to where there is only the core, as in WebAssembly.
 */
#ifndef TESTS_SUPPORT_TRANSCRIPT_H
#define TESTS_SUPPORT_TRANSCRIPT_H

#include "fray/defs.h"

enum {
    TRANSCRIPT_CAPACITY = 1 << 17
};

typedef struct transcript {
    uint8_t bytes[TRANSCRIPT_CAPACITY];
    size_t size;
    /* Where its catalog is built. */
    _Alignas(max_align_t) uint8_t room[TRANSCRIPT_CAPACITY];
    size_t room_used;
    bool is_reading;
} transcript;

void transcript_write(transcript *text, const fray_defs *defs);

/* The catalog points into the transcript. */
fray_catalog transcript_read(transcript *text);

#endif
