/*
 * Protobuf's wire format, a field at a time. A message is its fields in any order, so a field that
 * has been encoded once can be copied into the snapshot of everyone who should see it.
 */
#ifndef NET_WIRE_H
#define NET_WIRE_H

#include "memory/buffer.h"

#include <protobuf-c/protobuf-c.h>
#include <string.h>

enum {
    WIRE_MAX_ONE_BYTE = 0x7F,
    WIRE_MAX_VARINT32 = 5,
    WIRE_MAX_VARINT = 10
};

typedef enum wire_type {
    WIRE_TYPE_VARINT = 0,
    WIRE_TYPE_LENGTH = 2,
    WIRE_TYPE_FIXED32 = 5
} wire_type;

/* The numbers in the .proto files of the fields that are written by hand. */
typedef enum wire_field {
    WIRE_SERVER_SNAPSHOT = 1,
    WIRE_SERVER_ZONE = 6,

    WIRE_TICK = 1,
    WIRE_LAST_PROCESSED_INPUT = 2,
    WIRE_QUEUED_INPUTS = 3,
    WIRE_LEFT_SLOTS = 4,
    WIRE_ENTERED = 5,
    WIRE_MOVED = 6,
    WIRE_MOVED_X = 7,
    WIRE_MOVED_Y = 8,
    WIRE_TURNED_SLOTS = 9,
    WIRE_TURNED_FACING = 10,
    WIRE_HEALTH_SLOTS = 11,
    WIRE_HEALTH = 12,
    WIRE_STATS = 13,
    WIRE_STATES = 14,
    WIRE_EVENTS = 15,
    WIRE_RESET = 16,
    WIRE_STATUSES = 17,
    WIRE_AURAS = 18,
    WIRE_TILES = 19,
    WIRE_OWN = 20,
    WIRE_PREDICTION = 21,
    WIRE_ABILITIES = 22,
    WIRE_SHEET = 23,
    WIRE_PETS = 24,
    WIRE_DIALOGUE = 25,
    WIRE_SELECTION = 26,
    WIRE_AREAS = 27,
    WIRE_FORMULAS = 28,
    WIRE_INVENTORY = 29,
    WIRE_BANK = 30,
    WIRE_TRADE = 31,
    WIRE_PROGRESS = 32,
    WIRE_QUESTS = 33,
    WIRE_QUEST_MARKS = 34,
    WIRE_OPEN_DOORS = 35,
    WIRE_TEXTS = 36,
    WIRE_REPEATED_MOVES = 37
} wire_field;

/* Returns the end of what it wrote. */
static inline uint8_t *wire_varint(uint8_t *at, uint64_t value)
{
    while (value >= 0x80) {
        *at++ = (uint8_t)(value | 0x80);
        value >>= 7;
    }
    *at++ = (uint8_t)value;
    return at;
}

/* The same for `size` bytes, least significant first. */
static inline uint8_t *wire_fixed(uint8_t *at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        at[i] = (uint8_t)(value >> (8 * i));
    }
    return at + size;
}

static inline uint64_t wire_zigzag(int64_t value)
{
    return ((uint64_t)value << 1) ^ (0U - ((uint64_t)value >> 63));
}

/* A field's tag, and then its number or its length. */
static inline void wire_add_header(buffer *out, uint32_t field, wire_type type, uint64_t value)
{
    uint8_t *start = buffer_room(out, WIRE_MAX_VARINT32 + WIRE_MAX_VARINT);
    size_t size = out->size;
    out->size = size + (size_t)(wire_varint(wire_varint(start, field << 3 | type), value) - start);
}

/* As proto3 does, these four write nothing for zero or for no bytes. */

static inline void wire_add_number(buffer *out, uint32_t field, uint64_t value)
{
    if (value != 0) {
        wire_add_header(out, field, WIRE_TYPE_VARINT, value);
    }
}

static inline void wire_add_float(buffer *out, uint32_t field, float value)
{
    if (value != 0) {
        uint32_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        uint8_t *at = buffer_room(out, WIRE_MAX_VARINT32 + sizeof bits);
        at = wire_fixed(wire_varint(at, field << 3 | WIRE_TYPE_FIXED32), bits, sizeof bits);
        out->size = (size_t)(at - out->data);
    }
}

static inline void wire_add_bytes(buffer *out, uint32_t field, const void *bytes, size_t size)
{
    if (size > 0) {
        wire_add_header(out, field, WIRE_TYPE_LENGTH, size);
        buffer_add(out, bytes, size);
    }
}

static inline void wire_add_text(buffer *out, uint32_t field, const char *text)
{
    wire_add_bytes(out, field, text, text != NULL ? strlen(text) : 0);
}

void wire_add_message(buffer *out, uint32_t field, const ProtobufCMessage *message);

/* A message's fields, with nothing around them. */
void wire_add_fields(buffer *out, const ProtobufCMessage *message);

/* A field whose length is not known yet: pass what wire_open returns to wire_close. */
static inline size_t wire_open(buffer *out, uint32_t field)
{
    wire_add_header(out, field, WIRE_TYPE_LENGTH, 0);
    return out->size;
}

/* For a length that needs more than the one byte that was left for it. */
void wire_close_long(buffer *out, size_t start);

static inline void wire_close(buffer *out, size_t start)
{
    if (out->size - start <= WIRE_MAX_ONE_BYTE) {
        out->data[start - 1] = (uint8_t)(out->size - start);
    } else {
        wire_close_long(out, start);
    }
}

/* protobuf-c only reads the strings that it packs, but does not declare them const. */
static inline char *wire_text(const char *text)
{
    return (char *)(text == NULL ? protobuf_c_empty_string : text);
}

#endif
