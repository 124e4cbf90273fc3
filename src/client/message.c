/* One pass checks the bytes and measures the tree, and a second builds it in a single block. */
#include "client/message.h"

#include <math.h>

enum {
    MAX_DEPTH = 16,
    MAX_TREE_SIZE = 256 << 20
};

typedef struct entry {
    const fr_pb_field *field;
    uint64_t bits;    /* a number, or the size of `data` */
    const void *data; /* terminated bytes, or a fray_message */
} entry;

/* Its entries are in the order of the type's fields, so that one is found by a binary search. */
struct fray_message {
    const fr_pb_type *type;
    size_t count;
    entry entries[];
};

const fr_pb_field *fr_pb_named(const fr_pb_type *type, const char *name)
{
    for (size_t i = 0; name && i < type->count; i++) {
        if (type->fields[i].name[0] == name[0] && strcmp(type->fields[i].name, name) == 0) {
            return &type->fields[i];
        }
    }
    return NULL;
}

const fr_pb_field *fr_pb_numbered(const fr_pb_type *type, uint32_t number)
{
    /* Most fields are declared in the order of their numbers. */
    if (number - 1 < type->count && type->fields[number - 1].number == number) {
        return &type->fields[number - 1];
    }
    for (size_t i = 0; i < type->count; i++) {
        if (type->fields[i].number == number) {
            return &type->fields[i];
        }
    }
    return NULL;
}

/* Decoding. */

/* Steps through a message's known fields, with a packed list taken apart into its values. */
typedef struct cursor {
    const fr_pb_type *type;
    fr_pb_reader rest;
    fr_pb_reader packed;
    const fr_pb_field *field;
    fr_pb_value value;
} cursor;

static fr_pb_wire_type wire_type_of(fr_pb_kind kind)
{
    if (kind == FR_PB_FLOAT || kind == FR_PB_DOUBLE) {
        return kind == FR_PB_FLOAT ? FR_PB_FIXED32 : FR_PB_FIXED64;
    }
    return kind >= FR_PB_STRING ? FR_PB_LENGTH : FR_PB_VARINT;
}

static bool advance(cursor *at)
{
    while (!at->field || at->packed.at == at->packed.end) {
        if (!fr_pb_next(&at->rest, &at->value)) {
            return false;
        }
        at->field = fr_pb_numbered(at->type, at->value.number);
        if (at->field && at->value.wire_type == wire_type_of(at->field->kind)) {
            return true;
        }
        if (at->field && at->field->is_repeated && at->value.wire_type == FR_PB_LENGTH) {
            at->packed = at->value.bytes;
        } else if (at->field) {
            fr_pb_fail(&at->rest);
        }
    }
    fr_pb_wire_type type = wire_type_of(at->field->kind);
    at->value.bits = type == FR_PB_VARINT ? fr_pb_varint(&at->packed)
                                          : fr_pb_fixed(&at->packed, type == FR_PB_FIXED32 ? 4 : 8);
    at->rest.is_corrupt |= at->packed.is_corrupt;
    return !at->rest.is_corrupt;
}

static size_t room_for_text(fr_pb_reader bytes)
{
    return (fr_pb_size(bytes) / _Alignof(entry) + 1) * _Alignof(entry);
}

static fray_status measure(const fr_pb_type *type, fr_pb_reader bytes, int depth, size_t *size)
{
    cursor at = {.type = type, .rest = bytes};
    fray_status status = depth < MAX_DEPTH ? FRAY_OK : FRAY_ERROR_LIMIT;
    *size += sizeof(fray_message);
    while (status == FRAY_OK && advance(&at)) {
        *size += sizeof(entry);
        if (at.field->kind == FR_PB_MESSAGE) {
            status = measure(at.field->type, at.value.bytes, depth + 1, size);
        } else if (at.field->kind >= FR_PB_STRING) {
            *size += room_for_text(at.value.bytes);
        }
        status = *size > MAX_TREE_SIZE ? FRAY_ERROR_LIMIT : status;
    }
    return at.rest.is_corrupt ? FRAY_ERROR_CORRUPT : status;
}

static const char *build_text(fr_pb_reader bytes, char **next)
{
    char *text = *next;
    *next += room_for_text(bytes);
    memcpy(text, bytes.at, fr_pb_size(bytes));
    text[fr_pb_size(bytes)] = '\0';
    return text;
}

/* A counting sort by field, which keeps the entries of a list in their order. */
static const fray_message *build(const fr_pb_type *type, fr_pb_reader bytes, char **next)
{
    uint32_t starts[FR_PB_MAX_FIELDS + 1] = {0};
    for (cursor at = {.type = type, .rest = bytes}; advance(&at);) {
        starts[at.field - type->fields + 1]++;
    }
    for (size_t i = 0; i < type->count; i++) {
        starts[i + 1] += starts[i];
    }
    fray_message *message = (fray_message *)(void *)*next;
    *message = (fray_message){type, starts[type->count]};
    *next += sizeof *message + message->count * sizeof(entry);
    for (cursor at = {.type = type, .rest = bytes}; advance(&at);) {
        entry *made = &message->entries[starts[at.field - type->fields]++];
        *made = (entry){at.field, at.value.bits, NULL};
        if (at.field->kind == FR_PB_MESSAGE) {
            made->data = build(at.field->type, at.value.bytes, next);
        } else if (at.field->kind >= FR_PB_STRING) {
            made->bits = fr_pb_size(at.value.bytes);
            made->data = build_text(at.value.bytes, next);
        }
    }
    return message;
}

