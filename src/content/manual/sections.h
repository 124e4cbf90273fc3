/* Every shape of table that content can hold, as both the reference and the JSON Schemas see it. */
#ifndef FR_CONTENT_SECTIONS_H
#define FR_CONTENT_SECTIONS_H

#include "content/schema/schemas.h"
#include "fray/content.h"

typedef struct fr_section_key {
    const fray_schema *owner; /* the section's schema, or an extra one such as that of `extends` */
    const fray_field *field;
} fr_section_key;

typedef struct fr_section {
    const fray_schema *schema;
    const char *anchor; /* its name, fit for a link */
    bool is_list_entry; /* it is never merged, so what it requires must be written in it */
    FR_ARENA_LIST(fr_section_key) keys;
} fr_section;

typedef struct fr_manual {
    fr_arena arena;
    FILE *stream;
    fray_kind kind;
    FR_ARENA_LIST(fr_section) sections; /* in depth-first order */
} fr_manual;

/* Gathers the sections, calls `write` with the manual, and frees it. */
fray_status fr_manual_write(fray_kind kind, FILE *stream, void (*write)(fr_manual *manual));

/* Null for a schema that is written in place: a point, or a name and one value. */
const fr_section *fr_manual_section(const fr_manual *manual, const fray_schema *schema);

/* The member of a schema's defaults, or null if there are none. */
const void *fr_manual_default(const fray_schema *schema, const fray_field *field);

/* False unless the field is numeric and has a default. */
bool fr_manual_default_number(const fray_schema *schema, const fray_field *field, double *number);

#endif
