/*
 * The bytes between a server and its predictors. One walk over a struct serves to write it and to
 * read it, so the two cannot drift. Round numbers and near moments take a byte or two.
 */
#ifndef FR_PREDICT_WIRE_H
#define FR_PREDICT_WIRE_H

#include "base/fixed.h"

/* No number on the wire is further from zero. */
#define FR_WIRE_MOST (INT64_C(1) << 60)

typedef struct fr_wire {
    const uint8_t *source; /* null when writing */
    uint8_t *sink;
    size_t capacity;
    size_t size; /* so far; when writing it counts on past the capacity */
    bool is_damaged;
} fr_wire;

fr_wire fr_wire_writer(void *buffer, size_t capacity);
fr_wire fr_wire_reader(const void *bytes, size_t size);

/* Whether all was read, and nothing was wrong with it. */
bool fr_wire_is_whole(const fr_wire *wire);

/* Writes `value` and returns it, or returns the one read: `least` if that is out of bounds. */
int64_t fr_wire_number(fr_wire *wire, int64_t value, int64_t least, int64_t most);

/* Walks an integer, enumeration or bool of the given type, in place. */
#define FR_WIRE(wire, type, place, least, most) \
    ((place) = (type)fr_wire_number(wire, (int64_t)(place), least, most))

/* Up to 32 truths in one number. */
void fr_wire_flags(fr_wire *wire, bool *const *flags, size_t count);

/* A moment, or FR_NEVER. */
void fr_wire_moment(fr_wire *wire, fr_time *moment, fr_time now);

/* The same where all of the past is alike, which then reads as `now`. */
void fr_wire_deadline(fr_wire *wire, fr_time *deadline, fr_time now);

#endif
