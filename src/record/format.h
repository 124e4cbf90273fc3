/* What the writer and the reader of a recording agree on, besides proto/recording.proto. */
#ifndef RECORD_FORMAT_H
#define RECORD_FORMAT_H

#include "net/wire.h"

#include "recording.pb-c.h"

#include <stdbool.h>
#include <zstd.h>

#define FORMAT_EXTENSION ".frayrec"

enum {
    /* Rises only for a change that an older reader would get wrong, not for a new field. */
    FORMAT_VERSION = 2,
    FORMAT_SIGNATURE_SIZE = 20,
    FORMAT_VERSION_AT = FORMAT_SIGNATURE_SIZE - 1,
    FORMAT_MAX_FRAME_SIZE = 1 << 30 /* once decompressed */
};

/* A file's first bytes: a skippable Zstandard frame whose last byte is the version. */
extern const uint8_t format_signature[FORMAT_SIGNATURE_SIZE];

/* Whether a file's first bytes are the signature of any version, as far as they go. */
bool format_is_signed(const uint8_t *start, size_t size);

/* The numbers in recording.proto of the fields that are written one at a time. */
#define FORMAT_ENTRIES ((wire_field)1)
#define FORMAT_ENTRY_SCENERY ((wire_field)3)
#define FORMAT_ENTRY_TICK ((wire_field)7)
#define FORMAT_ENTRY_CATALOG ((wire_field)9)
#define FORMAT_SCENERY_CATALOG ((wire_field)1)
#define FORMAT_SCENERY_ZONE ((wire_field)2)
#define FORMAT_ANSWER_ORDERS ((wire_field)1)
#define FORMAT_TICK_ANSWERS ((wire_field)3)
#define FORMAT_TICK_EVENTS ((wire_field)4)
#define FORMAT_TICK_VIEW ((wire_field)5)
#define FORMAT_TICK_INSIGHTS ((wire_field)6)

/* Appends an entry to a Recording. `body` is any of the messages that an Entry can hold. */
void format_add_entry(buffer *out, const ProtobufCMessage *body);

/* Never null. Free it with ZSTD_freeCCtx. */
ZSTD_CCtx *format_create_compressor(void);

/* Appends whole entries as one frame. False for lack of memory. */
bool format_add_frame(buffer *out, ZSTD_CCtx *compressor, const buffer *entries);

#endif
