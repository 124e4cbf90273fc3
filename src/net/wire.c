/* Protobuf's wire format, a field at a time. */
#include "net/wire.h"

void wire_add_fields(buffer *out, const ProtobufCMessage *message)
{
    uint8_t *at = buffer_room(out, protobuf_c_message_get_packed_size(message));
    out->size += protobuf_c_message_pack(message, at);
}

void wire_add_message(buffer *out, uint32_t field, const ProtobufCMessage *message)
{
    size_t start = wire_open(out, field);
    wire_add_fields(out, message);
    wire_close(out, start);
}

void wire_close_long(buffer *out, size_t start)
{
    uint8_t length[WIRE_MAX_VARINT];
    size_t size = out->size - start;
    size_t extra = (size_t)(wire_varint(length, size) - length) - 1;
    buffer_room(out, extra);
    memmove(out->data + start + extra, out->data + start, size);
    out->size += extra;
    wire_varint(out->data + start - 1, size);
}
