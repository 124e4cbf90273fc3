/*
 * Schemas for keys that the core does not know, such as `extends` or a scenario's steps. They have
 * the same form as the core's (fray/schema.h), so one reader and one manual generator serve both.
 */
#ifndef FR_CONTENT_SCHEMAS_H
#define FR_CONTENT_SCHEMAS_H

#include "content/base/arena.h"
#include "fray/schema.h"

enum {
    FR_KIND_COUNT = FRAY_KIND_QUEST + 1,
    FR_MAX_EXTRA_SCHEMAS = 3
};

typedef struct fr_loader_schema {
    fray_schema base;
    const fray_field *fields;
} fr_loader_schema;

/* The start of a field's initialiser. */
#define FR_LOADER_FIELD(owner, member, field_type, text)            \
    .key = #member, .doc = (text), .type = FRAY_FIELD_##field_type, \
    .offset = offsetof(owner, member)

/* The start of an fr_loader_schema's initialiser. */
#define FR_LOADER_SCHEMA(title, type, field_table)                            \
    .fields = (field_table), .base.name = (title), .base.size = sizeof(type), \
    .base.field_count = FR_COUNT_OF(field_table)

/* For the loader's schemas and the core's alike. Null past the last, or for an unknown key. */
const fray_field *fr_field_at(const fray_schema *schema, size_t index);
const fray_field *fr_field_find(const fray_schema *schema, const char *key);

/* The core never sees a loader's schema, so the loader must check its ranges. */
bool fr_is_loader_schema(const fray_schema *schema);

/* A loot entry may also hold the keys of an item. */
bool fr_is_loot_schema(const fray_schema *schema);

/* The loader's schemas whose keys a definition may also use, such as `extends`. Null past the last.
 */
const fray_schema *fr_extra_schema(fray_kind kind, size_t index);

/* A value's canonical name, never an alias. */
const char *fr_choice_name_of(const fray_choice *choices, int value);

/* -1 if no choice goes by that name. */
int fr_choice_value_of(const fray_choice *choices, const char *name);

extern const fr_loader_schema fr_xy_schema;

/* Whether a table of these structs is written as names and bare values: { strength = 12 }. */
bool fr_is_pair_schema(const fray_schema *schema);

#endif
