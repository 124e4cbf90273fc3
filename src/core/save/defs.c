/*
 * Compiled worlds: the public def structs as bytes, written and read by their schemas.
 *
 * A struct is a run of (key, value) pairs that ends with an empty key. Members that have their
 * default value are left out. Since keys and defaults never change, a file outlasts the release
 * that wrote it, and a new key needs no change here. The file itself is such a run, of kinds.
 */
#include "archive/stream.h"
#include "schema/builder.h"

#define MAGIC "FRYD"

enum {
    VERSION = 1,
    MAX_DEPTH = 32 /* of structs within structs */
};

/* The two members that are in no schema. */
static const char tiles_key[] = "tiles";
static const fray_field custom_number = {
    .key = "number", .type = FRAY_FIELD_NUMBER, .offset = offsetof(fray_custom, number)};

/* Null past the last. */
static const fray_field *field_at(const fray_schema *schema, size_t index)
{
    bool is_custom_number = schema == &fr_custom_schema.info && index == schema->field_count;
    return is_custom_number ? &custom_number : fray_schema_field(schema, index);
}

/* Of one value of a field: the member itself, or an item of the list that it points to. */
static size_t value_size(const fray_field *field)
{
    switch (field->type) {
    case FRAY_FIELD_BOOL:
        return sizeof(bool);
    case FRAY_FIELD_INTEGER:
    case FRAY_FIELD_ENUM:
        return sizeof(int32_t);
    case FRAY_FIELD_NUMBER:
    case FRAY_FIELD_SECONDS:
    case FRAY_FIELD_LENGTH:
        return sizeof(double);
    default:
        return field->schema ? field->schema->size : sizeof(char *);
    }
}

/* A pointer to a single struct is stored as a list of none or one. */
static bool is_indirect(const fray_field *field)
{
    return field->flags & FRAY_FIELD_LIST || field->schema;
}

static size_t count_of(const fray_field *field, const void *def)
{
    return field->flags & FRAY_FIELD_LIST ? fr_size_at(def, field->count_offset)
                                          : fr_pointer_at(def, field->offset) != NULL;
}

static void archive_optional_text(fr_archive *archive, const char **text)
{
    if (fr_archive_bit(archive, *text != NULL)) {
        fr_archive_text(archive, text);
    } else if (fr_archive_is_loading(archive)) {
        *text = NULL;
    }
}

/* Writes or reads any value but a struct. */
static void archive_scalar(fr_archive *archive, const fray_field *field, void *value)
{
    if (fr_field_is_text(field)) {
        archive_optional_text(archive, value);
        return;
    }
    union {
        bool flag;
        int32_t integer;
        uint64_t bits; /* of a double */
    } copy = {0};
    memcpy(&copy, value, value_size(field));
    if (field->type == FRAY_FIELD_BOOL) {
        fr_archive_bool(archive, &copy.flag);
    } else if (value_size(field) == sizeof copy.integer) {
        fr_archive_i32(archive, &copy.integer);
    } else {
        fr_archive_u64(archive, &copy.bits);
    }
    if (fr_archive_is_loading(archive)) {
        memcpy(value, &copy, value_size(field));
    }
}

/* Writing. */

static void write_key(fr_archive *archive, const char *key)
{
    fr_archive_text(archive, &key);
}

static void write_struct(fr_archive *archive, const fray_schema *schema, const char *def);

static void write_list(fr_archive *archive, const fray_field *field, const char *items,
                       size_t count)
{
    fr_archive_count(archive, &(uint32_t){(uint32_t)count});
    for (size_t i = 0; i < count; i++) {
        const char *item = items + i * value_size(field);
        if (field->schema) {
            write_struct(archive, field->schema, item);
        } else {
            archive_scalar(archive, field, (void *)item);
        }
    }
}

static void write_member(fr_archive *archive, const fray_field *field, const char *def,
                         const char *defaults)
{
    const char *member = def + field->offset;
    if (!is_indirect(field)) {
        if (memcmp(member, defaults + field->offset, value_size(field)) != 0) {
            write_key(archive, field->key);
            archive_scalar(archive, field, (void *)member);
        }
    } else if (count_of(field, def) > 0 || count_of(field, defaults) > 0) {
        write_key(archive, field->key);
        write_list(archive, field, fr_pointer_at(def, field->offset), count_of(field, def));
    }
}

static void write_struct(fr_archive *archive, const fray_schema *schema, const char *def)
{
    for (size_t i = 0; field_at(schema, i); i++) {
        write_member(archive, field_at(schema, i), def, schema->defaults);
    }
    const fray_zone_def *zone = schema == &fr_zone_schema.info ? (const void *)def : NULL;
    if (zone && zone->tiles) {
        uint32_t count = (uint32_t)zone->width * (uint32_t)zone->height;
        write_key(archive, tiles_key);
        fr_archive_u32(archive, &count);
        fr_archive_bytes(archive, (void *)zone->tiles, count);
    }
    write_key(archive, "");
}

/* The definitions of a kind are stored as a list field is. */
static fray_field field_of_kind(fray_kind kind)
{
    return (fray_field){.key = fray_kind_name(kind),
                        .type = FRAY_FIELD_STRUCT,
                        .flags = kind == FRAY_KIND_WORLD ? 0 : FRAY_FIELD_LIST,
                        .schema = fray_schema_of(kind)};
}

