/*
 * The keys that only the loader knows, described as the core describes its own (fray/schema.h),
 * so that one reader checks both and one manual lists both.
 */
#ifndef FR_CONTENT_FORMS_H
#define FR_CONTENT_FORMS_H

#include "content/base/arena.h"
#include "fray/schema.h"

enum {
    FR_KIND_COUNT = FRAY_KIND_WORLD + 1,
    FR_MAX_EXTRA_FORMS = 2
};

typedef struct fr_form {
    fray_schema schema;
    const fray_field *fields;
} fr_form;

/* The start of a field's initialiser. */
#define FR_FORM_FIELD(owner, member, field_type, text)              \
    .key = #member, .doc = (text), .type = FRAY_FIELD_##field_type, \
    .offset = offsetof(owner, member)

/* The start of a form's. */
#define FR_FORM(title, type, field_table)                                         \
    .fields = (field_table), .schema.name = (title), .schema.size = sizeof(type), \
    .schema.field_count = FR_COUNT_OF(field_table)

/* For the loader's schemas and the core's alike. Null past the last, or for an unknown key. */
const fray_field *fr_form_field(const fray_schema *schema, size_t index);
const fray_field *fr_form_find(const fray_schema *schema, const char *key);

/* Whether it is the loader's, whose ranges the core will not check. */
bool fr_form_is_own(const fray_schema *schema);

/* A loot entry may also hold the keys of an item. */
bool fr_form_is_loot(const fray_schema *schema);

/* What a definition may hold beside its core schema's keys. Null past the last. */
const fray_schema *fr_form_extra(fray_kind kind, size_t index);

/* A value's own name among choices. */
const char *fr_form_choice_name(const fray_choice *choices, int value);

/* -1 if no choice goes by that name. */
int fr_form_choice_value(const fray_choice *choices, const char *name);

extern const fr_form fr_point_form;

#endif
