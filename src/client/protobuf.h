/*
 * Reading Protobuf's wire format in place, and the types of the tables that protocol.cmake makes.
 * protobuf-c is not used here because it is not packaged for every platform that games ship on.
 */
#ifndef FR_CLIENT_PROTOBUF_H
#define FR_CLIENT_PROTOBUF_H

#include "fray/base.h"

#include <string.h>

enum {
    FR_PB_MAX_FIELDS = 64 /* in one type of message */
};

typedef enum fr_pb_kind {
    FR_PB_BOOL,
    FR_PB_INT32,
    FR_PB_INT64,
    FR_PB_UINT32,
    FR_PB_UINT64,
    FR_PB_SINT32,
    FR_PB_SINT64,
    FR_PB_FLOAT,
    FR_PB_DOUBLE,
    FR_PB_STRING,
    FR_PB_BYTES,
    FR_PB_MESSAGE
} fr_pb_kind;

typedef struct fr_pb_field {
    const char *name;
    uint32_t number;
    bool is_repeated;
    fr_pb_kind kind;
    const struct fr_pb_type *type; /* of a message */
} fr_pb_field;

typedef struct fr_pb_type {
    const fr_pb_field *fields;
    size_t count;
} fr_pb_type;

/* Each returns null if there is no such field. */
const fr_pb_field *fr_pb_named(const fr_pb_type *type, const char *name);
const fr_pb_field *fr_pb_numbered(const fr_pb_type *type, uint32_t number);

typedef enum fr_pb_wire_type {
    FR_PB_VARINT = 0,
    FR_PB_FIXED64 = 1,
    FR_PB_LENGTH = 2,
    FR_PB_FIXED32 = 5
} fr_pb_wire_type;

/* The bytes that are left to read. At a fault it skips to the end, and reads zeros from then on. */
typedef struct fr_pb_reader {
    const uint8_t *at, *end;
    bool is_corrupt;
} fr_pb_reader;

/* A field as it is on the wire. */
typedef struct fr_pb_value {
    uint32_t number;
    fr_pb_wire_type wire_type;
    uint64_t bits;      /* 0 for FR_PB_LENGTH */
    fr_pb_reader bytes; /* empty for the others */
} fr_pb_value;

static inline size_t fr_pb_size(fr_pb_reader reader)
{
    return (size_t)(reader.end - reader.at);
}

static inline void fr_pb_fail(fr_pb_reader *reader)
{
    reader->at = reader->end;
    reader->is_corrupt = true;
}

static inline uint64_t fr_pb_varint(fr_pb_reader *reader)
{
    if (reader->at != reader->end && *reader->at < 0x80) {
        return *reader->at++;
    }
    uint64_t value = 0;
    for (unsigned shift = 0; reader->at != reader->end && shift < 64; shift += 7) {
        uint8_t byte = *reader->at++;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    fr_pb_fail(reader);
    return 0;
}

/* `size` bytes, least significant first. */
static inline uint64_t fr_pb_fixed(fr_pb_reader *reader, size_t size)
{
    uint64_t value = 0;
    if (fr_pb_size(*reader) < size) {
        fr_pb_fail(reader);
        return 0;
    }
    for (size_t i = 0; i < size; i++) {
        value |= (uint64_t)reader->at[i] << (8 * i);
    }
    reader->at += size;
    return value;
}

/* False at the end, or at a fault. */
static inline bool fr_pb_next(fr_pb_reader *reader, fr_pb_value *value)
{
    if (reader->at == reader->end) {
        return false;
    }
    uint64_t tag = fr_pb_varint(reader);
    *value = (fr_pb_value){(uint32_t)(tag >> 3), tag & 7, 0, {reader->end, reader->end, false}};
    if (value->wire_type == FR_PB_VARINT) {
        value->bits = fr_pb_varint(reader);
    } else if (value->wire_type == FR_PB_LENGTH) {
        uint64_t size = fr_pb_varint(reader);
        if (size > fr_pb_size(*reader)) {
            fr_pb_fail(reader);
            return false;
        }
        value->bytes = (fr_pb_reader){reader->at, reader->at + size, false};
        reader->at += size;
    } else if (value->wire_type == FR_PB_FIXED32) {
        value->bits = fr_pb_fixed(reader, sizeof(uint32_t));
    } else if (value->wire_type == FR_PB_FIXED64) {
        value->bits = fr_pb_fixed(reader, sizeof(uint64_t));
    } else {
        fr_pb_fail(reader);
    }
    return !reader->is_corrupt;
}

static inline int64_t fr_pb_unzigzag(uint64_t bits)
{
    return (int64_t)(bits >> 1 ^ (0 - (bits & 1)));
}

static inline float fr_pb_float(uint64_t bits)
{
    uint32_t low = (uint32_t)bits;
    float value;
    memcpy(&value, &low, sizeof value);
    return value;
}

#endif
