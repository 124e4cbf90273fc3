#include "client/outbox.h"

enum {
    MAX_VARINT_SIZE = 10
};

static void put(fr_packet *packet, const void *bytes, size_t size)
{
    if (packet->size + size <= sizeof packet->bytes) {
        memcpy(packet->bytes + packet->size, bytes, size);
    }
    packet->size += size;
}

static void put_varint(fr_packet *packet, uint64_t value)
{
    uint8_t bytes[MAX_VARINT_SIZE];
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) {
        bytes[size++] = (uint8_t)(value | 0x80);
    }
    bytes[size++] = (uint8_t)value;
    put(packet, bytes, size);
}

static void put_fixed(fr_packet *packet, uint32_t field, uint64_t bits, size_t size)
{
    uint8_t bytes[sizeof bits];
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(bits >> (8 * i));
    }
    if (bits != 0) {
        put_varint(packet, field << 3 | (size == sizeof bits ? FR_PB_FIXED64 : FR_PB_FIXED32));
        put(packet, bytes, size);
    }
}

void fr_packet_integer(fr_packet *packet, uint32_t field, uint64_t value)
{
    if (value != 0) {
        put_varint(packet, field << 3 | FR_PB_VARINT);
        put_varint(packet, value);
    }
}

void fr_packet_float(fr_packet *packet, uint32_t field, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_fixed(packet, field, bits, sizeof bits);
}

void fr_packet_double(fr_packet *packet, uint32_t field, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_fixed(packet, field, bits, sizeof bits);
}

void fr_packet_text(fr_packet *packet, uint32_t field, const char *text)
{
    if (text && *text) {
        put_varint(packet, field << 3 | FR_PB_LENGTH);
        put_varint(packet, strlen(text));
        put(packet, text, strlen(text));
    }
}

size_t fr_packet_open(fr_packet *packet, uint32_t field)
{
    put_varint(packet, field << 3 | FR_PB_LENGTH);
    put_varint(packet, 0);
    return packet->size;
}

/* One byte was left for the length. No packet is long enough to need more than two. */
void fr_packet_close(fr_packet *packet, size_t start)
{
    size_t length = packet->size - start;
    packet->size += length >= 0x80;
    if (packet->size > sizeof packet->bytes) {
        return;
    }
    packet->bytes[start - 1] = (uint8_t)(length >= 0x80 ? length | 0x80 : length);
    if (length >= 0x80) {
        memmove(packet->bytes + start + 1, packet->bytes + start, length);
        packet->bytes[start] = (uint8_t)(length >> 7);
    }
}

static fray_status put_field(fr_packet *packet, const fr_pb_field *field,
                             const fray_message_field *given)
{
    bool is_text = field->kind == FR_PB_STRING;
    uint64_t bits = (uint64_t)given->integer;
    if (given->reserved != 0 || (is_text ? bits != 0 : given->text || field->kind > FR_PB_SINT64)) {
        return FRAY_ERROR_ARGUMENT;
    }
    if (field->kind == FR_PB_SINT32 || field->kind == FR_PB_SINT64) {
        bits = bits << 1 ^ (0 - (bits >> 63));
    }
    fr_packet_text(packet, field->number, given->text);
    fr_packet_integer(packet, field->number, bits);
    return FRAY_OK;
}

fray_status fr_packet_fields(fr_packet *packet, const fr_pb_field *body,
                             const fray_message_field *fields, size_t count)
{
    fray_status status = FRAY_OK;
    size_t start = fr_packet_open(packet, body->number);
    for (size_t i = 0; i < count && status == FRAY_OK; i++) {
        const fr_pb_field *field = fr_pb_named(body->type, fields[i].name);
        status = field ? put_field(packet, field, &fields[i]) : FRAY_ERROR_NOT_FOUND;
    }
    fr_packet_close(packet, start);
    return status;
}

void fr_outbox_clear(fr_outbox *outbox)
{
    if (outbox->written > 0) {
        memset(outbox->block.data, 0, outbox->written);
    }
    outbox->read = outbox->written = 0;
}

fray_status fr_outbox_push(const fray_allocator *allocator, fr_outbox *outbox,
                           const fr_packet *packet)
{
    uint16_t size = (uint16_t)packet->size;
    if (packet->size > sizeof packet->bytes) {
        return FRAY_ERROR_LIMIT;
    }
    if (outbox->read == outbox->written) {
        fr_outbox_clear(outbox);
    }
    if (!fr_block_reserve(allocator, &outbox->block, outbox->written + sizeof size + size)) {
        return FRAY_ERROR_MEMORY;
    }
    char *at = (char *)outbox->block.data + outbox->written;
    memcpy(at, &size, sizeof size);
    memcpy(at + sizeof size, packet->bytes, size);
    outbox->written += sizeof size + size;
    return FRAY_OK;
}

const void *fr_outbox_pop(fr_outbox *outbox, size_t *size)
{
    uint16_t length = 0;
    *size = 0;
    if (outbox->read == outbox->written) {
        fr_outbox_clear(outbox);
        return NULL;
    }
    const char *at = (const char *)outbox->block.data + outbox->read;
    memcpy(&length, at, sizeof length);
    outbox->read += sizeof length + length;
    *size = length;
    return at + sizeof length;
}