fray_status fray_defs_save(const fray_defs *defs, fray_buffer *buffer)
{
    if (!defs || !buffer) {
        return FRAY_ERROR_ARGUMENT;
    }
    fr_archive archive = fr_archive_write(NULL, buffer, MAGIC, VERSION);
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        const fray_field field = field_of_kind((fray_kind)kind);
        uint32_t count = fray_defs_count(defs, (fray_kind)kind);
        if (count > 0) {
            write_key(&archive, field.key);
            write_list(&archive, &field, defs->tables[kind].given, count);
        }
    }
    write_key(&archive, "");
    return fr_archive_seal(&archive);
}

/* Reading. Texts and tiles point into the bytes, and the structs are made in `store`. */

typedef struct reader {
    fr_archive archive;
    fr_store store;
    int depth;
} reader;

/* Null at the end of a struct, or after a failure. */
static const char *read_key(reader *in)
{
    const char *key = "";
    fr_archive_text(&in->archive, &key);
    return in->archive.status == FRAY_OK && *key ? key : NULL;
}

static void read_struct(reader *in, const fray_schema *schema, char *def);

static const void *read_list(reader *in, const fray_field *field, size_t *count)
{
    uint32_t stored = 0;
    fr_archive_count(&in->archive, &stored);
    *count = 0;
    if (!fr_archive_check(&in->archive, field->flags & FRAY_FIELD_LIST || stored <= 1) ||
        stored == 0) {
        return NULL;
    }
    char *items = fr_store_allocate(&in->store, stored, value_size(field));
    if (!items) {
        fr_archive_out_of_memory(&in->archive);
    }
    for (; items && *count < stored && in->archive.status == FRAY_OK; ++*count) {
        char *item = items + *count * value_size(field);
        if (field->schema) {
            read_struct(in, field->schema, item);
        } else {
            archive_scalar(&in->archive, field, item);
        }
    }
    return items;
}

static void read_member(reader *in, const fray_schema *schema, const char *key, char *def)
{
    const fray_field *field = field_at(schema, 0);
    for (size_t i = 1; field && strcmp(field->key, key) != 0; i++) {
        field = field_at(schema, i);
    }
    if (!field) {
        in->archive.status = FRAY_ERROR_VERSION;
    } else if (!is_indirect(field)) {
        archive_scalar(&in->archive, field, def + field->offset);
    } else {
        size_t count = 0;
        fr_set_pointer_at(def, field->offset, read_list(in, field, &count));
        if (field->flags & FRAY_FIELD_LIST) {
            memcpy(def + field->count_offset, &count, sizeof count);
        }
    }
}

static const uint8_t *read_tiles(fr_archive *archive, uint32_t *count)
{
    fr_archive_u32(archive, count);
    if (!fr_archive_check(archive, *count <= (size_t)(archive->end - archive->at))) {
        return NULL;
    }
    archive->at += *count;
    return archive->at - *count;
}

static void read_struct(reader *in, const fray_schema *schema, char *def)
{
    fray_zone_def *zone = schema == &fr_zone_schema.info ? (void *)def : NULL;
    uint32_t tile_count = 0;
    memcpy(def, schema->defaults, schema->size);
    fr_archive_check(&in->archive, ++in->depth <= MAX_DEPTH);
    for (const char *key = read_key(in); key; key = read_key(in)) {
        if (zone && strcmp(key, tiles_key) == 0) {
            zone->tiles = read_tiles(&in->archive, &tile_count);
        } else {
            read_member(in, schema, key, def);
        }
    }
    if (zone && zone->tiles) {
        fr_archive_check(&in->archive, (int64_t)zone->width * zone->height == tile_count);
    }
    in->depth--;
}

static void read_kind(reader *in, const char *name, fray_catalog *catalog)
{
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        const fray_field field = field_of_kind((fray_kind)kind);
        if (strcmp(field.key, name) == 0) {
            size_t count = 0;
            const void *items = read_list(in, &field, &count);
            fr_catalog_set_list(catalog, (fray_kind)kind, items, count);
            return;
        }
    }
    in->archive.status = FRAY_ERROR_VERSION;
}

fray_status fray_defs_load(const void *bytes, size_t size, const fray_allocator *allocator,
                           fray_defs **defs)
{
    if (!defs) {
        return FRAY_ERROR_ARGUMENT;
    }
    *defs = NULL;
    fray_catalog catalog = fray_catalog_defaults();
    catalog.allocator = allocator ? *allocator : catalog.allocator;
    reader in = {.archive = fr_archive_read(bytes, size, MAGIC, VERSION),
                 .store.allocator = catalog.allocator};
    for (const char *kind = read_key(&in); kind; kind = read_key(&in)) {
        read_kind(&in, kind, &catalog);
    }
    bool is_read = fr_archive_check(&in.archive, in.archive.at == in.archive.end);
    fray_status status = is_read ? fray_defs_create(&catalog, defs) : in.archive.status;
    fr_store_destroy(&in.store);
    return status;
}
