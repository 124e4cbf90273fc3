/* Fills structs from TOML tables by their schemas, and reports whatever does not fit. */
#include "content/schema/read.h"

#include "content/schema/scalar.h"

#include <string.h>

typedef FR_ARENA_LIST(fray_custom) custom_list;

fray_diagnostic *fr_read_reject(fr_loader *loader, fr_node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = fr_arena_format_list(&loader->arena, format, arguments);
    va_end(arguments);
    node->has_error = true;
    return fr_report_error(loader, node->place, "%s", message);
}

const char *fr_read_label(fr_arena *arena, const char *key)
{
    return strchr(key, '`') ? key : fr_arena_format(arena, "`%s`", key);
}

bool fr_read_expect(fr_loader *loader, fr_node *node, fr_node_type type, const char *key)
{
    if (node->type == type) {
        return true;
    }
    const char *hint = "";
    if (type == FR_NODE_ARRAY && node->type == FR_NODE_TABLE) {
        hint = " (a list of tables has double brackets in its headers)";
    } else if (type == FR_NODE_ARRAY) {
        hint = " (put it in square brackets)";
    } else if (type == FR_NODE_STRING && !fr_node_count(node)) {
        hint = " (put it in quotes)";
    }
    fr_read_reject(loader, node, "%s must be %s, not %s%s", fr_read_label(&loader->arena, key),
                   fr_node_type_name(&(fr_node){.type = type}), fr_node_type_name(node), hint);
    return false;
}

void *fr_read_defaults(fr_arena *arena, const fray_schema *schema, size_t count)
{
    char *structs = fr_arena_allocate(arena, count, schema->size);
    for (size_t i = 0; i < count && schema->defaults; i++) {
        memcpy(structs + i * schema->size, schema->defaults, schema->size);
    }
    return structs;
}

static void store_list(const fray_field *field, void *target, const void *items, size_t count)
{
    memcpy((char *)target + field->offset, &items, sizeof items);
    memcpy((char *)target + field->count_offset, &count, sizeof count);
}

/* Adds to the struct's list of formulas, in place of reading a number. */
static void add_formula(fr_loader *loader, const fr_read_target *part, fray_formula formula)
{
    const fray_field *list = fr_field_find(part->schema, "formulas");
    const fray_formula *earlier = NULL;
    size_t count = 0;
    memcpy(&earlier, (char *)part->target + list->offset, sizeof(const void *));
    memcpy(&count, (char *)part->target + list->count_offset, sizeof count);
    fray_formula *all = FR_ARENA_NEW(&loader->arena, fray_formula, count + 1);
    for (size_t i = 0; i < count; i++) {
        all[i] = earlier[i];
    }
    all[count] = formula;
    store_list(list, part->target, all, count + 1);
}

static void read_member(fr_loader *loader, const fr_read_target *part, const fray_field *field,
                        fr_entry entry)
{
    bool may_be_formula =
        (field->flags & FRAY_FIELD_FORMULA) && field->type != FRAY_FIELD_CONDITION;
    if (may_be_formula && entry.node->type == FR_NODE_STRING && field->flags & FRAY_FIELD_LIST) {
        /* A formula in place of a whole list has a member of its own. */
        const char *key = fr_arena_format(&loader->arena, "%s_formula", field->key);
        fr_read_field(loader, fr_field_find(part->schema, key), entry, part->target);
        return;
    }
    if (may_be_formula && entry.node->type == FR_NODE_STRING) {
        add_formula(loader, part, (fray_formula){.key = field->key, .text = entry.node->text});
        return;
    }
    fr_read_field(loader, field, entry, part->target);
    if (fr_is_loader_schema(part->schema) && field->min < field->max) {
        fr_scalar_check_range(loader, field, entry.node);
        for (size_t i = 0; i < fr_node_count(entry.node); i++) {
            fr_scalar_check_range(loader, field, fr_node_at(entry.node, i));
        }
    }
}

/* An array such as [12, 4, "docks"]. The fields after the required ones may be left out. */
static void read_positional(fr_loader *loader, const fr_read_target *part, fr_entry entry)
{
    const char *pattern = NULL;
    const char *usual = NULL; /* without heights, which few worlds have */
    size_t needed = 0;
    for (size_t i = 0; i < part->schema->field_count; i++) {
        const fray_field *field = fr_field_at(part->schema, i);
        pattern = i ? fr_arena_format(&loader->arena, "%s, %s", pattern, field->key) : field->key;
        needed += (field->flags & FRAY_FIELD_REQUIRED) != 0;
        usual = needed > i || field->type >= FRAY_FIELD_TEXT ? pattern : usual;
    }
    size_t count = fr_node_count(entry.node);
    if (entry.node->type != FR_NODE_ARRAY || count < needed || count > part->schema->field_count) {
        fr_read_reject(loader, entry.node,
                       usual == pattern ? "%s must be written [%s]"
                                        : "%s must be written [%s], or in a host zone [%s]",
                       fr_read_label(&loader->arena, entry.key), usual, pattern);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const fray_field *field = fr_field_at(part->schema, i);
        fr_node *node = fr_node_at(entry.node, i);
        read_member(loader, part, field, (fr_entry){field->key, node->place, node});
        entry.node->has_error |= node->has_error;
    }
}

