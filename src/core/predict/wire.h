/*
 * The encoding of rules and captures. A `walk` function both writes a struct and reads it, so the
 * two cannot disagree. Round numbers and times close to now take a byte or two, and a run of zeros
 * takes one, so that keys which a world does not use cost next to nothing.
 */
#ifndef FR_PREDICT_WIRE_H
#define FR_PREDICT_WIRE_H

#include "base/fixed.h"

/* No number on the wire is further from zero. */
#define FR_WIRE_MAX (INT64_C(1) << 60)

enum {
    FR_WIRE_ZEROS_PER_BYTE = 8
};

typedef struct fr_wire {
    const uint8_t *source; /* null when writing */
    uint8_t *sink;
    size_t capacity;
    size_t size;   /* so far; when writing it counts on past the capacity */
    uint8_t zeros; /* in the last byte: how many were written, or how many are yet to be read */
    bool is_corrupt;
} fr_wire;

fr_wire fr_wire_writer(void *buffer, size_t capacity);
fr_wire fr_wire_reader(const void *bytes, size_t size);

/* Whether all was read, and nothing was wrong with it. */
bool fr_wire_is_complete(const fr_wire *wire);

/* Writes `value` and returns it, or returns the one read: `min` if that is out of bounds. */
int64_t fr_wire_number(fr_wire *wire, int64_t value, int64_t min, int64_t max);

/* Walks an integer, enumeration or bool of the given type, in place. */
#define FR_WIRE(wire, type, place, min, max) \
    ((place) = (type)fr_wire_number(wire, (int64_t)(place), min, max))

/* Up to 32 booleans in one number. */
void fr_wire_flags(fr_wire *wire, bool *const *flags, size_t count);

/* A time, sent relative to `now`, or FR_NEVER. */
void fr_wire_time(fr_wire *wire, fr_time *time, fr_time now);

/* The same, but any time in the past reads as `now`. */
void fr_wire_deadline(fr_wire *wire, fr_time *deadline, fr_time now);

#endif
