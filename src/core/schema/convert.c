/* Checks each member of a def against its row of the schema, and converts it to integers. */
#include "schema/builder.h"

/* A converted value of any type but a struct. */
typedef union value {
    bool flag;
    int32_t integer;
    int64_t wide;
    fray_def def;
    const void *pointer;
} value;

static size_t given_item_size(const fray_field *field)
{
    if (field->schema) {
        return field->schema->size;
    }
    return fr_field_is_text(field) ? sizeof(char *) : sizeof(int);
}

static size_t converted_size(const fray_field *field)
{
    switch (field->type) {
    case FRAY_FIELD_BOOL:
        return sizeof(bool);
    case FRAY_FIELD_INTEGER:
    case FRAY_FIELD_LENGTH:
    case FRAY_FIELD_ENUM:
    case FRAY_FIELD_REF:
        return sizeof(int32_t);
    case FRAY_FIELD_NUMBER:
    case FRAY_FIELD_SECONDS:
        return sizeof(int64_t);
    default:
        return sizeof(void *);
    }
}

static int int_at(const void *from)
{
    int integer;
    memcpy(&integer, from, sizeof integer);
    return integer;
}

/* A number out of range is reported, and stands in as the least allowed so that checks go on. */
static double checked_number(fr_builder *builder, const fray_field *field, double number)
{
    if (!fr_is_finite(number)) {
        fr_report_problem(builder, NULL, "`%s` must be a finite number", field->key);
    } else if (number < field->min) {
        fr_report_problem(builder, NULL, "`%s` must be at least %.10g, not %.10g", field->key,
                          field->min, number);
    } else if (number > field->max) {
        fr_report_problem(builder, NULL, "`%s` must be at most %.10g, not %.10g", field->key,
                          field->max, number);
        return field->max;
    } else {
        return number;
    }
    return field->min;
}

static value convert_number(fr_builder *builder, const fray_field *field, const void *from)
{
    double number;
    memcpy(&number, from, sizeof number);
    if (!(field->flags & FRAY_FIELD_OPTIONAL) || number != FRAY_UNSET) {
        number = checked_number(builder, field, number);
    }
    if (field->type == FRAY_FIELD_LENGTH) {
        return (value){.integer = fr_length_from(number)};
    }
    return (value){.wide = field->type == FRAY_FIELD_SECONDS ? fr_time_from(number)
                                                             : fr_fixed_from(number)};
}

static value convert_enum(fr_builder *builder, const fray_field *field, int choice)
{
    if (!fr_choice_name(field->choices, choice)) {
        fr_report_problem(builder, NULL, "%d is not a value of `%s`", choice, field->key);
        choice = field->choices[0].value;
    }
    return (value){.integer = choice};
}

static value convert_text(fr_builder *builder, const fr_field *field, const char *text)
{
    const fray_field *info = &field->info;
    if (!text) {
        if (info->flags & (FRAY_FIELD_REQUIRED | FRAY_FIELD_LIST)) {
            fr_report_problem(builder, NULL, "`%s` is missing", info->key);
        }
        return (value){.wide = 0};
    }
    if (info->type == FRAY_FIELD_REF) {
        const fr_id_table *ids = &builder->defs->tables[info->kind].ids;
        uint32_t number = fr_builder_find(builder, NULL, ids, fray_kind_name(info->kind), text);
        return (value){.def = number == FR_NO_ID ? 0 : number + 1};
    }
    if (info->type == FRAY_FIELD_CONDITION || info->type == FRAY_FIELD_ACTION) {
        return (value){.pointer = fr_builder_compile(builder, field, text)};
    }
    if (field->is_template) {
        fr_template_compile(builder->defs, text);
    }
    if (info->type == FRAY_FIELD_NAME && (!*text || strlen(text) > FRAY_MAX_NAME_LENGTH)) {
        fr_report_problem(builder, NULL, "`%s` must be from 1 to %d bytes long", info->key,
                          FRAY_MAX_NAME_LENGTH);
    }
    return (value){.pointer = text};
}

static void *take_structs(fr_builder *builder, const fr_schema *schema, size_t count)
{
    size_t size = schema->compiled_size;
    return size && count ? fr_store_allocate(&builder->defs->store, count, size) : NULL;
}

static value convert_struct(fr_builder *builder, const fray_field *field, void *given)
{
    if (!given) {
        if (field->flags & FRAY_FIELD_REQUIRED) {
            fr_report_problem(builder, NULL, "`%s` is missing", field->key);
        }
        return (value){.pointer = NULL};
    }
    void *compiled = take_structs(builder, fr_schema_from(field->schema), 1);
    fr_builder_convert(builder, fr_schema_from(field->schema), given, compiled);
    return (value){.pointer = compiled};
}

static value convert_value(fr_builder *builder, const fr_field *field, const void *from)
{
    switch (field->info.type) {
    case FRAY_FIELD_BOOL:
        return (value){.flag = *(const unsigned char *)from != 0};
    case FRAY_FIELD_INTEGER:
        if ((field->info.flags & FRAY_FIELD_OPTIONAL) && int_at(from) == FRAY_UNSET) {
            return (value){.integer = FRAY_UNSET};
        }
        return (value){.integer = (int32_t)checked_number(builder, &field->info, int_at(from))};
    case FRAY_FIELD_NUMBER:
    case FRAY_FIELD_SECONDS:
    case FRAY_FIELD_LENGTH:
        return convert_number(builder, &field->info, from);
    case FRAY_FIELD_ENUM:
        return convert_enum(builder, &field->info, int_at(from));
    case FRAY_FIELD_STRUCT:
        return convert_struct(builder, &field->info, fr_pointer_at(from, 0));
    default:
        return convert_text(builder, field, fr_pointer_at(from, 0));
    }
}

