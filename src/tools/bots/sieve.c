#include "tools/bots/sieve.h"

#include "net/wire.h"

#include <stdbool.h>

typedef struct field {
    uint64_t number;
    uint64_t value;       /* a number, or the length of `bytes` */
    const uint8_t *bytes; /* null for a number */
    const uint8_t *end;
} field;

/* Null if it runs past the end. */
static const uint8_t *read_varint(const uint8_t *at, const uint8_t *end, uint64_t *value)
{
    *value = 0;
    for (int shift = 0; at != NULL && at < end && shift < 64; shift += 7) {
        *value |= (uint64_t)(*at & WIRE_MAX_ONE_BYTE) << shift;
        if (*at++ <= WIRE_MAX_ONE_BYTE) {
            return at;
        }
    }
    return NULL;
}

/* False unless a whole field starts here, and is a varint or has a length. */
static bool read_field(const uint8_t *at, const uint8_t *end, field *found)
{
    uint64_t tag = 0;
    at = read_varint(read_varint(at, end, &tag), end, &found->value);
    bool has_length = (tag & 7) == WIRE_TYPE_LENGTH;
    if (at == NULL ||
        (has_length ? found->value > (size_t)(end - at) : (tag & 7) != WIRE_TYPE_VARINT)) {
        return false;
    }
    found->number = tag >> 3;
    found->bytes = has_length ? at : NULL;
    found->end = has_length ? at + found->value : at;
    return true;
}

/* The server writes an event's fields in order, so its source and target come before any float. */
static bool names(const field *event, uint64_t entity)
{
    field part = {.end = event->bytes};
    while (read_field(part.end, event->end, &part) && part.number <= WIRE_EVENT_TARGET) {
        if (part.value == entity) {
            return true;
        }
    }
    return false;
}

static bool is_wanted(const field *part, uint64_t entity)
{
    if (part->number == WIRE_EVENTS) {
        return names(part, entity);
    }
    return part->number != WIRE_STATES && part->number != WIRE_AURAS;
}

void sieve_message(buffer *out, const uint8_t *bytes, size_t size, uint64_t entity)
{
    const uint8_t *end = bytes + size;
    field snapshot;
    if (!read_field(bytes, end, &snapshot) || snapshot.number != WIRE_SERVER_SNAPSHOT ||
        snapshot.bytes == NULL || snapshot.end != end) {
        buffer_add(out, bytes, size);
        return;
    }
    size_t start = wire_open(out, WIRE_SERVER_SNAPSHOT);
    const uint8_t *at = snapshot.bytes;
    for (field part; read_field(at, end, &part); at = part.end) {
        if (is_wanted(&part, entity)) {
            buffer_add(out, at, (size_t)(part.end - at));
        }
    }
    buffer_add(out, at, (size_t)(end - at));
    wire_close(out, start);
}