fray_status fr_message_decode(const fray_allocator *allocator, fr_stored_message *stored,
                              const fr_pb_type *type, fr_pb_reader bytes)
{
    size_t size = 0;
    fray_status status = measure(type, bytes, 0, &size);
    if (status != FRAY_OK) {
        return status;
    }
    if (!fr_block_reserve(allocator, &stored->block, size)) {
        return FRAY_ERROR_MEMORY;
    }
    char *next = stored->block.data;
    stored->root = build(type, bytes, &next);
    return FRAY_OK;
}

/* Reading. */

/* How many of the message's entries are of fields that are declared before this one. */
static size_t entries_before(const fray_message *message, const fr_pb_field *field)
{
    size_t low = 0;
    for (size_t high = message->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (message->entries[middle].field < field) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Of a field that is not repeated but was sent twice, Protobuf keeps the last. */
static const entry *entries_of(const fray_message *message, const char *name, size_t *count)
{
    const fr_pb_field *field = message ? fr_pb_named(message->type, name) : NULL;
    size_t end = field ? entries_before(message, field + 1) : 0;
    *count = field ? end - entries_before(message, field) : 0;
    *count = *count > 1 && !field->is_repeated ? 1 : *count;
    return *count ? &message->entries[end - *count] : NULL;
}

static const entry *entry_at(const fray_message *message, const char *name, size_t index)
{
    size_t count = 0;
    const entry *first = entries_of(message, name, &count);
    return index < count ? first + index : NULL;
}

const char *fray_message_describe(const fray_message *message, size_t position,
                                  fray_message_value *value)
{
    static const fray_message_value values[] = {
        [FR_PB_FLOAT] = FRAY_MESSAGE_VALUE_NUMBER,  [FR_PB_DOUBLE] = FRAY_MESSAGE_VALUE_NUMBER,
        [FR_PB_STRING] = FRAY_MESSAGE_VALUE_TEXT,   [FR_PB_BYTES] = FRAY_MESSAGE_VALUE_BYTES,
        [FR_PB_MESSAGE] = FRAY_MESSAGE_VALUE_CHILD,
    };
    if (!message || position >= message->type->count) {
        return NULL;
    }
    if (value) {
        *value = values[message->type->fields[position].kind];
    }
    return message->type->fields[position].name;
}

size_t fray_message_count(const fray_message *message, const char *field)
{
    size_t count = 0;
    entries_of(message, field, &count);
    return count;
}

static double real_of(const entry *found)
{
    double value;
    memcpy(&value, &found->bits, sizeof value);
    return found->field->kind == FR_PB_FLOAT ? fr_pb_float(found->bits) : value;
}

static int64_t integer_of(const entry *found)
{
    switch (found->field->kind) {
    case FR_PB_BOOL:
        return found->bits != 0;
    case FR_PB_INT32:
        return (int32_t)found->bits;
    case FR_PB_UINT32:
        return (uint32_t)found->bits;
    case FR_PB_INT64:
    case FR_PB_UINT64:
        return (int64_t)found->bits;
    case FR_PB_SINT32:
    case FR_PB_SINT64:
        return fr_pb_unzigzag(found->bits);
    case FR_PB_FLOAT:
    case FR_PB_DOUBLE:
        return fabs(real_of(found)) < 0x1p63 ? (int64_t)real_of(found) : 0;
    default:
        return 0;
    }
}

int64_t fray_message_integer(const fray_message *message, const char *field, size_t index)
{
    const entry *found = entry_at(message, field, index);
    return found ? integer_of(found) : 0;
}

double fray_message_number(const fray_message *message, const char *field, size_t index)
{
    const entry *found = entry_at(message, field, index);
    if (!found) {
        return 0;
    }
    fr_pb_kind kind = found->field->kind;
    if (kind == FR_PB_FLOAT || kind == FR_PB_DOUBLE) {
        return real_of(found);
    }
    return kind == FR_PB_UINT64 ? (double)found->bits : (double)integer_of(found);
}

const void *fray_message_bytes(const fray_message *message, const char *field, size_t index,
                               size_t *size)
{
    const entry *found = entry_at(message, field, index);
    bool has_bytes = found && found->data && found->field->kind != FR_PB_MESSAGE;
    if (size) {
        *size = has_bytes ? (size_t)found->bits : 0;
    }
    return has_bytes ? found->data : "";
}

const char *fray_message_text(const fray_message *message, const char *field, size_t index)
{
    return fray_message_bytes(message, field, index, NULL);
}

const fray_message *fray_message_child(const fray_message *message, const char *field, size_t index)
{
    const entry *found = entry_at(message, field, index);
    return found && found->field->kind == FR_PB_MESSAGE ? found->data : NULL;
}
