/* Writes JSON Schemas (draft 7) from the tables that the loader reads by. */
#include "content/manual/sections.h"
#include "content/schema/scenario_keys.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static json_t *number(double value)
{
    return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value)
                                                       : json_real(value);
}

static json_t *reference_to(const fr_manual *manual, const fray_schema *schema)
{
    return json_pack("{s:s+}", "$ref", "#/definitions/", fr_manual_section(manual, schema)->anchor);
}

static json_t *either(json_t *a, json_t *b)
{
    return json_pack("{s:[o, o]}", "anyOf", a, b);
}

static json_t *list_of(json_t *item)
{
    return json_pack("{s:s, s:o}", "type", "array", "items", item);
}

static json_t *table_of(json_t *value)
{
    return json_pack("{s:s, s:o}", "type", "object", "additionalProperties", value);
}

/* The names are for completion, and the pattern lets any spelling of them pass. */
static json_t *choice_schema(fr_manual *manual, const fray_choice *choices)
{
    FR_ARENA_LIST(char) pattern = {0};
    for (const fray_choice *choice = choices; choice->name; choice++) {
        *FR_ARENA_PUSH(&manual->arena, &pattern) = choice == choices ? '(' : '|';
        for (const char *letter = choice->name; *letter; letter++) {
            const char spellings[] = {'[', *letter, (char)(*letter - 'a' + 'A'), ']', '\0'};
            for (const char *at = *letter == '_' ? "[_ -]" : spellings; *at; at++) {
                *FR_ARENA_PUSH(&manual->arena, &pattern) = *at;
            }
        }
    }
    json_t *names = json_array();
    for (const fray_choice *choice = choices; choice->name; choice++) {
        json_array_append_new(names, json_string(choice->name));
    }
    return either(json_pack("{s:o}", "enum", names),
                  json_pack("{s:s, s:s+%+}", "type", "string", "pattern", "^", pattern.items,
                            pattern.count, ")$"));
}

static json_t *field_schema(fr_manual *manual, const fray_field *field);

static json_t *positional_schema(fr_manual *manual, const fray_schema *schema)
{
    json_t *items = json_array();
    int needed = 0;
    for (size_t i = 0; i < schema->field_count; i++) {
        json_array_append_new(items, field_schema(manual, fr_field_at(schema, i)));
        needed += (fr_field_at(schema, i)->flags & FRAY_FIELD_REQUIRED) != 0;
    }
    return json_pack("{s:s, s:o, s:i, s:i}", "type", "array", "items", items, "minItems", needed,
                     "maxItems", (int)schema->field_count);
}

static json_t *struct_schema(fr_manual *manual, const fray_schema *schema)
{
    if (schema->is_positional) {
        return positional_schema(manual, schema);
    }
    if (!fr_manual_section(manual, schema)) {
        return field_schema(manual, fr_field_at(schema, 1));
    }
    const fray_field *shorthand = fr_field_find(schema, schema->shorthand);
    json_t *table = reference_to(manual, schema);
    return shorthand ? either(field_schema(manual, shorthand), table) : table;
}

static json_t *value_schema(fr_manual *manual, const fray_field *field)
{
    switch (field->type) {
    case FRAY_FIELD_BOOL:
        return json_pack("{s:s}", "type", "boolean");
    case FRAY_FIELD_INTEGER:
    case FRAY_FIELD_NUMBER:
    case FRAY_FIELD_SECONDS:
    case FRAY_FIELD_LENGTH:
        return json_pack("{s:s, s:o, s:o}", "type",
                         field->type == FRAY_FIELD_INTEGER ? "integer" : "number", "minimum",
                         number(field->min), "maximum", number(field->max));
    case FRAY_FIELD_ENUM:
        return choice_schema(manual, field->choices);
    case FRAY_FIELD_STRUCT:
        return struct_schema(manual, field->schema);
    case FRAY_FIELD_CUSTOM:
        return json_pack("{s:s}", "type", "object");
    default:
        return json_pack("{s:s}", "type", "string");
    }
}

