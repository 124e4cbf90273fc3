/* Writes the content reference, in Markdown, from the tables that the loader reads by. */
#include "content/builtin/builtin.h"
#include "content/manual/sections.h"
#include "content/schema/scenario_keys.h"
#include "content/schema/zone_keys.h"

#include <string.h>

enum {
    USUAL_MAX_ENTRIES = 65536
};

/* Bounds this large only protect the engine's arithmetic, so the reference leaves them out. */
#define HIDDEN_BOUND 1e6

static const char introduction[] = "# Content reference\n\n"
                                   "Every key that a world or a scenario may hold. "
                                   "[Content](content.md) explains how the files fit\n"
                                   "together. This page comes from the loader's own tables: `fray "
                                   "schema --markdown` writes it.\n\n"
                                   "A number may be whole or a decimal. Bounds of a million or "
                                   "more are left out here; `fray check`\n"
                                   "names them. Ids and the choices of a key ignore letter case, "
                                   "and treat space, `-` and `_` alike.\n\n";

static void put_range(FILE *out, const fray_field *field)
{
    bool has_min = field->min > -HIDDEN_BOUND;
    if (has_min && field->max < HIDDEN_BOUND) {
        fprintf(out, ", %g to %g", field->min, field->max);
    } else if (has_min) {
        fprintf(out, ", from %g", field->min);
    }
}

/* Lists the choices whose bit is in the mask. A mask of 0 lists all, with their aliases. */
static void put_choices(FILE *out, const fray_choice *choices, uint64_t mask)
{
    const char *separator = "";
    for (const fray_choice *choice = choices; choice->name; choice++) {
        if (!mask || (mask >> choice->value & 1 &&
                      choice->name == fr_choice_name_of(choices, choice->value))) {
            fprintf(out, "%s`%s`", separator, choice->name);
            separator = ", ";
        }
    }
}

static void put_type(const fr_manual *manual, const fray_field *field);

static void put_struct_type(const fr_manual *manual, const fray_field *field)
{
    const fray_schema *schema = field->schema;
    const fr_section *section = fr_manual_section(manual, schema);
    if (section) {
        fprintf(manual->stream, "[%s](#%s)", schema->name, section->anchor);
    } else if (schema->is_positional) {
        for (size_t i = 0; i < schema->field_count; i++) {
            const fray_field *part = fr_field_at(schema, i);
            fprintf(manual->stream, "%s%s%s", i ? ", " : "`[", part->key,
                    part->flags & FRAY_FIELD_REQUIRED ? "" : "?");
        }
        fputs("]`", manual->stream);
    } else {
        put_type(manual, fr_field_at(schema, 1));
    }
}

static void put_type(const fr_manual *manual, const fray_field *field)
{
    static const char *const names[] = {
        [FRAY_FIELD_BOOL] = "true or false",
        [FRAY_FIELD_INTEGER] = "whole number",
        [FRAY_FIELD_NUMBER] = "number",
        [FRAY_FIELD_SECONDS] = "seconds",
        [FRAY_FIELD_LENGTH] = "tiles",
        [FRAY_FIELD_TEXT] = "text",
        [FRAY_FIELD_NAME] = "name",
        [FRAY_FIELD_CONDITION] = "[condition](conditions.md)",
        [FRAY_FIELD_ACTION] = "[action](conditions.md)",
        [FRAY_FIELD_CUSTOM] = "table",
    };
    FILE *out = manual->stream;
    if (field->flags & FRAY_FIELD_KEYED) {
        fprintf(out, "table, by %s, of ", fr_field_at(field->schema, 0)->key);
    } else if (field->flags & FRAY_FIELD_LIST && field->type != FRAY_FIELD_CUSTOM) {
        fputs(field->type == FRAY_FIELD_ACTION ? "one or a list of " : "list of ", out);
    }
    if (field->type == FRAY_FIELD_STRUCT) {
        put_struct_type(manual, field);
    } else if (field->type == FRAY_FIELD_ENUM) {
        put_choices(out, field->choices, 0);
    } else if (field->type == FRAY_FIELD_REF) {
        fprintf(out, "%s id", fray_kind_name(field->kind));
    } else if (field->type != FRAY_FIELD_CONDITION || !(field->flags & FRAY_FIELD_FORMULA)) {
        fputs(names[field->type], out);
    }
    if (field->type >= FRAY_FIELD_INTEGER && field->type <= FRAY_FIELD_LENGTH) {
        put_range(out, field);
    }
    if (field->flags & FRAY_FIELD_FORMULA) {
        fprintf(out, "%s[formula](formulas.md)",
                field->type == FRAY_FIELD_CONDITION ? "" : ", or ");
    }
}

