/* Gathers every shape of table that content can hold. */
#include "content/manual/sections.h"

#include "content/schema/scenario_keys.h"
#include "fray/combat_defs.h"

#include <string.h>

typedef struct job {
    fr_manual manual;
    void (*write)(fr_manual *manual);
} job;

const fr_section *fr_manual_section(const fr_manual *manual, const fray_schema *schema)
{
    for (size_t i = 0; i < manual->sections.count; i++) {
        if (manual->sections.items[i].schema == schema) {
            return &manual->sections.items[i];
        }
    }
    return NULL;
}

const void *fr_manual_default(const fray_schema *schema, const fray_field *field)
{
    bool has_one = schema->defaults &&
                   !(field->flags & (FRAY_FIELD_LIST | FRAY_FIELD_REQUIRED | FRAY_FIELD_OPTIONAL));
    return has_one ? (const char *)schema->defaults + field->offset : NULL;
}

bool fr_manual_default_number(const fray_schema *schema, const fray_field *field, double *number)
{
    const void *member = fr_manual_default(schema, field);
    if (!member || field->type < FRAY_FIELD_INTEGER || field->type > FRAY_FIELD_LENGTH) {
        return false;
    }
    *number =
        field->type == FRAY_FIELD_INTEGER ? *(const int32_t *)member : *(const double *)member;
    return *number != FRAY_SAME_REGEN;
}

static void add_keys(fr_arena *arena, fr_section *section, const fray_schema *schema, size_t first)
{
    for (size_t i = first; i < schema->field_count; i++) {
        const fray_field *field = fr_field_at(schema, i);
        if (!(field->flags & FRAY_FIELD_IMPLICIT)) {
            *FR_ARENA_PUSH(arena, &section->keys) = (fr_section_key){schema, field};
        }
    }
}

static bool has_section(const fray_field *field)
{
    return field->type == FRAY_FIELD_STRUCT && !field->schema->is_positional &&
           !(field->flags & FRAY_FIELD_KEYED && fr_is_pair_schema(field->schema)) &&
           strcmp(field->schema->name, "formula") != 0;
}

static void add_section(fr_manual *manual, const fray_schema *schema, fray_kind kind,
                        uint32_t flags);

static void add_sections_used_by(fr_manual *manual, const fray_schema *schema)
{
    for (size_t i = 0; i < schema->field_count; i++) {
        const fray_field *field = fr_field_at(schema, i);
        if (has_section(field)) {
            add_section(manual, field->schema, FRAY_KIND_WORLD, field->flags);
        }
    }
}

/* `kind` says which extra keys it has; FRAY_KIND_WORLD has none. `flags` are its field's. */
static void add_section(fr_manual *manual, const fray_schema *schema, fray_kind kind,
                        uint32_t flags)
{
    if (fr_manual_section(manual, schema)) {
        return;
    }
    char *anchor = fr_arena_format(&manual->arena, "%s", schema->name);
    for (char *space = strchr(anchor, ' '); space; space = strchr(space, ' ')) {
        *space = '-';
    }
    bool is_keyed = flags & FRAY_FIELD_KEYED;
    fr_section section = {schema, anchor, flags & FRAY_FIELD_LIST && !is_keyed, {0}};
    add_keys(&manual->arena, &section, schema, is_keyed);
    for (size_t i = 0; fr_extra_schema(kind, i); i++) {
        add_keys(&manual->arena, &section, fr_extra_schema(kind, i), 0);
    }
    *FR_ARENA_PUSH(&manual->arena, &manual->sections) = section;
    add_sections_used_by(manual, schema);
    for (size_t i = 0; fr_extra_schema(kind, i); i++) {
        add_sections_used_by(manual, fr_extra_schema(kind, i));
    }
}

static void run(void *context)
{
    job *work = context;
    fr_manual *manual = &work->manual;
    add_section(manual, fray_schema_of(FRAY_KIND_WORLD), FRAY_KIND_WORLD, 0);
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        add_section(manual, fray_schema_of((fray_kind)kind), (fray_kind)kind, 0);
    }
    add_section(manual, &fr_scenario_schema.base, FRAY_KIND_WORLD, 0);
    add_section(manual, &fr_actor_schema.base, FRAY_KIND_WORLD, FRAY_FIELD_LIST);
    add_section(manual, &fr_step_schema.base, FRAY_KIND_WORLD, FRAY_FIELD_LIST);
    add_section(manual, &fr_expect_schema.base, FRAY_KIND_WORLD, FRAY_FIELD_LIST);
    work->write(manual);
}

fray_status fr_manual_write(fray_kind kind, FILE *stream, void (*write)(fr_manual *manual))
{
    if (!stream || !fray_schema_of(kind)) {
        return FRAY_ERROR_ARGUMENT;
    }
    job work = {{.stream = stream, .kind = kind}, write};
    bool had_memory = fr_arena_run(&work.manual.arena, run, &work);
    fr_arena_destroy(&work.manual.arena);
    if (!had_memory) {
        return FRAY_ERROR_MEMORY;
    }
    return fflush(stream) == 0 && !ferror(stream) ? FRAY_OK : FRAY_ERROR_IO;
}