static json_t *field_schema(fr_manual *manual, const fray_field *field)
{
    json_t *value = value_schema(manual, field);
    if (field->flags & FRAY_FIELD_FORMULA) {
        bool is_text = field->type == FRAY_FIELD_CONDITION;
        return either(value, json_pack("{s:s}", "type", is_text ? "number" : "string"));
    }
    if (field->flags & FRAY_FIELD_KEYED) {
        return table_of(value);
    }
    if (!(field->flags & FRAY_FIELD_LIST) || field->type == FRAY_FIELD_CUSTOM) {
        return value;
    }
    return field->type == FRAY_FIELD_ACTION ? either(value_schema(manual, field), list_of(value))
                                            : list_of(value);
}

static void add_properties(fr_manual *manual, json_t *properties, const fr_section *section)
{
    for (size_t i = 0; i < section->keys.count; i++) {
        fr_section_key key = section->keys.items[i];
        json_t *property = field_schema(manual, key.field);
        double fallback = 0;
        json_object_set_new(property, "description", json_string(key.field->doc));
        if (fr_manual_default_number(key.owner, key.field, &fallback)) {
            json_object_set_new(property, "default", number(fallback));
        }
        json_object_set_new(properties, key.field->key, property);
    }
}

static json_t *required_keys(const fr_section *section)
{
    json_t *keys = json_array();
    for (size_t i = 0;
         section->is_list_entry && !fr_is_loot_schema(section->schema) && i < section->keys.count;
         i++) {
        const fray_field *field = section->keys.items[i].field;
        if (field->flags & FRAY_FIELD_REQUIRED && !field->only_for) {
            json_array_append_new(keys, json_string(field->key));
        }
    }
    return keys;
}

static json_t *section_schema(fr_manual *manual, const fr_section *section)
{
    const fray_schema *schema = section->schema;
    json_t *properties = json_object();
    if (schema == &fr_actor_schema.base || fr_is_loot_schema(schema)) {
        fray_kind base_kind = fr_is_loot_schema(schema) ? FRAY_KIND_ITEM : FRAY_KIND_MOB;
        add_properties(manual, properties, fr_manual_section(manual, fray_schema_of(base_kind)));
        json_object_del(properties, "extends");
    }
    add_properties(manual, properties, section);
    const fray_field *nodes = fr_field_find(schema, "nodes");
    return json_pack("{s:s, s:s, s:o, s:o, s:o}", "description", schema->doc, "type", "object",
                     "properties", properties, "required", required_keys(section),
                     "additionalProperties",
                     nodes ? reference_to(manual, nodes->schema) : json_false());
}

static json_t *file_schema(const fr_manual *manual)
{
    json_t *properties = json_object();
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        json_t *definition = reference_to(manual, fray_schema_of((fray_kind)kind));
        json_object_set_new(properties, fray_kind_name((fray_kind)kind),
                            kind == FRAY_KIND_WORLD ? definition : table_of(definition));
    }
    json_object_set_new(properties, "scenario", reference_to(manual, &fr_scenario_schema.base));
    json_object_set_new(properties, "actor", list_of(reference_to(manual, &fr_actor_schema.base)));
    json_object_set_new(properties, "step", list_of(reference_to(manual, &fr_step_schema.base)));
    json_object_set_new(properties, "expect",
                        list_of(reference_to(manual, &fr_expect_schema.base)));
    return json_pack("{s:s, s:o, s:b}", "type", "object", "properties", properties,
                     "additionalProperties", false);
}

static void release(void *root)
{
    json_decref(root);
}

static void put_schema(fr_manual *manual)
{
    json_t *root = json_pack("{s:s, s:s+}", "$schema", "http://json-schema.org/draft-07/schema#",
                             "title", "Fray ", fray_kind_name(manual->kind));
    fr_arena_hold(&manual->arena, release, root);
    const fr_section *own = fr_manual_section(manual, fray_schema_of(manual->kind));
    int failures = json_object_update_new(
        root, manual->kind == FRAY_KIND_WORLD ? file_schema(manual) : section_schema(manual, own));
    failures += json_object_set_new(root, "definitions", json_object());
    for (size_t i = 0; i < manual->sections.count; i++) {
        const fr_section *section = &manual->sections.items[i];
        failures += json_object_set_new(json_object_get(root, "definitions"), section->anchor,
                                        section_schema(manual, section));
    }
    if (failures) {
        fr_arena_out_of_memory(&manual->arena);
    }
    json_dumpf(root, manual->stream, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    fputc('\n', manual->stream);
    fr_arena_release(&manual->arena);
}

fray_status fray_content_write_json_schema(fray_kind kind, FILE *stream)
{
    return fr_manual_write(kind, stream, put_schema);
}
