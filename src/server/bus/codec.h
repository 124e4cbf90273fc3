/* Messages as the records of a link's stream. proto/cluster.proto describes the format. */
#ifndef SERVER_BUS_CODEC_H
#define SERVER_BUS_CODEC_H

#include "net/arena.h"
#include "server/base/zone_message.h"

enum {
    CODEC_SIZE_BYTES = 4
};

/* What one link remembers, so that a catalog crosses it once. Start from all zeros. */
typedef struct codec_state {
    bool has_sent_catalog;
    uint64_t sent_digest;
    content_version *received; /* holds nothing but its catalog */
} codec_state;

typedef struct codec_record {
    size_t size;           /* 0 if the whole of it has not arrived yet */
    zone_message *message; /* the caller's; null for a catalog, or if either of these is set: */
    const char *problem;   /* how it is malformed */
    bool is_unknown;       /* its type is from a later release */
} codec_record;

void codec_close(codec_state *state);

void codec_write(codec_state *state, buffer *out, const zone_message *message, arena *scratch);

/* Reads the first record of these bytes. */
codec_record codec_read(codec_state *state, const uint8_t *bytes, size_t size, arena *scratch);

void codec_put_size(uint8_t *at, size_t size);
size_t codec_get_size(const uint8_t *at);

#endif
