/* The forms that all definitions share, and the way to any schema's fields. */
#include "content/form/forms.h"

#include "content/form/scenario_forms.h"
#include "content/form/zone_forms.h"

#include <string.h>

#define FARTHEST 1e6

static const fray_field point_fields[] = {
    {FR_FORM_FIELD(fray_point, x, LENGTH, "Eastward."), .flags = FRAY_FIELD_REQUIRED,
     .min = -FARTHEST, .max = FARTHEST},
    {FR_FORM_FIELD(fray_point, y, LENGTH, "Southward."), .flags = FRAY_FIELD_REQUIRED,
     .min = -FARTHEST, .max = FARTHEST},
};

const fr_form fr_point_form = {FR_FORM("point", fray_point, point_fields),
                               .schema.is_positional = true};

/* The keys of the next two forms are rewritten before a table is read, so they have no struct. */
static const fray_field heritage_fields[] = {
    {.key = "extends",
     .type = FRAY_FIELD_NAME,
     .doc = "Another definition of this kind to start from. Tables merge, and lists replace."},
};

static const fr_form heritage_form = {FR_FORM("definition", char, heritage_fields)};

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

static const fr_form mud_form = {FR_FORM("creature", char, mud_fields)};

static const fr_form *own_form(const fray_schema *schema)
{
    static const fr_form *const forms[] = {
        &fr_point_form,    &heritage_form, &mud_form,
        &fr_terrain_form,  &fr_size_form,  &fr_map_names_form,
        &fr_scenario_form, &fr_actor_form, &fr_step_form,
        &fr_expect_form,   NULL,
    };
    const fr_form *const *form = forms;
    while (*form && &(*form)->schema != schema) {
        form++;
    }
    return *form;
}

bool fr_form_is_own(const fray_schema *schema)
{
    return own_form(schema) != NULL;
}

const fray_field *fr_form_field(const fray_schema *schema, size_t index)
{
    const fr_form *form = own_form(schema);
    if (!form) {
        return fray_schema_field(schema, index);
    }
    return index < schema->field_count ? &form->fields[index] : NULL;
}

const fray_field *fr_form_find(const fray_schema *schema, const char *key)
{
    for (size_t i = 0; key && i < schema->field_count; i++) {
        const fray_field *field = fr_form_field(schema, i);
        if (strcmp(field->key, key) == 0) {
            return field;
        }
    }
    return NULL;
}

bool fr_form_is_loot(const fray_schema *schema)
{
    return schema == fr_form_find(fray_schema_of(FRAY_KIND_MOB), "loot")->schema;
}

const fray_schema *fr_form_extra(fray_kind kind, size_t index)
{
    if (kind == FRAY_KIND_WORLD || index >= FR_MAX_EXTRA_FORMS) {
        return NULL;
    }
    if (index == 0) {
        return &heritage_form.schema;
    }
    if (kind == FRAY_KIND_MOB || kind == FRAY_KIND_CLASS) {
        return &mud_form.schema;
    }
    return kind == FRAY_KIND_ZONE ? &fr_terrain_form.schema : NULL;
}

const char *fr_form_choice_name(const fray_choice *choices, int value)
{
    while (choices->name && choices->value != value) {
        choices++;
    }
    return choices->name;
}

int fr_form_choice_value(const fray_choice *choices, const char *name)
{
    while (choices->name && fray_id_compare(choices->name, name) != 0) {
        choices++;
    }
    return choices->name ? choices->value : -1;
}