/* The name under which an entry of a keyed list is written: its first field. */
static const char *key_of(const fr_schema *schema, const void *entry)
{
    const fray_field *first = &schema->fields[0].info;
    if (first->choices) {
        return fr_choice_name(first->choices, int_at((const char *)entry + first->offset));
    }
    return fr_pointer_at(entry, first->offset);
}

static void check_keys_differ(fr_builder *builder, const fr_schema *schema, const char *entries,
                              size_t count)
{
    fr_store *store = &builder->defs->store;
    fr_id_table seen = {0};
    for (size_t i = 0; i < count; i++) {
        const char *key = key_of(schema, entries + i * schema->info.size);
        if (key && fr_id_find(&seen, key) != FR_NO_ID) {
            fr_report_problem(builder, key, "`%s` is given twice", key);
        } else if (key) {
            fr_id_add(&seen, store, key);
        }
    }
    FR_FREE(store, seen.names);
    FR_FREE(store, seen.sorted);
}

static void *convert_structs(fr_builder *builder, const fray_field *field, char *entries,
                             size_t count)
{
    const fr_schema *schema = fr_schema_from(field->schema);
    bool is_keyed = field->flags & FRAY_FIELD_KEYED;
    char *compiled = take_structs(builder, schema, count);
    if (is_keyed) {
        check_keys_differ(builder, schema, entries, count);
    }
    for (size_t i = 0; i < count; i++) {
        char *entry = entries + i * schema->info.size;
        fr_builder_enter(builder, is_keyed ? key_of(schema, entry) : NULL, i);
        fr_builder_convert(builder, schema, entry,
                           compiled ? compiled + i * schema->compiled_size : NULL);
        fr_builder_leave(builder);
    }
    return compiled;
}

static void *convert_values(fr_builder *builder, const fr_field *field, const char *items,
                            size_t count)
{
    size_t size = converted_size(&field->info);
    char *compiled = count ? fr_store_allocate(&builder->defs->store, count, size) : NULL;
    for (size_t i = 0; compiled && i < count; i++) {
        fr_builder_enter(builder, NULL, i);
        value item = convert_value(builder, field, items + i * given_item_size(&field->info));
        memcpy(compiled + i * size, &item, size);
        fr_builder_leave(builder);
    }
    return compiled;
}

static void convert_list(fr_builder *builder, const fr_field *field, void *given, char *compiled)
{
    char *items = fr_pointer_at(given, field->info.offset);
    size_t count = fr_size_at(given, field->info.count_offset);
    size_t longest = field->longest ? field->longest : FR_LONGEST_LIST;
    if (count > longest) {
        fr_report_problem(builder, NULL, "`%s` has %zu entries, and the limit is %zu",
                          field->info.key, count, longest);
        count = longest;
    }
    void *converted = field->info.schema ? convert_structs(builder, &field->info, items, count)
                                         : convert_values(builder, field, items, count);
    if (field->is_converted && converted) {
        fr_set_pointer_at(compiled, field->to, converted);
        memcpy(compiled + field->to_count, &count, sizeof count);
    }
}

static void convert_member(fr_builder *builder, const fr_field *field, char *given, char *compiled)
{
    if (field->info.flags & FRAY_FIELD_LIST) {
        convert_list(builder, field, given, compiled);
        return;
    }
    value converted = convert_value(builder, field, given + field->info.offset);
    if (field->is_converted) {
        memcpy(compiled + field->to, &converted, converted_size(&field->info));
    }
}

/* The bit of the struct's variant; every bit for a schema that has none. */
static uint64_t variant_bit(const fr_schema *schema, const char *given)
{
    for (size_t i = 0; schema->info.variant && i < schema->info.field_count; i++) {
        const fray_field *field = &schema->fields[i].info;
        if (strcmp(field->key, schema->info.variant) == 0) {
            int variant = int_at(given + field->offset);
            return fr_choice_name(field->choices, variant) ? BIT(variant) : 0;
        }
    }
    return UINT64_MAX;
}

void fr_builder_convert(fr_builder *builder, const fr_schema *schema, void *given, void *compiled)
{
    if (!given || (schema->compiled_size > 0 && !compiled)) {
        return;
    }
    uint64_t variant = variant_bit(schema, given);
    for (size_t i = 0; i < schema->info.field_count; i++) {
        const fr_field *field = &schema->fields[i];
        if (field->info.only_for && !(field->info.only_for & variant)) {
            continue;
        }
        size_t depth = builder->depth;
        if (!(field->info.flags & FRAY_FIELD_IMPLICIT)) {
            fr_builder_enter(builder, field->info.key, 0);
        }
        fr_site outer_site = builder->site;
        builder->site = field->site ? field->site : outer_site;
        if (!fr_builder_convert_formula(builder, schema, field, given, compiled)) {
            convert_member(builder, field, given, compiled);
        }
        builder->site = outer_site;
        builder->depth = depth;
    }
    fr_builder_check_formulas(builder, schema, given, variant);
    if (schema->link && !builder->defs->store.has_failed) {
        schema->link(builder, given, compiled);
    }
}

const void *fr_builder_convert_defaults(fr_builder *builder, const fr_schema *schema)
{
    void *given = fr_builder_copy(builder, schema, schema->info.defaults, 1);
    void *compiled = given ? take_structs(builder, schema, 1) : NULL;
    if (!compiled) {
        return NULL;
    }
    if (strcmp(schema->fields[0].info.key, "id") == 0) {
        fr_set_pointer_at(given, schema->fields[0].info.offset, schema->info.name);
    }
    fr_builder_convert(builder, schema, given, compiled);
    return compiled;
}
