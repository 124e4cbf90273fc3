/* The signature of a recording, and the wrapping of its entries. */
#include "record/format.h"

#include "memory/heap.h"

#include <string.h>

/* clang-format off */
const uint8_t format_signature[FORMAT_SIGNATURE_SIZE] = {
    0x50, 0x2A, 0x4D, 0x18, /* a skippable frame */
    12, 0, 0, 0,            /* of this many bytes */
    'F', 'r', 'a', 'y', ' ', 'r', 'e', 'c', 'o', 'r', 'd', FORMAT_VERSION,
};
/* clang-format on */

bool format_is_signed(const uint8_t *start, size_t size)
{
    return memcmp(start, format_signature, size < FORMAT_VERSION_AT ? size : FORMAT_VERSION_AT) ==
           0;
}

void format_add_entry(buffer *out, const ProtobufCMessage *body)
{
    const ProtobufCFieldDescriptor *field = fray__entry__descriptor.fields;
    while (field->descriptor != body->descriptor) {
        field++;
    }
    size_t start = wire_open(out, FORMAT_ENTRIES);
    wire_add_message(out, (wire_field)field->id, body);
    wire_close(out, start);
}

ZSTD_CCtx *format_create_compressor(void)
{
    ZSTD_CCtx *compressor = heap_required(ZSTD_createCCtx());
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_checksumFlag, 1);
    return compressor;
}

bool format_add_frame(buffer *out, ZSTD_CCtx *compressor, const buffer *entries)
{
    size_t room = ZSTD_compressBound(entries->size);
    size_t size =
        ZSTD_compress2(compressor, buffer_room(out, room), room, entries->data, entries->size);
    out->size += ZSTD_isError(size) ? 0 : size;
    return !ZSTD_isError(size);
}