static void read_struct(fr_loader *loader, const fray_schema *schema, fr_entry entry, void *target)
{
    fr_read_target part = {schema, target};
    const fray_field *shorthand = fr_field_find(schema, schema->shorthand);
    if (schema->is_positional) {
        read_positional(loader, &part, entry);
    } else if (shorthand && entry.node->type != FR_NODE_TABLE) {
        read_member(loader, &part, shorthand, entry);
    } else if (fr_read_expect(loader, entry.node, FR_NODE_TABLE, entry.key)) {
        fr_read_table(loader, entry.node, &part, 1);
    }
}

/* An entry of a table such as `attributes = { strength = 12 }`, whose key is its first field. */
static void read_keyed(fr_loader *loader, const fray_field *list, fr_entry entry, void *target)
{
    const fray_schema *schema = list->schema;
    fr_node *name = fr_node_create_string(&loader->arena, entry.key, entry.place);
    const char *label = fr_arena_format(&loader->arena, "a key of `%s`", list->key);
    fr_read_field(loader, fr_field_at(schema, 0), (fr_entry){label, entry.place, name}, target);
    if (fr_is_pair_schema(schema)) {
        read_member(loader, &(fr_read_target){schema, target}, fr_field_at(schema, 1), entry);
    } else if (fr_read_expect(loader, entry.node, FR_NODE_TABLE, entry.key) && !name->has_error) {
        fr_node *table = fr_node_copy(&loader->arena, entry.node);
        fr_entry first = {fr_field_at(schema, 0)->key, entry.place, name};
        if (!(fr_field_at(schema, 0)->flags & FRAY_FIELD_IMPLICIT)) {
            fr_node_append(&loader->arena, table, first);
        }
        fr_read_table(loader, table, &(fr_read_target){schema, target}, 1);
        entry.node->has_error |= table->has_error;
    }
    entry.node->has_error |= name->has_error;
}

static void read_list(fr_loader *loader, const fray_field *field, fr_entry entry, void *target)
{
    bool is_keyed = field->flags & FRAY_FIELD_KEYED;
    bool is_single = field->type == FRAY_FIELD_ACTION && entry.node->type == FR_NODE_STRING;
    if (!is_single &&
        !fr_read_expect(loader, entry.node, is_keyed ? FR_NODE_TABLE : FR_NODE_ARRAY, entry.key)) {
        return;
    }
    size_t count = is_single ? 1 : fr_node_count(entry.node);
    bool of_structs = field->type == FRAY_FIELD_STRUCT;
    size_t size = of_structs ? field->schema->size : fr_scalar_size(field->type);
    char *items = of_structs ? fr_read_defaults(&loader->arena, field->schema, count)
                             : fr_arena_allocate(&loader->arena, count, size);
    const char *label = fr_arena_format(&loader->arena, "each entry of `%s`", entry.key);
    for (size_t i = 0; i < count; i++) {
        fr_entry element = is_single ? entry : entry.node->entries.items[i];
        if (is_keyed) {
            read_keyed(loader, field, element, items + i * size);
        } else if (of_structs) {
            element.key = label;
            read_struct(loader, field->schema, element, items + i * size);
        } else {
            fr_scalar_read(loader, field, label, element.node, items + i * size);
        }
    }
    store_list(field, target, items, count);
}

static void flatten_custom(fr_arena *arena, custom_list *list, const char *key, const fr_node *node)
{
    if (node->type != FR_NODE_TABLE && node->type != FR_NODE_ARRAY) {
        *FR_ARENA_PUSH(arena, list) = (fray_custom){key, node->text, node->number};
    }
    for (size_t i = 0; i < fr_node_count(node); i++) {
        const fr_entry *entry = &node->entries.items[i];
        const char *name = entry->key ? entry->key : fr_arena_format(arena, "%zu", i);
        flatten_custom(arena, list, key ? fr_arena_format(arena, "%s.%s", key, name) : name,
                       entry->node);
    }
}

void fr_read_field(fr_loader *loader, const fray_field *field, fr_entry entry, void *target)
{
    char *member = (char *)target + field->offset;
    if (field->type == FRAY_FIELD_CUSTOM) {
        custom_list list = {0};
        if (fr_read_expect(loader, entry.node, FR_NODE_TABLE, entry.key)) {
            flatten_custom(&loader->arena, &list, NULL, entry.node);
        }
        store_list(field, target, list.items, list.count);
    } else if (field->flags & (FRAY_FIELD_LIST | FRAY_FIELD_KEYED)) {
        read_list(loader, field, entry, target);
    } else if (field->type == FRAY_FIELD_STRUCT) {
        void *inner = fr_read_defaults(&loader->arena, field->schema, 1);
        read_struct(loader, field->schema, entry, inner);
        memcpy(member, &inner, sizeof inner);
    } else {
        fr_scalar_read(loader, field, entry.key, entry.node, member);
    }
}

