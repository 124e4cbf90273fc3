/* Deep copies of the host's def structs, which may have been compiled with an older header. */
#include "schema/builder.h"

static void refuse(fr_builder *builder, const char *message, const char *what)
{
    builder->status = FRAY_ERROR_ARGUMENT;
    fr_report_problem(builder, NULL, "%s %s", what, message);
}

static void copy_text_at(fr_builder *builder, void *base, size_t offset)
{
    const char *text = fr_pointer_at(base, offset);
    if (text) {
        fr_set_pointer_at(base, offset, fr_store_copy_text(&builder->defs->store, text));
    }
}

/* Lists hold structs, strings or enumerations. */
static void *copy_list(fr_builder *builder, const fray_field *field, const void *items,
                       size_t count)
{
    if (count > 0 && !items) {
        refuse(builder, "has a count but no items", field->key);
        return NULL;
    }
    if (field->schema || count == 0) {
        return fr_builder_copy(builder, fr_schema_from(field->schema), items, count);
    }
    size_t item_size = fr_field_is_text(field) ? sizeof(char *) : sizeof(int);
    void *copy = fr_store_allocate(&builder->defs->store, count, item_size);
    if (!copy) {
        return NULL;
    }
    memcpy(copy, items, count * item_size);
    for (size_t i = 0; i < count && fr_field_is_text(field); i++) {
        copy_text_at(builder, copy, i * item_size);
    }
    return copy;
}

static void copy_member(fr_builder *builder, const fray_field *field, void *copy)
{
    if (field->flags & FRAY_FIELD_LIST) {
        const void *items = fr_pointer_at(copy, field->offset);
        size_t count = fr_size_at(copy, field->count_offset);
        fr_set_pointer_at(copy, field->offset, copy_list(builder, field, items, count));
    } else if (field->type == FRAY_FIELD_STRUCT) {
        const void *inner = fr_pointer_at(copy, field->offset);
        const fr_schema *schema = fr_schema_from(field->schema);
        fr_set_pointer_at(copy, field->offset,
                          fr_builder_copy(builder, schema, inner, inner != NULL));
    } else if (fr_field_is_text(field)) {
        copy_text_at(builder, copy, field->offset);
    }
}

/* A new array of `to_size` items: each is `defaults`, overwritten by as much of an item as fits. */
static void *resize_items(fr_builder *builder, const char *items, size_t count, size_t from_size,
                          const void *defaults, size_t to_size)
{
    char *resized =
        items && count ? fr_store_allocate(&builder->defs->store, count, to_size) : NULL;
    for (size_t i = 0; resized && i < count; i++) {
        memcpy(resized + i * to_size, defaults, to_size);
        memcpy(resized + i * to_size, items + i * from_size,
               from_size < to_size ? from_size : to_size);
    }
    return resized;
}

/* Copies whichever of a _3d member and its flat twin is set, and derives the other from it. */
static void copy_twins(fr_builder *builder, const fr_field *field, void *copy)
{
    const fray_field *info = &field->info;
    const fray_schema *item = info->schema;
    size_t count = info->flags & FRAY_FIELD_LIST ? fr_size_at(copy, info->count_offset) : 1;
    if (!fr_pointer_at(copy, info->offset)) {
        fr_set_pointer_at(copy, info->offset,
                          resize_items(builder, fr_pointer_at(copy, field->flat_offset), count,
                                       field->flat_size, item->defaults, item->size));
    }
    if (!builder->defs->store.has_failed) {
        copy_member(builder, info, copy);
        fr_set_pointer_at(copy, field->flat_offset,
                          resize_items(builder, fr_pointer_at(copy, info->offset), count,
                                       item->size, item->defaults, field->flat_size));
    }
}

/* The size that the host's structs have, or 0 if they cannot be this schema's. */
static size_t given_size(const fr_schema *schema, const void *given, size_t count)
{
    if (!schema->info.is_sized) {
        return schema->info.size;
    }
    size_t size = fr_size_at(given, 0);
    if (size < sizeof size || size > schema->info.size || size % sizeof size != 0) {
        return 0;
    }
    for (size_t i = 1; i < count; i++) {
        if (fr_size_at(given, i * size) != size) {
            return 0;
        }
    }
    return size;
}

void *fr_builder_copy(fr_builder *builder, const fr_schema *schema, const void *given, size_t count)
{
    if (count == 0) {
        return NULL;
    }
    size_t size = given ? given_size(schema, given, count) : 0;
    if (size == 0) {
        refuse(builder, "was not made by its defaults function", schema->info.name);
        return NULL;
    }
    char *copies = fr_store_allocate(&builder->defs->store, count, schema->info.size);
    for (size_t i = 0; copies && i < count; i++) {
        char *copy = copies + i * schema->info.size;
        memcpy(copy, schema->info.defaults, schema->info.size);
        memcpy(copy, (const char *)given + i * size, size);
        if (schema->info.is_sized) {
            memcpy(copy, &schema->info.size, sizeof(size_t));
        }
        for (size_t f = 0; f < schema->info.field_count; f++) {
            if (schema->fields[f].flat_size > 0) {
                copy_twins(builder, &schema->fields[f], copy);
            } else {
                copy_member(builder, &schema->fields[f].info, copy);
            }
        }
    }
    return copies;
}
