/* Protobuf's wire format, a field at a time. */
#include "net/wire.h"

#include <string.h>

static void add_header(buffer *out, wire_field field, wire_type type, uint64_t value)
{
    uint8_t *at = buffer_room(out, WIRE_MAX_VARINT32 + WIRE_MAX_VARINT);
    at = wire_varint(at, (uint32_t)field << 3 | type);
    out->size = (size_t)(wire_varint(at, value) - out->data);
}

void wire_add_number(buffer *out, wire_field field, uint64_t value)
{
    if (value != 0) {
        add_header(out, field, WIRE_TYPE_VARINT, value);
    }
}

void wire_add_bytes(buffer *out, wire_field field, const void *bytes, size_t size)
{
    if (size > 0) {
        add_header(out, field, WIRE_TYPE_LENGTH, size);
        buffer_add(out, bytes, size);
    }
}

void wire_add_fields(buffer *out, const ProtobufCMessage *message)
{
    uint8_t *at = buffer_room(out, protobuf_c_message_get_packed_size(message));
    out->size += protobuf_c_message_pack(message, at);
}

void wire_add_message(buffer *out, wire_field field, const ProtobufCMessage *message)
{
    size_t start = wire_open(out, field);
    wire_add_fields(out, message);
    wire_close(out, start);
}

size_t wire_open(buffer *out, wire_field field)
{
    add_header(out, field, WIRE_TYPE_LENGTH, 0);
    return out->size;
}

void wire_close(buffer *out, size_t start)
{
    uint8_t length[WIRE_MAX_VARINT];
    size_t size = out->size - start;
    size_t extra = (size_t)(wire_varint(length, size) - length) - 1;
    if (extra > 0) {
        buffer_room(out, extra);
        memmove(out->data + start + extra, out->data + start, size);
        out->size += extra;
    }
    memcpy(out->data + start - 1, length, extra + 1);
}