static void put_default(FILE *out, fr_section_key key)
{
    const fray_field *field = key.field;
    const void *member = fr_manual_default(key.owner, field);
    double number = 0;
    if (field->flags & FRAY_FIELD_REQUIRED) {
        fputs("required", out);
    } else if (fr_manual_default_number(key.owner, field, &number)) {
        fprintf(out, "%g", number);
    } else if (key.owner == &fr_map_names_schema.base) {
        const fr_name_list *names =
            (const void *)((const char *)&fr_default_map_names + field->offset);
        for (size_t i = 0; i < names->count; i++) {
            fprintf(out, "%s`%s`", i ? ", " : "", names->items[i]);
        }
    } else if (member && field->type == FRAY_FIELD_BOOL) {
        fputs(*(const bool *)member ? "true" : "false", out);
    } else if (member && field->type >= FRAY_FIELD_ENUM && field->type < FRAY_FIELD_STRUCT) {
        const char *text = field->type == FRAY_FIELD_ENUM
                               ? fr_choice_name_of(field->choices, *(const int *)member)
                               : *(const char *const *)member;
        if (text) {
            fprintf(out, "`%s`", text);
        }
    }
}

/* The limit that most lists have is stated once, in content.md. */
static void put_max_entries(FILE *out, fr_section_key key)
{
    for (size_t i = 0; !fr_is_loader_schema(key.owner) && i < key.owner->field_count; i++) {
        size_t most =
            fr_field_at(key.owner, i) == key.field ? fray_schema_max_entries(key.owner, i) : 0;
        if (most > 0 && most < USUAL_MAX_ENTRIES) {
            fprintf(out, "; %zu at most", most);
        }
    }
}

static void put_key(const fr_manual *manual, fr_section_key key)
{
    FILE *out = manual->stream;
    fprintf(out, "| `%s` | ", key.field->key);
    put_type(manual, key.field);
    put_max_entries(out, key);
    fputs(" | ", out);
    put_default(out, key);
    fprintf(out, " | %s", key.field->doc);
    if (key.field->only_for) {
        fprintf(out, " Only where `%s` is ", key.owner->variant);
        put_choices(out, fr_field_find(key.owner, key.owner->variant)->choices,
                    key.field->only_for);
        fputs(".", out);
    }
    fputs(" |\n", out);
}

static void put_key_list(FILE *out, const char *keys)
{
    while (*keys) {
        int length = (int)strcspn(keys, " ");
        fprintf(out, "`%.*s`%s", length, keys, keys[length] ? ", " : "");
        keys += length + (keys[length] == ' ');
    }
}

static void put_verbs(FILE *out)
{
    fputs("| `do` | Needs | May have |\n|---|---|---|\n", out);
    for (const fray_choice *name = fr_field_find(&fr_step_schema.base, "do")->choices; name->name;
         name++) {
        const fr_verb *verb = fr_verb_of((fray_order_type)name->value);
        fprintf(out, "| `%s` | ", name->name);
        put_key_list(out, verb->required);
        fputs(" | ", out);
        put_key_list(out, verb->optional);
        fputs(" |\n", out);
    }
    fputs("\n", out);
}

static void put_headers(FILE *out, const fray_schema *schema)
{
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        if (fray_schema_of((fray_kind)kind) == schema) {
            fprintf(out, "`[%s%s%s]` ", fray_kind_name((fray_kind)kind),
                    kind == FRAY_KIND_WORLD ? "" : ".ID",
                    kind == FRAY_KIND_DIALOGUE ? ".NODE" : "");
        }
    }
}

static void put_section(const fr_manual *manual, const fr_section *section)
{
    FILE *out = manual->stream;
    const fray_schema *schema = section->schema;
    fprintf(out, "## %c%s\n\n", schema->name[0] - 'a' + 'A', schema->name + 1);
    put_headers(out, schema);
    fputs(schema->doc, out);
    if (schema->shorthand) {
        fprintf(out, " A bare value stands for its `%s`.", schema->shorthand);
    }
    if (fr_is_loot_schema(schema)) {
        fputs(" In place of `item` it may have the keys of an [item](#item), which is then defined "
              "here, with its `name` for an id.",
              out);
    }
    fputs("\n\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n", out);
    for (size_t i = 0; i < section->keys.count; i++) {
        put_key(manual, section->keys.items[i]);
    }
    fputs("\n", out);
    if (schema == &fr_step_schema.base) {
        put_verbs(out);
    }
}

static void put_reference(fr_manual *manual)
{
    FILE *out = manual->stream;
    fputs(introduction, out);
    for (size_t i = 0; i < manual->sections.count; i++) {
        const fr_section *section = &manual->sections.items[i];
        fprintf(out, "[%s](#%s) ·\n", section->schema->name, section->anchor);
    }
    fputs("[built-in content](#built-in-content)\n\n", out);
    for (size_t i = 0; i < manual->sections.count; i++) {
        put_section(manual, &manual->sections.items[i]);
    }
    fputs("## Built-in content\n\nEvery world starts with these. A table with the same id merges "
          "over one.\n",
          out);
    for (const fray_file *file = fr_built_in_files; file->path; file++) {
        fprintf(out, "\n```toml\n%s```\n", file->data);
    }
}

fray_status fray_content_write_reference(FILE *stream)
{
    return fr_manual_write(FRAY_KIND_WORLD, stream, put_reference);
}