/* The value of the key that `only_for` refers to, or -1 if that is missing or wrong. */
static int variant_of(const fray_schema *schema, const fr_node *table)
{
    const fray_field *field = fr_field_find(schema, schema->variant);
    if (!field) {
        return -1;
    }
    const fr_node *node = fr_node_get(table, field->key);
    if (node) {
        return node->type == FR_NODE_STRING ? fr_choice_value_of(field->choices, node->text) : -1;
    }
    int value = -1;
    if (!(field->flags & FRAY_FIELD_REQUIRED)) {
        memcpy(&value, (const char *)schema->defaults + field->offset, sizeof value);
    }
    return value;
}

static bool applies(const fray_field *field, int variant)
{
    return field->only_for == 0 || variant < 0 || field->only_for >> variant & 1;
}

/* "this effect", or "an effect with type = "damage"" where that is what matters. */
static const char *describe(fr_arena *arena, const fray_schema *schema, const fray_field *field,
                            int variant)
{
    if (field->only_for == 0) {
        return fr_arena_format(arena, "this %s", schema->name);
    }
    const char *name = fr_choice_name_of(fr_field_find(schema, schema->variant)->choices, variant);
    return fr_arena_format(arena, "this %s, with %s = \"%s\",", schema->name, schema->variant,
                           name);
}

static void reject_unknown(fr_loader *loader, fr_node *table, const fr_entry *entry,
                           const fr_read_target *parts, size_t part_count)
{
    fray_suggestion suggestion = {.wanted = entry->key};
    for (const fr_read_target *part = parts; part < parts + part_count; part++) {
        for (size_t i = 0; i < part->schema->field_count; i++) {
            const fray_field *field = fr_field_at(part->schema, i);
            if (!(field->flags & FRAY_FIELD_IMPLICIT)) {
                fray_suggestion_offer(&suggestion, field->key);
            }
        }
    }
    table->has_error = true;
    fr_report_error(loader, entry->place, "unknown key `%s` in this %s", entry->key,
                    parts->schema->name)
        ->suggestion = suggestion.best;
}

/* False if the part has no such key. */
static bool read_entry(fr_loader *loader, const fr_read_target *part, const fr_node *table,
                       fr_entry entry)
{
    const fray_field *field = fr_field_find(part->schema, entry.key);
    if (!field || field->flags & FRAY_FIELD_IMPLICIT) {
        return false;
    }
    int variant = field->only_for ? variant_of(part->schema, table) : -1;
    if (!applies(field, variant)) {
        entry.node->has_error = true;
        fr_report_error(loader, entry.place, "%s takes no `%s`",
                        describe(&loader->arena, part->schema, field, variant), entry.key);
    } else if (part->target) {
        read_member(loader, part, field, entry);
    }
    return true;
}

static void check_required(fr_loader *loader, const fray_schema *schema, fr_node *table)
{
    int variant = variant_of(schema, table);
    for (size_t i = 0; i < schema->field_count; i++) {
        const fray_field *field = fr_field_at(schema, i);
        bool is_required =
            (field->flags & (FRAY_FIELD_REQUIRED | FRAY_FIELD_IMPLICIT)) == FRAY_FIELD_REQUIRED &&
            (field->only_for == 0 || (variant >= 0 && applies(field, variant)));
        if (is_required && !fr_node_get(table, field->key)) {
            fr_read_reject(loader, table, "%s needs `%s`",
                           describe(&loader->arena, schema, field, variant), field->key);
        }
    }
}

void fr_read_table(fr_loader *loader, fr_node *table, const fr_read_target *parts,
                   size_t part_count)
{
    for (size_t i = 0; i < table->entries.count; i++) {
        size_t part = 0;
        while (part < part_count &&
               !read_entry(loader, &parts[part], table, table->entries.items[i])) {
            part++;
        }
        if (part == part_count) {
            reject_unknown(loader, table, &table->entries.items[i], parts, part_count);
        }
    }
    for (size_t part = 0; part < part_count; part++) {
        check_required(loader, parts[part].schema, table);
    }
}

void *fr_read_struct(fr_loader *loader, fr_node *table, const fray_schema *schema)
{
    void *target = fr_read_defaults(&loader->arena, schema, 1);
    fr_read_table(loader, table, &(fr_read_target){schema, target}, 1);
    return target;
}

fr_node *fr_read_select(fr_arena *arena, const fr_node *table, const fray_schema *schema)
{
    fr_node *selected = fr_node_create(arena, FR_NODE_TABLE, table->place);
    for (size_t i = 0; i < table->entries.count; i++) {
        if (fr_field_find(schema, table->entries.items[i].key)) {
            fr_node_append(arena, selected, table->entries.items[i]);
        }
    }
    return selected;
}
