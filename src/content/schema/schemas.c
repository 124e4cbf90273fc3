/* The loader's schemas that all definitions share, and field lookup for any schema. */
#include "content/schema/schemas.h"

#include "content/schema/scenario_keys.h"
#include "content/schema/sprite_keys.h"
#include "content/schema/zone_keys.h"

#include <string.h>

#define MAX_COORDINATE 1e6

static const fray_field point_fields[] = {
    {FR_LOADER_FIELD(fray_point, x, LENGTH, "Eastward."), .flags = FRAY_FIELD_REQUIRED,
     .min = -MAX_COORDINATE, .max = MAX_COORDINATE},
    {FR_LOADER_FIELD(fray_point, y, LENGTH, "Southward."), .flags = FRAY_FIELD_REQUIRED,
     .min = -MAX_COORDINATE, .max = MAX_COORDINATE},
};

const fr_loader_schema fr_xy_schema = {FR_LOADER_SCHEMA("point", fray_point, point_fields),
                                       .base.is_positional = true};

/* The keys of the next two schemas are rewritten before a table is read, so they have no struct. */
static const fray_field extends_fields[] = {
    {.key = "extends",
     .type = FRAY_FIELD_NAME,
     .doc = "Another definition of this kind to start from. Tables merge, and lists replace."},
};

static const fr_loader_schema extends_schema = {
    FR_LOADER_SCHEMA("definition", char, extends_fields)};

static const fray_field mud_fields[] = {
    {.key = "pl",
     .type = FRAY_FIELD_NUMBER,
     .max = 1e12,
     .flags = FRAY_FIELD_OPTIONAL,
     .doc = "Power level: sets both `hp` and the attribute `power`, unless they are given."},
    {.key = "stamina",
     .type = FRAY_FIELD_NUMBER,
     .max = 1e12,
     .flags = FRAY_FIELD_OPTIONAL,
     .doc = "Another name for `ep`."},
    {.key = "max_stamina",
     .type = FRAY_FIELD_NUMBER,
     .max = 1e12,
     .flags = FRAY_FIELD_OPTIONAL,
     .doc = "Another name for `ep_max`."},
    {.key = "npc_name",
     .type = FRAY_FIELD_REF,
     .kind = FRAY_KIND_DIALOGUE,
     .doc = "Another name for `dialogue`."},
};

static const fr_loader_schema mud_schema = {FR_LOADER_SCHEMA("creature", char, mud_fields)};

static const fr_loader_schema *as_loader_schema(const fray_schema *schema)
{
    static const fr_loader_schema *const loader_schemas[] = {
        &fr_xy_schema,      &extends_schema, &mud_schema,          &fr_sprite_schema,
        &fr_terrain_schema, &fr_size_schema, &fr_map_names_schema, &fr_scenario_schema,
        &fr_actor_schema,   &fr_step_schema, &fr_expect_schema,    NULL,
    };
    const fr_loader_schema *const *own = loader_schemas;
    while (*own && &(*own)->base != schema) {
        own++;
    }
    return *own;
}

bool fr_is_loader_schema(const fray_schema *schema)
{
    return as_loader_schema(schema) != NULL;
}

const fray_field *fr_field_at(const fray_schema *schema, size_t index)
{
    const fr_loader_schema *own = as_loader_schema(schema);
    if (!own) {
        return fray_schema_field(schema, index);
    }
    return index < schema->field_count ? &own->fields[index] : NULL;
}

const fray_field *fr_field_find(const fray_schema *schema, const char *key)
{
    for (size_t i = 0; key && i < schema->field_count; i++) {
        const fray_field *field = fr_field_at(schema, i);
        if (strcmp(field->key, key) == 0) {
            return field;
        }
    }
    return NULL;
}

bool fr_is_pair_schema(const fray_schema *schema)
{
    return schema->field_count == 2U + (fr_field_find(schema, "formulas") != NULL);
}

bool fr_is_loot_schema(const fray_schema *schema)
{
    return schema == fr_field_find(fray_schema_of(FRAY_KIND_MOB), "loot")->schema;
}

const fray_schema *fr_extra_schema(fray_kind kind, size_t index)
{
    if (kind == FRAY_KIND_WORLD || index >= FR_MAX_EXTRA_SCHEMAS) {
        return NULL;
    }
    if (index == 0) {
        return &extends_schema.base;
    }
    if (kind == FRAY_KIND_MOB || kind == FRAY_KIND_CLASS) {
        return index == 1 ? &mud_schema.base : &fr_sprite_schema.base;
    }
    return kind == FRAY_KIND_ZONE && index == 1 ? &fr_terrain_schema.base : NULL;
}

const char *fr_choice_name_of(const fray_choice *choices, int value)
{
    while (choices->name && choices->value != value) {
        choices++;
    }
    return choices->name;
}

int fr_choice_value_of(const fray_choice *choices, const char *name)
{
    while (choices->name && fray_id_compare(choices->name, name) != 0) {
        choices++;
    }
    return choices->name ? choices->value : -1;
}
