/* The table of the types that cross a link, and the records around their bodies. */
#include "server/bus/codec.h"

#include "memory/heap.h"
#include "server/bus/bodies.h"

#include <arpa/inet.h>
#include <assert.h>
#include <string.h>

enum {
    RECORD_HEADER = 2 * CODEC_SIZE_BYTES
};

typedef enum bytes_kind {
    NO_BYTES,
    OPAQUE, /* checked by whoever reads them */
    LINE,
    PROSE,
    ORDERS
} bytes_kind;

typedef enum addressee {
    FOR_NODE,
    FOR_CHARACTER
} addressee;

typedef struct type_row {
    Fray__Cluster__MessageType wire_type;
    addressee whom;
    bytes_kind bytes;
    const body_codec *body; /* may be null */
} type_row;

#define ROW(NAME, whom, bytes, body) \
    [ZONE_MESSAGE_##NAME] = {FRAY__CLUSTER__MESSAGE_TYPE__MESSAGE_TYPE_##NAME, whom, bytes, body}

/* A new type needs a row here, and a value in MessageType. */
static const type_row rows[ZONE_MESSAGE_FIRST_LOCAL] = {
    ROW(ENTER, FOR_CHARACTER, LINE, &transfer_body),
    ROW(PRESENCE, FOR_CHARACTER, NO_BYTES, &info_body),
    ROW(ORDERS, FOR_CHARACTER, ORDERS, NULL),
    ROW(SELECT, FOR_CHARACTER, NO_BYTES, &selection_body),
    ROW(COMMAND, FOR_CHARACTER, LINE, NULL),
    ROW(SAY, FOR_CHARACTER, LINE, NULL),
    ROW(RECEIVED, FOR_CHARACTER, NO_BYTES, NULL),
    ROW(NPC, FOR_NODE, OPAQUE, &transfer_body),
    ROW(ZONE_OFFER, FOR_NODE, OPAQUE, NULL),
    ROW(ZONE_TAKEN, FOR_NODE, LINE, &place_body),
    ROW(ZONE_REFUSED, FOR_NODE, LINE, &place_body),
    ROW(ADMITTED, FOR_CHARACTER, LINE, &place_body),
    ROW(ABSENT, FOR_CHARACTER, NO_BYTES, NULL),
    ROW(REPLACED, FOR_CHARACTER, NO_BYTES, &info_body),
    ROW(REJECTED, FOR_CHARACTER, LINE, NULL),
    ROW(PACKET, FOR_CHARACTER, OPAQUE, NULL),
    ROW(RELOADED, FOR_CHARACTER, NO_BYTES, NULL),
    ROW(PROSE, FOR_CHARACTER, PROSE, NULL),
    ROW(PROMPT, FOR_CHARACTER, PROSE, NULL),
    ROW(GMCP, FOR_CHARACTER, LINE, NULL),
    ROW(HEARD, FOR_CHARACTER, LINE, &speaker_body),
    ROW(VITALS, FOR_CHARACTER, NO_BYTES, &vitals_body),
    ROW(PROFILE, FOR_CHARACTER, OPAQUE, NULL),
    ROW(CHAT, FOR_CHARACTER, LINE, &chat_body),
    ROW(RECEIPT, FOR_CHARACTER, NO_BYTES, &id_body),
    ROW(INVITE, FOR_CHARACTER, NO_BYTES, &id_body),
    ROW(KICK, FOR_CHARACTER, NO_BYTES, NULL),
    ROW(SHOUT, FOR_NODE, LINE, &chat_body),
    ROW(SIGN_OUT, FOR_NODE, NO_BYTES, &id_body),
    ROW(PARTIES_CHANGED, FOR_NODE, NO_BYTES, NULL),
    ROW(STATUS, FOR_NODE, NO_BYTES, &status_body),
    ROW(LOAD_CONTENT, FOR_NODE, NO_BYTES, NULL),
    ROW(TELL_BUILDERS, FOR_NODE, PROSE, NULL),
};

void codec_put_size(uint8_t *at, size_t size)
{
    assert(size <= UINT32_MAX);
    uint32_t word = htonl((uint32_t)size);
    memcpy(at, &word, sizeof word);
}

size_t codec_get_size(const uint8_t *at)
{
    uint32_t word = 0;
    memcpy(&word, at, sizeof word);
    return ntohl(word);
}

void codec_close(codec_state *state)
{
    content_version_release(state->received);
}

/* The caller then appends that many bytes. */
static void start_record(buffer *out, const Fray__Cluster__Envelope *envelope, size_t size)
{
    size_t packed = fray__cluster__envelope__get_packed_size(envelope);
    uint8_t *at = buffer_room(out, RECORD_HEADER + packed + size);
    codec_put_size(at, packed);
    codec_put_size(at + CODEC_SIZE_BYTES, size);
    out->size += RECORD_HEADER + fray__cluster__envelope__pack(envelope, at + RECORD_HEADER);
}

static void write_catalog(codec_state *state, buffer *out, const content_version *content)
{
    if (state->has_sent_catalog && state->sent_digest == content->catalog_digest) {
        return;
    }
    state->has_sent_catalog = true;
    state->sent_digest = content->catalog_digest;
    Fray__Cluster__Catalog body = FRAY__CLUSTER__CATALOG__INIT;
    body.digest = content->catalog_digest;
    body.plain_size = content->catalog->size;
    Fray__Cluster__Envelope envelope = FRAY__CLUSTER__ENVELOPE__INIT;
    envelope.type = FRAY__CLUSTER__MESSAGE_TYPE__MESSAGE_TYPE_CATALOG;
    envelope.body_case = FRAY__CLUSTER__ENVELOPE__BODY_CATALOG;
    envelope.catalog = &body;
    start_record(out, &envelope, content->catalog->size + content->compressed_catalog->size);
    buffer_add(out, content->catalog->data, content->catalog->size);
    buffer_add(out, content->compressed_catalog->data, content->compressed_catalog->size);
}

void codec_write(codec_state *state, buffer *out, const zone_message *message, arena *scratch)
{
    assert(message->type < ZONE_MESSAGE_FIRST_LOCAL);
    const type_row *row = &rows[message->type];
    Fray__Cluster__Envelope envelope = FRAY__CLUSTER__ENVELOPE__INIT;
    envelope.type = row->wire_type;
    envelope.character = message->character;
    envelope.connection_serial = message->connection_serial;
    envelope.login = message->login;
    size_t size = message->size;
    if (row->body != NULL) {
        envelope.body_case = row->body->body_case;
        row->body->write(&envelope, message, scratch);
    } else if (row->bytes == ORDERS) {
        envelope.body_case = FRAY__CLUSTER__ENVELOPE__BODY_ORDERS;
        envelope.orders = body_write_orders(message, scratch);
        size = 0;
    } else if (message->type == ZONE_MESSAGE_PACKET && message->content != NULL) {
        write_catalog(state, out, message->content);
        envelope.needs_catalog = true;
    }
    start_record(out, &envelope, size);
    buffer_add(out, message->bytes, size);
}

static const char *read_catalog(codec_state *state, const Fray__Cluster__Envelope *envelope,
                                const uint8_t *bytes, size_t size)
{
    if (envelope->body_case != FRAY__CLUSTER__ENVELOPE__BODY_CATALOG ||
        envelope->catalog->plain_size == 0 || envelope->catalog->plain_size >= size) {
        return "its catalog is incomplete";
    }
    size_t plain_size = (size_t)envelope->catalog->plain_size;
    content_version *content = heap_zeroed(1, sizeof *content);
    atomic_init(&content->references, 1);
    content->catalog_digest = envelope->catalog->digest;
    content->catalog = blob_create(bytes, plain_size);
    content->compressed_catalog = blob_create(bytes + plain_size, size - plain_size);
    content_version_release(state->received);
    state->received = content;
    return NULL;
}

static bool are_bytes_valid(bytes_kind kind, const uint8_t *bytes, size_t size)
{
    if (kind == LINE || kind == PROSE) {
        return body_is_text(bytes, size, kind == PROSE);
    }
    return (size > 0) == (kind == OPAQUE);
}

static codec_record malformed(const char *problem)
{
    return (codec_record){.problem = problem};
}

static codec_record read_message(const codec_state *state, zone_message_type type,
                                 const Fray__Cluster__Envelope *envelope, const uint8_t *bytes,
                                 size_t size, arena *scratch)
{
    const type_row *row = &rows[type];
    if (row->whom == FOR_CHARACTER ? envelope->character <= 0 : envelope->character != 0) {
        return malformed("its character does not suit its type");
    }
    if (!are_bytes_valid(row->bytes, bytes, size)) {
        return malformed("its bytes do not suit its type");
    }
    if (envelope->needs_catalog && (type != ZONE_MESSAGE_PACKET || state->received == NULL)) {
        return malformed("it refers to no catalog");
    }
    if (row->bytes == ORDERS) {
        bool has_orders = envelope->body_case == FRAY__CLUSTER__ENVELOPE__BODY_ORDERS;
        bytes = has_orders ? (const uint8_t *)body_read_orders(envelope->orders, scratch) : NULL;
        if (bytes == NULL) {
            return malformed("its orders are not a player's");
        }
        size = envelope->orders->n_orders * sizeof(fray_order);
    }
    zone_message *message = zone_message_create(type, envelope->character, bytes, size);
    message->connection_serial = envelope->connection_serial;
    message->login = envelope->login;
    message->content = envelope->needs_catalog ? content_version_retain(state->received) : NULL;
    if (row->body != NULL &&
        (envelope->body_case != row->body->body_case || !row->body->read(envelope, message))) {
        zone_message_free(message);
        return malformed("its body is missing or out of range");
    }
    return (codec_record){.message = message};
}

static codec_record read_record(codec_state *state, const Fray__Cluster__Envelope *envelope,
                                const uint8_t *bytes, size_t size, arena *scratch)
{
    if (envelope == NULL ||
        envelope->type == FRAY__CLUSTER__MESSAGE_TYPE__MESSAGE_TYPE_UNSPECIFIED) {
        return malformed("it has no type");
    }
    if (envelope->type == FRAY__CLUSTER__MESSAGE_TYPE__MESSAGE_TYPE_CATALOG) {
        return (codec_record){.problem = read_catalog(state, envelope, bytes, size)};
    }
    for (size_t type = 0; type < COUNT_OF(rows); type++) {
        if (rows[type].wire_type == envelope->type) {
            return read_message(state, (zone_message_type)type, envelope, bytes, size, scratch);
        }
    }
    return (codec_record){.is_unknown = true};
}

codec_record codec_read(codec_state *state, const uint8_t *bytes, size_t size, arena *scratch)
{
    if (size < RECORD_HEADER) {
        return (codec_record){0};
    }
    size_t packed = codec_get_size(bytes);
    size_t tail = codec_get_size(bytes + CODEC_SIZE_BYTES);
    if ((uint64_t)packed + tail > size - RECORD_HEADER) {
        return (codec_record){0};
    }
    ProtobufCAllocator allocator = arena_allocator(scratch);
    const uint8_t *start = bytes + RECORD_HEADER;
    codec_record record =
        read_record(state, fray__cluster__envelope__unpack(&allocator, packed, start),
                    start + packed, tail, scratch);
    record.size = RECORD_HEADER + packed + tail;
    return record;
}
