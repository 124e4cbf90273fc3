/*
 * Protobuf's wire format, a field at a time. A message is its fields in any order, so a field that
 * protobuf-c has packed once can be copied into the snapshot of everyone who should see it.
 */
#ifndef NET_WIRE_H
#define NET_WIRE_H

#include "memory/buffer.h"

#include <protobuf-c/protobuf-c.h>

enum {
    WIRE_MAX_ONE_BYTE = 0x7F,
    WIRE_MAX_VARINT32 = 5,
    WIRE_MAX_VARINT = 10
};

typedef enum wire_type {
    WIRE_TYPE_VARINT = 0,
    WIRE_TYPE_LENGTH = 2
} wire_type;

/* The numbers in the .proto files of the fields that are written by hand. */
typedef enum wire_field {
    WIRE_SERVER_SNAPSHOT = 1,
    WIRE_SERVER_ZONE = 6,

    WIRE_ENTRY_SLOT = 1,
    WIRE_ENTRY_HOSTILE = 2,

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
    WIRE_TEXTS = 36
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

static inline uint32_t wire_zigzag(int32_t value)
{
    return ((uint32_t)value << 1) ^ (0U - ((uint32_t)value >> 31));
}

/* As proto3 does, these two write nothing for zero or for no bytes. */
void wire_add_number(buffer *out, wire_field field, uint64_t value);
void wire_add_bytes(buffer *out, wire_field field, const void *bytes, size_t size);

void wire_add_message(buffer *out, wire_field field, const ProtobufCMessage *message);

/* A message's fields, with nothing around them. */
void wire_add_fields(buffer *out, const ProtobufCMessage *message);

/* A field whose length is not known yet: pass what the first returns to the second. */
size_t wire_open(buffer *out, wire_field field);
void wire_close(buffer *out, size_t start);

/* protobuf-c only reads the strings that it packs, but does not declare them const. */
static inline char *wire_text(const char *text)
{
    return (char *)(text == NULL ? protobuf_c_empty_string : text);
}

#endif
